package ingest_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/ingest"
	"github.com/mergedex/mergedex/internal/store"
	"github.com/mergedex/mergedex/internal/testing/gittest"
)

// smallHistory has pull requests 1 and 2 on master, and 3 on a release branch.
func smallHistory(t *testing.T) *gittest.Repo {
	t.Helper()
	repo := gittest.New(t)
	repo.Commit("master", "Start", gittest.Files{"pkg/fuel/OWNERS": "labels:\n- sig/node\n"})
	repo.Pull("master", 1, "Add the fuel gauge", gittest.Files{"pkg/fuel/gauge.go": "1"})
	repo.Git("tag", "-a", "-m", "First", "v1.0.0", "master")
	repo.Git("branch", "release-1.0", "master")
	repo.Pull("master", 2, "Calibrate the gauge\n\nFixes #40", gittest.Files{
		"pkg/fuel/gauge.go": "2", "docs/fuel.md": "2",
	})
	repo.Pull("release-1.0", 3, "Pin the toolchain", gittest.Files{"Makefile": "3"})
	return repo
}

func clone(t *testing.T, repo *gittest.Repo, options ...string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "clone")
	repo.Git(append(append([]string{"clone", "--quiet"}, options...), "file://"+repo.Dir, dir)...)
	return dir
}

func TestIngestReadsBranchesPathsAndCommits(t *testing.T) {
	t.Parallel()
	repo, in := smallHistory(t), newInstallation(t)
	same(t, "summary", in.run(from(repo.Dir)), ingest.Summary{
		Repo: rocket, Tally: store.Tally{Added: 4}, Unattributed: 1,
	})

	pull := in.pull(2)
	same(t, "merge", pull.Commit, repo.Git("rev-parse", "master"))
	same(t, "paths", pull.Paths, []string{"docs/fuel.md", "pkg/fuel/gauge.go"})
	same(t, "commits", pull.Commits, []change.OwnCommit{
		{SHA: repo.Git("rev-parse", "master^2"), Subject: "Calibrate the gauge"},
	})
	same(t, "branches", []string{pull.Branch, in.pull(3).Branch}, []string{"master", "release-1.0"})
	same(t, "SIGs", in.pull(1).SIGs, []change.SIG{{Name: "node", Source: change.Owners, Evidence: "pkg/fuel/OWNERS"}})
}

func TestSecondRunChangesNothing(t *testing.T) {
	t.Parallel()
	repo, in := smallHistory(t), newInstallation(t)
	in.run(from(repo.Dir))
	revision := in.repo().Position
	again := in.run(ingest.Request{Sources: []string{repo.Dir}, Repo: "ACME/Rocket"})
	same(t, "summary", again, ingest.Summary{Repo: rocket, Tally: store.Tally{Unchanged: 4}, Unattributed: 1})
	same(t, "revision", in.repo().Position, revision)

	repo.Pull("master", 4, "Paint the fins", gittest.Files{"fins.txt": "red"})
	same(t, "after one more merge", in.run(from(repo.Dir)).Tally, store.Tally{Added: 1, Unchanged: 4})
}

func TestEveryKindOfCloneGivesTheSameRecords(t *testing.T) {
	t.Parallel()
	repo := smallHistory(t)
	onTopic := clone(t, repo)
	repo.Git("-C", onTopic, "checkout", "--quiet", "-b", "topic", "v1.0.0")
	for name, source := range map[string]string{
		"work tree":                   clone(t, repo),
		"work tree on a topic branch": onTopic,
		"partial clone":               clone(t, repo, "--bare", "--filter=blob:none"),
		"URL":                         "file://" + repo.Dir,
	} {
		t.Run(name, func(t *testing.T) {
			in := newInstallation(t)
			in.run(ingest.Request{Sources: []string{source}, Repo: rocket, Code: new(name != "partial clone")})
			if name == "partial clone" {
				same(t, "numbers", in.numbers(), []int{1, 2, 3})
				same(t, "SIGs", in.pull(1).SIGs[0].Name, "node")
			} else {
				in.matchesFresh(repo.Dir)
			}
			same(t, "warnings", in.warnings, nil)
		})
	}
}

func TestPartialCloneThatCannotFetchGoesOnAndRetries(t *testing.T) {
	t.Parallel()
	repo, in := smallHistory(t), newInstallation(t)
	partial := clone(t, repo, "--bare", "--filter=blob:none")
	repo.Git("-C", partial, "config", "remote.origin.url", filepath.Join(t.TempDir(), "gone"))
	in.run(from(partial))
	in.warned("without the OWNERS files")
	same(t, "SIGs", in.pull(1).SIGs, nil)

	repo.Git("-C", partial, "config", "remote.origin.url", repo.Dir)
	in.run(from(partial))
	in.matchesFresh(partial)
}

