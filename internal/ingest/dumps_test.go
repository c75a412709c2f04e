package ingest_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/store"
	"github.com/mergedex/mergedex/internal/testing/gittest"
)

// queuedHistory has 5 merged alone, an ordinary commit below it, and the batch 8, 7.
func queuedHistory(t *testing.T) *gittest.Repo {
	t.Helper()
	const banner = "Automatic merge from submit-queue"
	repo := gittest.New(t)
	repo.Commit("master", "Start\n\nThis body runs on from the description above it.", nil)
	repo.Merge("master", "Merge pull request #5 from ana/hatch\n\n"+banner+"\n\nSeal the hatch\n\nIt whistled.", "Seal",
		gittest.Files{"hatch": "1"})
	repo.Merge("master", "Merge pull request #8 from bo/seat\n\n"+banner+" (batch tested with PRs 8, 7)\n\nBolt the seat",
		"Bolt", nil)
	repo.Merge("master", "Merge pull request #7 from cy/lamp\n\n"+banner+" (batch tested with PRs 8, 7)\n\nDim the lamp",
		"Dim", nil)
	return repo
}

func writeFile(t *testing.T, dir, name, content string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestGitReplacesADumpAndNeverTheReverse(t *testing.T) {
	t.Parallel()
	repo, in := queuedHistory(t), newInstallation(t)
	bodies := writeFile(t, t.TempDir(), "bodies.txt", repo.Git("log", "--format=%b"))
	same(t, "first", in.run(from(bodies)).Tally, store.Tally{Added: 3})
	same(t, "again", in.run(from(bodies)).Tally, store.Tally{Unchanged: 3})
	same(t, "numbers", in.numbers(), []int{0, 7, 8})
	same(t, "source of a number", in.pull(7).NumberSource, change.FromBatchPosition)
	var entry string
	for _, pull := range in.records() {
		if pull.Number == 0 {
			entry = pull.Entry
		}
	}

	in.run(from(repo.Dir))
	in.matchesFresh(repo.Dir)
	moved, err := in.DB.Reader.ByEntry(t.Context(), in.repo(), entry)
	if err != nil || moved.Number != 5 {
		t.Errorf("the old entry leads to #%d, %v", moved.Number, err)
	}

	in.Stdin = strings.NewReader(repo.Git("log"))
	same(t, "dumps after git", in.run(from(bodies, "-")).Tally, store.Tally{Unchanged: 6})
	in.matchesFresh(repo.Dir)
	same(t, "source", in.repo().Source, repo.Dir)
}

func TestFolderOfDumpsJoinsOverlaps(t *testing.T) {
	t.Parallel()
	repo, in, dir := queuedHistory(t), newInstallation(t), t.TempDir()
	writeFile(t, dir, "bodies.txt", repo.Git("log", "--format=%b"))
	writeFile(t, dir, "log.txt", repo.Git("log"))
	writeFile(t, dir, ".DS_Store", "\x00\x01")
	in.run(from(dir))
	same(t, "numbers", in.numbers(), []int{5, 7, 8})
	pull := in.pull(5)
	if pull.Author != "ana" || pull.FirstRelease != "" || pull.Unreleased {
		t.Errorf("want ana's, with its release unknown: %+v", pull.Summary)
	}
}

func TestBadDumpStoresNothing(t *testing.T) {
	t.Parallel()
	repo, in, dir := queuedHistory(t), newInstallation(t), t.TempDir()
	good := writeFile(t, dir, "good.txt", repo.Git("log"))
	in.refuses(from(good, writeFile(t, dir, "blank.txt", "")), "blank.txt", "empty")
	in.refuses(from(dir), "blank.txt")
	request := from(good)
	request.Repo = ""
	in.refuses(request, "--repo")
}
