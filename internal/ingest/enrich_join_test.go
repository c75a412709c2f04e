package ingest_test

import (
	"strings"
	"testing"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/testing/gittest"
)

func TestEnrichJoinsByMergeCommit(t *testing.T) {
	t.Parallel()
	e := newEnrichment(t)
	second := e.pull(enrichedRepo, 2).Commit
	rebased := e.git.Commit("master", "Straighten the antenna", gittest.Files{"antenna": "1"})
	// Another repository's history, with a pull request 4 of its own.
	e.git.Commit("other", "Start a kite", gittest.Files{"kite/README": "1"})
	imported := e.git.Pull("other", 4, "Lengthen the string", gittest.Files{"kite/string": "1"})
	e.git.CommitOn("master", []string{rebased, imported}, "Merge pull request #5 from ana/import\n\nImport the kite", nil)
	e.Ingest(e.git.Dir, enrichedRepo)

	unread := strings.Repeat("a", 40)
	e.hub.Put(enrichedRepo,
		// This is a fork, whose own 1 went to a branch that is not read.
		change.GitHubPull{Number: 1, MergeCommit: unread, Title: "Wrong", Author: "zed"},
		change.GitHubPull{Number: 2, MergeCommit: second, Title: "Rename the field", Author: "bo"},
		change.GitHubPull{Number: 3, MergeCommit: rebased, Title: "Mend the antenna", Author: "cy"},
		change.GitHubPull{Number: 4, MergeCommit: unread, Title: "Wrong", Author: "zed"})
	if _, err := e.enrich(enrichedRepo); err != nil {
		t.Fatal(err)
	}
	for number, want := range map[int]string{1: "ana: Tidy the loop", 2: "bo: Rename the field",
		3: "cy: Mend the antenna"} {
		pull := e.pull(enrichedRepo, number)
		same(t, "author and title", pull.Author+": "+pull.Title, want)
	}
	same(t, "the source of a rebase merge's number", e.pull(enrichedRepo, 3).NumberSource, change.FromGitHub)
	e.wantFound("is:commit wrong", 0)
	e.wantFound("wrong OR author:zed", 0)
}

func TestANoteWithdrawnOnGitHubIsGone(t *testing.T) {
	t.Parallel()
	const noted = "```release-note\nLouder horn.\n```"
	e := newEnrichment(t)
	e.git.Pull("master", 3, "Fit a horn\n\n"+noted, gittest.Files{"horn": "1"})
	e.Ingest(e.git.Dir, enrichedRepo)
	for _, step := range []struct {
		edit change.GitHubPull
		note string
	}{
		{change.GitHubPull{Body: "It honks."}, "Louder horn."},
		{change.GitHubPull{Body: "```release-note\nNONE\n```"}, ""},
		{change.GitHubPull{Body: "```release-note\nSofter horn.\n```"}, "Softer horn."},
		{change.GitHubPull{Body: noted, Labels: []string{"release-note-none"}}, ""},
	} {
		step.edit.Number = 3
		e.hub.Put(enrichedRepo, step.edit)
		if _, err := e.enrich(enrichedRepo); err != nil {
			t.Fatal(err)
		}
		pull, note := e.pull(enrichedRepo, 3), ""
		if pull.Note != nil {
			note = pull.Note.Text
		}
		same(t, "note", note, step.note)
		same(t, "no note needed", pull.NoNoteNeeded, step.note == "")
	}
}
