package describe_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/derive/describe"
)

func (p *project) own(folder, sig string) { p.file(folder+"/OWNERS", "labels: [sig/"+sig+"]") }

// withDeclaredSIGs has three SIGs, each declared on eight merges with a folder, a title word and an author of its own.
func withDeclaredSIGs() *project {
	p := &project{}
	for i := range 8 {
		for _, part := range [][4]string{
			{"node", "lib/agent", "heartbeat", "ana"}, {"storage", "lib/disk", "mount", "bo"},
			{"network", "lib/wire", "route", "cy"},
		} {
			pull := p.merge("Fix "+part[2], fmt.Sprintf("%s/f%d.go", part[1], i))
			pull.Author, pull.SIGs = part[3], []change.SIG{{Name: part[0], Source: change.Declared}}
		}
	}
	return p
}

// wantSIGs takes each SIG as "name source evidence".
func wantSIGs(t *testing.T, pull *describe.Subject, want ...string) {
	t.Helper()
	var got []string
	for _, sig := range pull.SIGs {
		got = append(got, strings.TrimSpace(fmt.Sprintf("%s %s %s", sig.Name, sig.Source, sig.Evidence)))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("SIGs of %q (-want +got):\n%s", pull.Title, diff)
	}
}

func TestOwnersApplyAsInProw(t *testing.T) {
	const node = "node owners a/OWNERS"
	for name, test := range map[string]struct {
		inner, path string
		want        []string
	}{
		"nearest first":               {"labels: [sig/auth]", "a/b/x.go", []string{"auth owners a/b/OWNERS", node}},
		"a folder with a longer name": {"labels: [sig/auth]", "a/bc/x.go", []string{node}},
		"no parent": {"options: {no_parent_owners: true}\nlabels: [sig/auth]", "a/b/x.go",
			[]string{"auth owners a/b/OWNERS"}},
		"no parent and no label": {"options: {no_parent_owners: true}\napprovers: [ana]", "a/b/x.go",
			[]string{node}},
		"no parent and another label": {"options: {no_parent_owners: true}\nlabels: [area/api]", "a/b/x.go", nil},
		"an unanchored filter": {"filters: {'_test': {labels: [sig/testing]}}", "a/b/c/x_test.go",
			[]string{"testing owners a/b/OWNERS", node}},
		"a filter on the relative path": {"filters: {'^c/': {labels: [sig/auth]}}", "a/b/c/x.go",
			[]string{"auth owners a/b/OWNERS", node}},
		"a filter that does not match": {"filters: {'^a/': {labels: [sig/auth]}}", "a/b/x.go", []string{node}},
		"filters beside top-level lists": {"approvers: [ana]\nfilters: {'.*': {labels: [sig/auth]}}", "a/b/x.go",
			[]string{node}},
		"aliases, typos and junk": {"labels: [sig/Networking, sig/scheudling, sig/, 'sig/???']", "a/b/x.go", []string{
			"network owners a/b/OWNERS", "scheduling owners a/b/OWNERS", node,
		}},
		"saved on Windows": {"\ufefflabels:\r\n- sig/auth\r\n", "a/b/x.go",
			[]string{"auth owners a/b/OWNERS", node}},
		"a YAML alias": {"x: &mine [sig/auth]\nlabels: *mine", "a/b/x.go",
			[]string{"auth owners a/b/OWNERS", node}},
		"only comments": {"# Nobody yet.\n", "a/b/x.go", []string{node}},
	} {
		t.Run(name, func(t *testing.T) {
			p := &project{}
			p.own("a", "node")
			p.file("a/b/OWNERS", test.inner)
			pull := p.merge("Change", test.path)
			p.describe(t)
			wantSIGs(t, pull, test.want...)
		})
	}
}

func TestRootOwnersCoverEveryPath(t *testing.T) {
	p := &project{}
	p.file("OWNERS", "labels: [sig/release]")
	p.file("CODEOWNERS", "* @ana")
	top, deep := p.merge("Top", "Makefile"), p.merge("Deep", "a/b/c.go")
	p.describe(t)
	wantSIGs(t, top, "release owners OWNERS")
	wantSIGs(t, deep, "release owners OWNERS")
}

func TestBrokenOwnersFilesAreWarnings(t *testing.T) {
	p := &project{}
	p.own("a", "node")
	p.file("a/b/OWNERS", "labels: [sig/auth")
	p.files = append(p.files, change.File{Path: "old/OWNERS", Content: "[", Gone: true})
	pull := p.merge("Change", "a/b/x.go")
	if warnings := describeAll(t, p.files, p.pulls); len(warnings) != 1 || !strings.Contains(warnings[0], "a/b/OWNERS") {
		t.Errorf("warnings = %q, want one for a/b/OWNERS", warnings)
	}
	wantSIGs(t, pull, "node owners a/OWNERS")

	for i := range 49 {
		p.file(fmt.Sprintf("c%d/OWNERS", i), "ana\nbo\n")
	}
	if warnings := describeAll(t, p.files, p.pulls); len(warnings) != 11 ||
		warnings[10] != "40 more OWNERS files are ignored" {
		t.Errorf("warnings = %q, want ten and a count", warnings)
	}
}

