package sample

import "strings"

const (
	trunk          = "master"
	mergeBot       = "demo-merge-bot"
	releaseManager = "demo-puffin"
	readme         = "# Skiff\n\nA made-up cluster job runner. Its history, " +
		"people and issues were invented as a sample for mergedex.\n" +
		"\nJobs are descibed in YAML, and run by agents.\n" //nolint:misspell // The story mends it.
	goMod = "module example.org/skiff\n\ngo 1.22\n\n" +
		"require example.org/netkit v0.31.0\nrequire example.org/yamlite v1.4.2\n"
)

// component is a part of the made-up project.
type component struct {
	folder, sig, area string
	authors           []string
	unowned           bool // It has no OWNERS file, so its SIG is declared or inferred.
}

var components = map[string]component{
	"agent": {folder: "pkg/agent", sig: "node", area: "agent",
		authors: []string{"demo-otter", "demo-lynx", "demo-otter", "demo-ibis"}},
	"api": {folder: "pkg/apiserver", sig: "api-machinery", area: "apiserver",
		authors: []string{"demo-heron", "demo-marten", "demo-wren"}},
	"auth":  {folder: "pkg/auth", sig: "auth", area: "security", authors: []string{"demo-badger", "demo-wren"}},
	"build": {folder: "build", sig: "release", authors: []string{releaseManager}},
	"cli": {folder: "cmd/skiffctl", sig: "cli", area: "skiffctl",
		authors: []string{"demo-finch", "demo-gecko", "demo-finch", "demo-tapir"}},
	"deps": {folder: "vendor", authors: []string{"demo-update-bot"}, unowned: true},
	"docs": {folder: "docs", sig: "docs", authors: []string{"demo-quokka", "demo-tapir", "demo-quokka"}},
	"e2e":  {folder: "test/e2e", sig: "testing", authors: []string{"demo-newt", "demo-ibis", "demo-newt"}},
	"install": {folder: "cmd/skiffadm", sig: "cluster-lifecycle", area: "skiffadm",
		authors: []string{"demo-walrus", releaseManager, "demo-walrus"}},
	"jobs": {folder: "pkg/jobs", sig: "apps", area: "jobs",
		authors: []string{"demo-marten", "demo-panda", "demo-panda"}},
	"metrics": {folder: "pkg/metrics", sig: "instrumentation", area: "monitoring",
		authors: []string{"demo-kiwi", "demo-kiwi", "demo-gecko"}, unowned: true},
	"proxy":     {folder: "pkg/proxy", sig: "network", area: "proxy", authors: []string{"demo-orca", "demo-stoat"}},
	"scheduler": {folder: "pkg/scheduler", sig: "scheduling", authors: []string{"demo-lynx", "demo-raven", "demo-raven"}},
	"volume": {folder: "pkg/volume", sig: "storage", area: "volumes",
		authors: []string{"demo-beaver", "demo-yak", "demo-beaver"}},
	"windows": {folder: "pkg/windows", sig: "windows", area: "agent", authors: []string{"demo-moose"}},
}

// paths are the files that a change to one topic touches.
func (c component) paths(topic string) []string {
	stem := c.folder + "/" + topic
	switch c.folder {
	case "docs":
		return []string{stem + ".md"}
	case "build":
		return []string{stem + ".sh", "Makefile"}
	case "vendor":
		return []string{"go.mod", "go.sum", "vendor/example.org/" + topic + "/" + topic + ".go"}
	case "test/e2e":
		return []string{stem + "_test.go"}
	}
	return []string{stem + ".go", stem + "_test.go"}
}

func (c component) ownersFile() string {
	return "approvers:\n  - " + c.authors[0] + "\nlabels:\n  - sig/" + c.sig + "\n"
}

// displayName turns "demo-otter" into "Demo Otter". An app has no other name than its login.
func displayName(login string) string {
	if strings.HasSuffix(login, "[bot]") {
		return login
	}
	words := strings.Split(login, "-")
	for i, word := range words {
		words[i] = strings.ToUpper(word[:1]) + word[1:]
	}
	return strings.Join(words, " ")
}
