package ingest_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/mergedex/mergedex/internal/testing/gittest"
)

// readsAs ingests the output of `git log` with each set of options in turn.
func readsAs(t *testing.T, repo *gittest.Repo, logOptions ...string) *installation {
	t.Helper()
	in := newInstallation(t)
	for _, options := range logOptions {
		in.Stdin = strings.NewReader(repo.Git(append([]string{"log"}, strings.Fields(options)...)...))
		in.run(from("-"))
	}
	return in
}

func TestAPoorerDumpNeverReplacesARicherOne(t *testing.T) {
	t.Parallel()
	repo := queuedHistory(t)
	repo.Commit("master", "Polish the porthole (#9)", gittest.Files{"porthole": "1"})
	want := readsAs(t, repo, "--format=medium").records()

	formats := []string{
		"--format=medium", "--format=short", "--format=full", "--format=%B", "--abbrev-commit", "--date=short",
	}
	same(t, "records with the richest first", readsAs(t, repo, formats...).records(), want)
	slices.Reverse(formats)
	same(t, "records with the richest last", readsAs(t, repo, formats...).records(), want)
}

func TestTwoPoorDumpsFillEachOthersGaps(t *testing.T) {
	t.Parallel()
	repo := queuedHistory(t)
	for _, texts := range []string{"--format=%B", "--format=%b"} {
		pull := readsAs(t, repo, texts, "--format=short").pull(7)
		same(t, texts, []string{pull.Title, pull.Author, pull.Commit}, []string{
			"Dim the lamp", "cy", repo.Git("rev-parse", "master"),
		})
	}
}