func TestWideChangesDoNotSpray(t *testing.T) {
	p := &project{}
	var everywhere, generated []string
	for _, sig := range []string{"node", "auth", "storage", "network", "apps", "cli"} {
		p.own(sig, sig)
		everywhere = append(everywhere, sig+"/x.go")
		generated = append(generated, sig+"/zz_generated.go", sig+"/types.pb.go", sig+"/BUILD", sig+"/vendor/lib/lib.go")
	}
	five := []string{"auth/a.go", "auth/b.go", "auth/c.go", "auth/d.go", "auth/e.go"}
	union := p.merge("Three", "node/x.go", "auth/x.go", "cli/x.go")
	sweep := p.merge("Rename", everywhere...)
	centred := p.merge("Centred", slices.Concat(everywhere, five)...)
	brush := p.merge("Brush", append(five, "node/x.go")...)
	regenerated := p.merge("Field", append(generated, "node/x.go")...)
	onlyGenerated := p.merge("Regenerate", "apps/zz_generated.go")
	p.describe(t)
	wantSIGs(t, union, "auth owners auth/OWNERS", "cli owners cli/OWNERS", "node owners node/OWNERS")
	wantSIGs(t, sweep)
	wantSIGs(t, centred, "auth owners auth/OWNERS")
	wantSIGs(t, brush, "auth owners auth/OWNERS")
	wantSIGs(t, regenerated, "node owners node/OWNERS")
	wantSIGs(t, onlyGenerated, "apps owners apps/OWNERS")
}

func TestMovedFoldersTakeTheirNewOwners(t *testing.T) {
	p := &project{}
	p.own("pkg/placer", "scheduling")
	early := p.merge("Early", "plugin/fit/fit.go", "plugin/fit/rank.go")
	p.merge("Move", "plugin/fit/fit.go", "plugin/fit/rank.go", "lib/fit/fit.go", "lib/fit/rank.go")
	p.merge("Move again", "lib/fit/fit.go", "lib/fit/rank.go", "pkg/placer/fit.go", "pkg/placer/rank.go")
	onBranch := p.merge("Fix on a branch", "plugin/fit/fit.go")
	onBranch.Branch = "release-1.0"
	p.describe(t)
	wantSIGs(t, early, "scheduling owners pkg/placer/OWNERS (moved from plugin/fit)")
	wantSIGs(t, onBranch, "scheduling owners pkg/placer/OWNERS (moved from plugin/fit)")
}

func TestACopyIsNotAMove(t *testing.T) {
	p := &project{}
	p.own("old", "node")
	p.own("new", "auth")
	owned := p.merge("Owned", "old/a.go", "old/b.go")
	living := p.merge("Living", "old/sub/c.go", "old/sub/d.go")
	p.merge("Copy", "old/a.go", "old/b.go", "new/a.go", "new/b.go", "old/sub/c.go", "old/sub/d.go", "new/sub/c.go",
		"new/sub/d.go")
	p.merge("Later", "old/sub/c.go")
	p.describe(t)
	wantSIGs(t, owned, "node owners old/OWNERS")
	wantSIGs(t, living, "node owners old/OWNERS")
}

func TestDeletedOwnersSpeakOnlyForDeletedFolders(t *testing.T) {
	p := &project{files: []change.File{
		{Path: "gone/OWNERS", Content: "labels: [sig/apps]", Gone: true},
		{Path: "kept/OWNERS", Content: "labels: [sig/auth]", Gone: true},
	}}
	old := p.merge("Old", "gone/x.go")
	p.merge("Delete", "gone/x.go", "gone/OWNERS", "kept/OWNERS")
	later := p.merge("Later", "kept/x.go")
	p.describe(t)
	wantSIGs(t, old, "apps owners gone/OWNERS")
	wantSIGs(t, later)
}

func TestInference(t *testing.T) {
	p := withDeclaredSIGs()
	p.own("cmd", "cli")
	byFolder := p.merge("Tidy", "lib/disk/deep/new.go")
	noPaths := p.merge("Speed up sendHeartbeat")
	noPaths.Author = "ana"
	besideOwners := p.merge("Show each mount", "cmd/show.go")
	besideOwners.Author = "bo"
	noClue := p.merge("Fix a typo", "lib/misc/x.go")
	onlyAuthor := p.merge("Bump the year", "LICENSE")
	onlyAuthor.Author = "cy"
	p.describe(t)
	wantSIGs(t, byFolder, "storage inferred like other changes in lib/disk/deep")
	wantSIGs(t, noPaths, `node inferred like other changes with "heartbeat" in the title, or by ana`)
	wantSIGs(t, besideOwners, "cli owners cmd/OWNERS",
		`storage inferred like other changes with "mount" in the title, or by bo`)
	wantSIGs(t, noClue)
	wantSIGs(t, onlyAuthor)
}