func TestDeletedOwnersFileStillCoversItsPaths(t *testing.T) {
	t.Parallel()
	repo, in := smallHistory(t), newInstallation(t)
	repo.Pull("master", 4, "Drop the tank", gittest.Files{"pkg/fuel/OWNERS": "", "pkg/fuel/gauge.go": ""})
	in.run(from(repo.Dir))
	if sigs := in.pull(1).SIGs; len(sigs) != 1 || sigs[0].Name != "node" {
		t.Errorf("SIGs = %v, want node", sigs)
	}
}

func TestNameComesFromTheOriginRemote(t *testing.T) {
	t.Parallel()
	repo, in := smallHistory(t), newInstallation(t)
	in.refuses(ingest.Request{Sources: []string{repo.Dir}}, "--repo")
	repo.Git("config", "remote.origin.url", "git@forge.example:acme/rocket.git")
	same(t, "name", in.run(ingest.Request{Sources: []string{repo.Dir}}).Repo, rocket)
	same(t, "web URL", in.repo().WebURL, "https://forge.example/acme/rocket")

	in.run(ingest.Request{Sources: []string{repo.Dir}, WebURL: "https://code.example/"})
	same(t, "link", in.pull(1).PullURL(1), "https://code.example/acme/rocket/pull/1")
}

func TestExtraBranchesAreRemembered(t *testing.T) {
	t.Parallel()
	repo, in := smallHistory(t), newInstallation(t)
	repo.Git("branch", "lts/old", "v1.0.0")
	repo.Pull("lts/old", 9, "Keep the old valve", nil)
	in.run(from(repo.Dir))
	same(t, "without --branch", in.numbers(), []int{1, 2, 3})
	in.run(ingest.Request{Sources: []string{repo.Dir}, Repo: rocket, Branches: []string{"lts*"}})
	repo.Pull("lts/old", 10, "Oil the old valve", nil)
	in.run(from(repo.Dir))
	same(t, "with it, and after", in.numbers(), []int{1, 2, 3, 9, 10})
}

func TestBranchPatternsAreGits(t *testing.T) {
	t.Parallel()
	repo, in := smallHistory(t), newInstallation(t)
	for i, branch := range []string{"v2.x", "valve", "lts/old", "team/ana/next", "team/bo/next"} {
		repo.Git("branch", branch, "v1.0.0")
		repo.Pull(branch, 10+i, "Change", nil)
	}
	patterns := []string{"v[0-9]*", "origin/lts/old", "team/[!b]*", "stabel"}
	in.run(ingest.Request{Sources: []string{repo.Dir}, Repo: rocket, Branches: patterns})
	same(t, "numbers", in.numbers(), []int{1, 2, 3, 10, 12, 13})
	same(t, "warnings", len(in.warnings), 1)
	in.warned(`--branch "stabel" matches no branch`)
}

func TestCloneWorksWhereBareRepositoriesMustBeNamed(t *testing.T) {
	repo, in := smallHistory(t), newInstallation(t)
	t.Setenv("GIT_CONFIG_COUNT", "1")
	t.Setenv("GIT_CONFIG_KEY_0", "safe.bareRepository")
	t.Setenv("GIT_CONFIG_VALUE_0", "explicit")
	in.run(from("file://" + repo.Dir))
	same(t, "numbers", in.numbers(), []int{1, 2, 3})
}

func TestRewrittenHistoryEndsAsAFreshIngest(t *testing.T) {
	t.Parallel()
	repo, in := smallHistory(t), newInstallation(t)
	url := "file://" + repo.Dir
	in.run(from(url))
	for _, rewrite := range [][]string{
		{"tag", "--force", "v1.0.0", "master"},
		{"branch", "-D", "release-1.0"},
		{"tag", "-d", "v1.0.0"},
		{"branch", "--force", "master", "master^"},
		{"branch", "--move", "master", "main"},
	} {
		repo.Git(rewrite...)
		in.run(from(url))
		in.matchesFresh(url)
	}
	same(t, "what is left", in.numbers(), []int{1})
}

func TestStoredTipThatGitHasForgotten(t *testing.T) {
	t.Parallel()
	repo, in := smallHistory(t), newInstallation(t)
	in.run(from(repo.Dir))
	repo.Git("branch", "--force", "master", "master^")
	repo.Git("gc", "--quiet", "--prune=now")
	repo.Pull("master", 5, "Calibrate it properly", nil)
	same(t, "tally", in.run(from(repo.Dir)).Tally, store.Tally{Added: 1, Unchanged: 3, Removed: 1})
	in.matchesFresh(repo.Dir)
}

