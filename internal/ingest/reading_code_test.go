package ingest_test

import (
	"path/filepath"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/ingest"
	"github.com/mergedex/mergedex/internal/store"
	"github.com/mergedex/mergedex/internal/testing/gittest"
	"github.com/mergedex/mergedex/internal/testing/pgtest"
)

// changedLines gives the lines of every stored diff, by the change's title.
func (in *installation) changedLines() map[string][]string {
	in.t.Helper()
	lines := map[string][]string{}
	for id, record := range in.records() {
		diff, err := in.DB.Reader.Diff(in.t.Context(), id)
		if err != nil {
			in.t.Fatal(err)
		}
		for _, file := range diff.Files {
			for _, hunk := range file.Hunks {
				lines[record.Title] = append(lines[record.Title], hunk.Lines...)
			}
		}
	}
	return lines
}

func withCode(request ingest.Request, code bool) ingest.Request {
	request.Code = &code
	return request
}

func TestCodeIsReadFromAURLOnlyWhenAskedAndThatIsRemembered(t *testing.T) {
	t.Parallel()
	repo, in := gittest.New(t), newInstallation(t)
	repo.Pull("master", 1, "Seal", gittest.Files{"valve": "seal\n"})
	request := from("file://" + repo.Dir)
	in.run(request)
	same(t, "by default", in.changedLines(), map[string][]string{})

	in.run(withCode(request, true))
	repo.Pull("master", 2, "Vent", gittest.Files{"valve": "vent\n"})
	in.run(request)
	same(t, "with --code", in.changedLines(), map[string][]string{"Seal": {"+seal"}, "Vent": {"-seal", "+vent"}})

	in.run(withCode(request, false))
	repo.Pull("master", 3, "Shut", gittest.Files{"valve": "shut\n"})
	in.run(request)
	same(t, "with --no-code", in.changedLines(), map[string][]string{})

	in.run(withCode(request, true))
	same(t, "with --code again", len(in.changedLines()), 3)
}

func TestARebasedPullRequestHasTheDiffsOfAllItsCommits(t *testing.T) {
	t.Parallel()
	repo, in := gittest.New(t), newInstallation(t)
	repo.Pull("master", 1, "Start up", nil)
	repo.Commit("master", "Seal", gittest.Files{"valve": "seal\n"})
	repo.Git("update-ref", "refs/pull/2/head", repo.Commit("master", "Vent", gittest.Files{"valve": "seal\nvent\n"}))
	in.run(from(repo.Dir))
	record, err := in.DB.Reader.ByID(t.Context(), change.Name{Commit: repo.Git("rev-parse", "master")}.ID(rocket))
	if err != nil {
		t.Fatal(err)
	}
	same(t, "counts", record.Stats, &change.DiffStats{Files: 1, Added: 2})
	same(t, "lines", in.changedLines()[record.Title], []string{"+seal", " seal", "+vent"})
}

func TestACutOffCommitDoesNotSeemToAddEverything(t *testing.T) {
	t.Parallel()
	repo, in := gittest.New(t), newInstallation(t)
	repo.Commit("master", "Seal (#1)", gittest.Files{"valve": "seal\n"})
	repo.Commit("master", "Vent (#2)", gittest.Files{"pipe": "vent\n"})
	repo.Commit("master", "Shut (#3)", gittest.Files{"lid": "shut\n"})
	clone := filepath.Join(t.TempDir(), "clone")
	repo.Git("clone", "--quiet", "--depth=2", "file://"+repo.Dir, clone)
	in.run(from(clone))
	same(t, "shallow", in.changedLines(), map[string][]string{"Shut": {"+shut"}})

	repo.Git("-C", clone, "fetch", "--quiet", "--unshallow")
	in.run(from(clone))
	same(t, "deepened", in.changedLines(), map[string][]string{"Seal": {"+seal"}, "Vent": {"+vent"}, "Shut": {"+shut"}})
}

func TestDependenciesComeFromEachManifestThatCanBeRead(t *testing.T) {
	t.Parallel()
	repo, in := gittest.New(t), newInstallation(t)
	needs := func(version string) string { return "module rocket\nrequire example.org/fins " + version + "\n" }
	repo.Pull("master", 1, "Add", gittest.Files{"go.mod": needs("v1.0.0"), "vendor/a/go.mod": needs("v1.0.0")})
	repo.Pull("master", 2, "Bump", gittest.Files{"go.mod": needs("v1.1.0"), "tools/go.mod": needs("v1.0.0")})
	repo.Pull("master", 3, "Break", gittest.Files{"go.mod": "require (\n"})
	repo.Pull("master", 4, "Drop", gittest.Files{"tools/go.mod": ""})
	in.run(from(repo.Dir))
	got := map[string][]change.DependencyChange{}
	for _, record := range in.records() {
		if record.Dependencies != nil {
			got[record.Title] = record.Dependencies
		}
	}
	const fins = "example.org/fins"
	same(t, "dependencies", got, map[string][]change.DependencyChange{
		"Add": {{Manifest: "go.mod", Module: fins, To: "v1.0.0"}},
		"Bump": {
			{Manifest: "go.mod", Module: fins, From: "v1.0.0", To: "v1.1.0"},
			{Manifest: "tools/go.mod", Module: fins, To: "v1.0.0"},
		},
		"Drop": {{Manifest: "tools/go.mod", Module: fins, From: "v1.0.0"}},
	})
}

func TestDiffsGoWithTheirCommits(t *testing.T) {
	t.Parallel()
	url := pgtest.URL(t)
	db, err := store.Open(t.Context(), url)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	conn, err := pgx.Connect(t.Context(), url)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = conn.Close(t.Context()) }()
	stored := func() (count int) {
		if err := conn.QueryRow(t.Context(), `SELECT count(*) FROM diffs`).Scan(&count); err != nil {
			t.Fatal(err)
		}
		return count
	}
	in := &installation{Ingester: &ingest.Ingester{DB: db, DataDir: t.TempDir()}, t: t}
	repo, other := gittest.New(t), gittest.New(t)
	kept := repo.Commit("master", "Seal (#1)", gittest.Files{"valve": "seal\n"})
	repo.Commit("master", "Leak (#2)", gittest.Files{"valve": "leak\n"})
	in.run(from(repo.Dir))
	same(t, "at first", stored(), 2)

	repo.Git("update-ref", "refs/heads/master", kept)
	in.run(from(repo.Dir))
	same(t, "after a force-push", stored(), 1)

	other.Commit("master", "Vent (#1)", gittest.Files{"pipe": "vent\n"})
	in.run(ingest.Request{Sources: []string{other.Dir}, Repo: rocket, Replace: true})
	same(t, "after --replace", stored(), 1)

	if _, err := in.Remove(t.Context(), rocket); err != nil {
		t.Fatal(err)
	}
	same(t, "after removal", stored(), 0)
}
