package change

import (
	"slices"
	"strings"
)

// knownSIGs are the Kubernetes groups, past and present. They only correct spelling: other names are SIGs too.
var knownSIGs = []string{
	"api-machinery", "apps", "architecture", "auth", "autoscaling", "aws", "azure", "big-data", "cli",
	"cloud-provider", "cluster-lifecycle", "cluster-ops", "config", "contributor-experience", "docs", "etcd",
	"federation", "gcp", "ibmcloud", "instrumentation", "k8s-infra", "multicluster", "network", "node",
	"openstack", "release", "rktnetes", "scalability", "scheduling", "security", "service-catalog", "storage",
	"testing", "ui", "usability", "vmware", "windows",
}

var sigAliases = map[string]string{
	"networking":         "network",
	"cluster-federation": "federation",
	"contribex":          "contributor-experience",
	"scheduler":          "scheduling",
	"documentation":      "docs",
	"app":                "apps",
}

// teamSuffixes name a SIG's GitHub teams. A suffix that ends another comes after it.
var teamSuffixes = []string{
	"-pr-reviews", "-pr-review", "-pr-reviewers", "-api-reviews", "-api-review", "-reviews", "-reviewers",
	"-approvers", "-misc", "-bugs", "-bug", "-maintainers", "-feature-requests", "-feature-request",
	"-test-failures", "-members", "-proposals", "-leads", "-admins",
}

// notSIGs are what is left of a team or a command that names no group.
var notSIGs = []string{"sig", "none", "leads", "api"}

const (
	maxSIGName = 40
	// Short names are too close to each other for one slip to be told from another word.
	minCorrectedSIGName = 7
)

// CanonicalSIG gives the name of the SIG in a command's value, a label or a team:
// "Node", "sig/node" and "@kubernetes/sig-node-bugs" are all "node". It reports false for what cannot be a name.
func CanonicalSIG(raw string) (name string, ok bool) {
	name = strings.Trim(strings.ToLower(raw), " \t\n.,;:!?()[]*_`'\"@")
	if owner, team, found := strings.Cut(name, "/"); found {
		if owner != "sig" && !strings.HasPrefix(team, "sig-") {
			return "", false
		}
		name = team
	}
	name = strings.ReplaceAll(strings.ReplaceAll(name, "_", "-"), " ", "-")
	for trimmed := true; trimmed; {
		before := name
		name = strings.Trim(strings.TrimPrefix(name, "sig-"), "-")
		for _, suffix := range teamSuffixes {
			name = strings.TrimSuffix(name, suffix)
		}
		trimmed = name != before && len(name) <= 2*maxSIGName
	}
	if !plausibleSIG(name) {
		return "", false
	}
	if alias, found := sigAliases[name]; found {
		return alias, true
	}
	return correctSIG(name), true
}

// KnownSIG reports whether Kubernetes has, or had, a SIG of that canonical name.
func KnownSIG(name string) bool { return slices.Contains(knownSIGs, name) }

func plausibleSIG(name string) bool {
	if len(name) < 2 || len(name) > maxSIGName || name[0] < 'a' || name[0] > 'z' || slices.Contains(notSIGs, name) {
		return false
	}
	return strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789-") == ""
}

func correctSIG(name string) string {
	if KnownSIG(name) {
		return name
	}
	joined := strings.ReplaceAll(name, "-", "")
	for _, known := range knownSIGs {
		knownJoined := strings.ReplaceAll(known, "-", "")
		if joined == knownJoined || len(known) >= minCorrectedSIGName && OneSlipApart(joined, knownJoined) {
			return known
		}
	}
	return name
}

// OneSlipApart reports whether two words differ by at most one byte added, dropped or changed, or two swapped.
func OneSlipApart(a, b string) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	if len(a) == 2 && len(b) == 2 {
		return a[0] == b[1] && a[1] == b[0]
	}
	return len(a) <= 1 && len(b) <= 1
}