func TestStatedSIGsStopInference(t *testing.T) {
	p := withDeclaredSIGs()
	p.own("cmd", "cli")
	declared, labelled, same := p.merge("Fix mount", "cmd/a.go"), p.merge("Fix mount", "cmd/b.go"),
		p.merge("Fix mount", "cmd/c.go")
	declared.SIGs = []change.SIG{{Name: "auth", Source: change.Declared}}
	labelled.SIGs = []change.SIG{{Name: "auth", Source: change.Labelled}}
	labelled.Picked = p.pulls[:1]
	same.SIGs = []change.SIG{{Name: "cli", Source: change.Declared}}
	both := p.merge("Fix mount", "cmd/d.go")
	both.SIGs, both.Labels = declared.SIGs, []string{"lgtm", "sig/auth"}
	p.describe(t)
	wantSIGs(t, both, "auth declared")
	wantSIGs(t, declared, "auth declared", "cli owners cmd/OWNERS")
	wantSIGs(t, labelled, "auth label")
	wantSIGs(t, same, "cli declared")
}

func TestPlatformsNeedTheirSIGInTheRepository(t *testing.T) {
	p := withDeclaredSIGs()
	inTitle, inPath := p.merge("Support Windows", "README"), p.merge("Tidy", "os/signal_windows.go")
	p.describe(t)
	wantSIGs(t, inTitle)
	for range 2 {
		p.merge("Port", "port.go").SIGs = []change.SIG{{Name: "windows", Source: change.Declared}}
	}
	p.describe(t)
	wantSIGs(t, inTitle, `windows inferred "windows" in the title`)
	wantSIGs(t, inPath, `windows inferred "windows" in the changed paths`)
}

func TestNothingSpreadsWhereLittleIsStated(t *testing.T) {
	p := &project{}
	for range 20 {
		p.merge("Fix the node agent", "lib/node/x.go").Author = "ana"
	}
	p.describe(t)
	wantSIGs(t, p.pulls[0])
	// With one SIG only, nothing tells its changes from the others.
	for _, pull := range p.pulls[10:] {
		pull.SIGs = []change.SIG{{Name: "node", Source: change.Declared}}
	}
	p.describe(t)
	wantSIGs(t, p.pulls[0])
}

func TestBackportsAndRevertsFollowTheirOriginals(t *testing.T) {
	p := withDeclaredSIGs()
	pick, again, revert := p.merge("Fix route", "lib/wire/f1.go"), p.merge("Pick"), p.merge("Undo")
	stray, circleA, circleB := p.merge("Fix route", "lib/wire/f1.go"), p.merge("A"), p.merge("B")
	pick.Picked, again.Picked, revert.Reverted = p.pulls[:1], subjects(pick), p.pulls[1:2]
	stray.Links = []change.Link{{Type: change.BackportOf, Name: change.Name{Number: 999}}}
	circleA.Reverted, circleB.Reverted = subjects(circleB), subjects(circleA)
	p.describe(t)
	wantSIGs(t, pick, "node inferred backport of #1")
	wantSIGs(t, again, "node inferred backport of #25")
	wantSIGs(t, revert, "storage inferred revert of #2")
	wantSIGs(t, stray, `network inferred like other changes in lib/wire, or with "route" in the title`)
	wantSIGs(t, circleA)
}

func TestCodeowners(t *testing.T) {
	const content = "\ufeff# Who reviews what.\r\n* @acme/core\r\n*.sql @acme/storage-team # All schemas.\r\n" +
		"/net/ @acme/core @acme/sig-network\r\n/net/legacy\r\ndocs/* @acme/docs ana@example.org\r\n/cmd/launch @ana\r\n" +
		"/Makefile @bo\r\n" +
		"[Fuel] @acme/pumps\r\ntank/\r\n"
	for path, want := range map[string][]string{
		"main.go":            nil,
		"a/b/schema.sql":     {"storage owners CODEOWNERS (*.sql)"},
		"net/schema.sql":     {"network owners CODEOWNERS (/net/)"},
		"lib/net/x.go":       nil,
		"net/legacy/x.go":    nil,
		"docs/start.md":      {"docs owners CODEOWNERS (docs/*)"},
		"docs/deep/start.md": nil,
		"cmd/launch/main.go": {"launch owners CODEOWNERS (/cmd/launch)"},
		"Makefile":           nil,
		"lib/tank/x.go":      {"pumps owners CODEOWNERS (tank/)"},
	} {
		p := &project{}
		p.file("CODEOWNERS", content)
		p.file("OWNERS", "approvers: [ana]")
		p.own("vendor/example.org/glue", "auth")
		pull := p.merge(path, path)
		p.describe(t)
		wantSIGs(t, pull, want...)
	}
}
