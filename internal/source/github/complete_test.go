package github_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/mergedex/mergedex/internal/change"
)

func (m *mirror) timeouts() (count int) {
	for _, request := range m.Requests() {
		if request.TimedOut {
			count++
		}
	}
	return count
}

func (m *mirror) wantWarning(words string) {
	m.t.Helper()
	if !slices.ContainsFunc(m.warnings, func(warning string) bool { return strings.Contains(warning, words) }) {
		m.t.Errorf("no warning has %q: %q", words, m.warnings)
	}
	m.warnings = nil
}

func TestAPullRequestThatFailsItsWholePageIsSkippedAndAskedForAgain(t *testing.T) {
	for _, bad := range []int{300, 237, 1} {
		m := newMirror(t, 300)
		m.Poison(bad, true)
		m.runToHave(299)
		m.wantWarning("which a later run asks for again")
		if m.timeouts() > 16 || len(m.Requests()) > 30 {
			t.Errorf("#%d cost %d timeouts; page sizes: %v", bad, m.timeouts(), m.pageSizes())
		}

		m.Put(repo, change.GitHubPull{Number: 301})
		m.runToHave(300)
		m.Poison(bad, false)
		m.runToHave(301)
	}
}

func TestAnOutageOfDetailsIsNotTakenForBadPullRequests(t *testing.T) {
	m := newMirror(t, 30)
	for number := 1; number <= 30; number++ {
		m.Poison(number, true)
	}
	if err := m.run(); !change.IsProblem(err, change.Unavailable) {
		t.Fatalf("got %v", err)
	}
	for number := 1; number <= 30; number++ {
		m.Poison(number, false)
	}
	m.runToHave(30)
}

func TestWithheldIssuesAreWarnedOfAndAskedForAgain(t *testing.T) {
	// More than a checkpoint lists, too.
	for _, count := range []int{3, 450} {
		m := newMirror(t, 0)
		for number := 1; number <= count; number++ {
			m.Put(repo, change.GitHubPull{Number: number, Closes: []change.Ref{{Repo: repo, Number: 1000 + number}}})
		}
		m.HideIssues(true)
		m.runToHave(count)
		m.wantWarning("closing issues of #")

		before := len(m.Requests())
		m.runToHave(count)
		m.wantWarning("closing issues of #")
		if made := len(m.Requests()) - before; made > 6 {
			t.Errorf("a run in vain made %d requests", made)
		}

		m.HideIssues(false)
		m.runToHave(count)
		for _, pull := range m.pulls {
			if len(pull.Closes) != 1 || len(m.warnings) > 0 {
				t.Fatalf("of %d, #%d closes %v; warnings: %q", count, pull.Number, pull.Closes, m.warnings)
			}
		}
		before = len(m.Requests())
		if m.runToHave(count); len(m.Requests()) != before+1 {
			t.Errorf("once all are complete, a run made %d requests", len(m.Requests())-before)
		}
	}
}
