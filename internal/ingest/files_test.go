package ingest_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/testing/gittest"
)

func noteOf(record change.Record) string {
	if record.Note == nil {
		return ""
	}
	return record.Note.Text
}

func TestChangelogsReachEarlierChanges(t *testing.T) {
	t.Parallel()
	repo, in := gittest.New(t), newInstallation(t)
	repo.Commit("master", "Start", gittest.Files{"CHANGELOG.md": "# Changelog\n", "fins/OWNERS": "labels: [sig/apps]"})
	repo.Pull("master", 1, "Seal the lid", gittest.Files{"lid.go": "sealed"})
	repo.Pull("master", 2, "Paint the fins", gittest.Files{"fins/fins.go": "red"})
	repo.Git("branch", "release-1.0", "master")
	repo.Pull("master", 3, "Drop the fins", gittest.Files{"fins/fins.go": "", "fins/OWNERS": ""})
	in.run(from(repo.Dir))

	repo.Commit("master", "Write the changelog", gittest.Files{"CHANGELOG.md": "## Fixed\n- The lid holds (#1)\n"})
	repo.Commit("release-1.0", "Write the changelog", gittest.Files{"CHANGELOG.md": "- Red fins (#2)\n"})
	in.run(from(repo.Dir))
	same(t, "notes", []string{noteOf(in.pull(1)), noteOf(in.pull(2))}, []string{"The lid holds", "Red fins"})
	same(t, "SIGs of a deleted folder", len(in.pull(2).SIGs), 1)
	in.matchesFresh(repo.Dir)

	repo.Commit("master", "Drop the changelog", gittest.Files{"CHANGELOG.md": ""})
	in.run(from(repo.Dir))
	same(t, "note", noteOf(in.pull(1)), "")
	in.matchesFresh(repo.Dir)
}

func TestAChangelogThatCannotBeFetchedKeepsItsLastVersion(t *testing.T) {
	t.Parallel()
	repo, in := gittest.New(t), newInstallation(t)
	repo.Git("config", "uploadpack.allowFilter", "true")
	repo.Git("config", "uploadpack.allowAnySHA1InWant", "true")
	repo.Commit("master", "Start", gittest.Files{"CHANGELOG.md": "- The lid holds (#1)\n"})
	repo.Pull("master", 1, "Seal the lid", gittest.Files{"lid/lid.go": "sealed"})
	address := "file://" + repo.Dir
	in.run(from(address))
	same(t, "note", noteOf(in.pull(1)), "The lid holds")

	repo.Pull("master", 2, "Own the lid", gittest.Files{
		"CHANGELOG.md": "- Lost (#1)\n", "lid/OWNERS": "labels: [sig/node]",
	})
	blob := repo.Git("rev-parse", "master:CHANGELOG.md")
	if err := os.Remove(filepath.Join(repo.Dir, "objects", blob[:2], blob[2:])); err != nil {
		t.Fatal(err)
	}
	in.run(from(address))
	in.warned("going on without the changelogs")
	same(t, "note", noteOf(in.pull(1)), "The lid holds")
	same(t, "SIGs from the OWNERS file that could be fetched", len(in.pull(1).SIGs), 1)
}