func TestUnrelatedHistoryNeedsReplace(t *testing.T) {
	t.Parallel()
	in, other := newInstallation(t), gittest.New(t)
	in.run(from(smallHistory(t).Dir))
	other.Pull("master", 70, "Bake bread", nil)
	in.refuses(from(other.Dir), "shares no commit", "--replace")
	same(t, "error of the stored source", in.repo().LastError, "")
	in.run(ingest.Request{Sources: []string{other.Dir}, Repo: rocket, Replace: true})
	in.matchesFresh(other.Dir)
}

func TestShallowClone(t *testing.T) {
	t.Parallel()
	repo, in := smallHistory(t), newInstallation(t)
	shallow := clone(t, repo, "--depth=2")
	in.run(from(shallow))
	in.warned("shallow")
	same(t, "paths", in.pull(2).Paths, []string{"docs/fuel.md", "pkg/fuel/gauge.go"})
	in.run(from(repo.Dir))
	in.matchesFresh(repo.Dir)

	// It adds to a whole history, and takes nothing away.
	repo.Pull("master", 4, "Paint the fins", gittest.Files{"fins.txt": "red"})
	in.run(from(clone(t, repo, "--depth=2")))
	in.matchesFresh(repo.Dir)

	for number := 5; number < 9; number++ {
		repo.Pull("master", number, "Another coat", nil)
	}
	in.refuses(from(clone(t, repo, "--depth=1")), "--unshallow")
}

func TestOddBytesNeverStopAnIngest(t *testing.T) {
	t.Parallel()
	repo, in := gittest.New(t), newInstallation(t)
	repo.Pull("master", 1, "Caf\xe9 menu\n\nbefore\x00after", gittest.Files{
		"caf\xe9.txt": "1", strings.Repeat("a", 40): "2",
	})
	huge := repo.Pull("master", 2, "Attach a log\n\n"+strings.Repeat("é line\n", change.MaxMessageBytes/4), nil)
	repo.Git("tag", "tree", "master^{tree}")
	in.run(from(repo.Dir))
	if pull := in.pull(1); !strings.HasSuffix(pull.Title, " menu") || len(pull.Paths) != 2 {
		t.Errorf("title %q, paths %q", pull.Title, pull.Paths)
	}
	if size := len(in.pull(2).Message); size > change.MaxMessageBytes || size < change.MaxMessageBytes-4 {
		t.Errorf("the message has %d bytes", size)
	}
	in.warned(huge)
}

func TestBadSourcesHarmNothing(t *testing.T) {
	t.Parallel()
	in := newInstallation(t)
	good := smallHistory(t)
	in.run(from(good.Dir))
	good.Pull("master", 4, "Not to be stored while another source is bad", nil)
	marker := filepath.Join(t.TempDir(), "ran")

	in.refuses(from(t.TempDir()), "not a git repository")
	in.refuses(from(good.Dir, filepath.Join(t.TempDir(), "absent")), "absent", "no such file")
	in.refuses(from(gittest.New(t).Dir), "no commits")
	in.refuses(from("file://"+filepath.Join(t.TempDir(), "absent.git")), "cannot fetch", "check the address")
	in.refuses(from("--upload-pack=touch "+marker), "git option")
	in.refuses(from("ext::touch "+marker), "refused")
	in.refuses(ingest.Request{Sources: []string{good.Dir}, Repo: "../escape"}, "OWNER/NAME")
	in.refuses(ingest.Request{Sources: []string{good.Dir}, Repo: rocket, WebURL: "javascript:alert(1)"}, "--web-url")
	if _, err := os.Stat(marker); err == nil {
		t.Error("a source ran as a command")
	}
}

func TestRemoveTakesRecordsAndClone(t *testing.T) {
	t.Parallel()
	repo, in := smallHistory(t), newInstallation(t)
	in.run(from("file://" + repo.Dir))
	if _, err := in.Remove(t.Context(), "Acme/ROCKET"); err != nil {
		t.Fatal(err)
	}
	same(t, "records", in.numbers(), nil)
	clones, _ := filepath.Glob(filepath.Join(in.DataDir, "clones", "*", "*"))
	same(t, "clones", clones, nil)
	if _, err := in.Remove(t.Context(), rocket); !change.IsProblem(err, change.NotFound) {
		t.Errorf("removing it again: %v", err)
	}
	same(t, "ingested again", in.run(from(repo.Dir)).Tally, store.Tally{Added: 4})
}
