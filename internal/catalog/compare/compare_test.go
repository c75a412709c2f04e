package compare_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mergedex/mergedex/internal/catalog/compare"
	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/ingest"
	"github.com/mergedex/mergedex/internal/testing/gittest"
	"github.com/mergedex/mergedex/internal/testing/storetest"
)

const name = "acme/rocket"

// twoLines has 2, 4 and 3 between v1.0.0 and v1.1.0, and 5, a pick of 4, in v1.0.1.
func twoLines(t *testing.T) (*compare.Comparer, *gittest.Repo, func() change.Repo) {
	t.Helper()
	git := gittest.New(t)
	git.Pull("master", 1, "One", nil)
	git.Git("tag", "v1.0.0", "master")
	git.Git("branch", "release/1.0", "master")
	for _, number := range []int{2, 4, 3} {
		git.Pull("master", number, "Change", nil)
	}
	git.Git("tag", "v1.1.0", "master")
	git.Pull("release/1.0", 5, "Automated cherry pick of #4", nil)
	git.Git("tag", "v1.0.1", "release/1.0")
	db := storetest.Open(t)
	return compare.New(db.Reader), git, func() change.Repo {
		if _, err := (&ingest.Ingester{DB: db}).Ingest(t.Context(), ingest.Request{Sources: []string{git.Dir}, Repo: name}); err != nil {
			t.Fatal(err)
		}
		repo, err := db.Reader.Repo(t.Context(), name)
		if err != nil {
			t.Fatal(err)
		}
		return repo
	}
}

func mustRange(t *testing.T, comparer *compare.Comparer, repo change.Repo, from, to string) *compare.Range {
	t.Helper()
	between, err := comparer.Range(t.Context(), repo, from, to)
	if err != nil {
		t.Fatal(err)
	}
	return between
}

func TestPagesInMergeOrderWhileTheBranchGrows(t *testing.T) {
	comparer, git, sync := twoLines(t)
	first, err := comparer.List(t.Context(), mustRange(t, comparer, sync(), "1.0.0", "master"), "", 2)
	if err != nil {
		t.Fatal(err)
	}
	git.Pull("master", 6, "Later", nil)
	grown := mustRange(t, comparer, sync(), "1.0.0", "master")
	second, err := comparer.List(t.Context(), grown, first.NextCursor, 2)
	if err != nil {
		t.Fatal(err)
	}
	var got []int
	for _, pull := range slices.Concat(first.Items, second.Items) {
		got = append(got, pull.Number)
	}
	if !slices.Equal(got, []int{3, 4, 2}) || first.Total != 3 || second.Total != 4 || second.NextCursor != "" {
		t.Errorf("got %v, totals %d and %d, cursor %q", got, first.Total, second.Total, second.NextCursor)
	}
	if _, err := comparer.List(t.Context(), grown, "99", 2); !change.IsProblem(err, change.Invalid) {
		t.Errorf("a made-up cursor: %v", err)
	}
}

func TestMarksWhatTheOlderSideHad(t *testing.T) {
	comparer, _, sync := twoLines(t)
	repo := sync()
	upgrade := mustRange(t, comparer, repo, "v1.0.1", "v1.1.0")
	if diff := cmp.Diff(map[change.ID]int{change.NumberID(name, 4): 5}, upgrade.AlreadyHad); diff != "" {
		t.Error(diff)
	}
	back := mustRange(t, comparer, repo, "master", "release/1.0")
	if diff := cmp.Diff(map[change.ID]int{change.NumberID(name, 5): 4}, back.AlreadyHad); diff != "" {
		t.Error(diff)
	}
	written, err := comparer.Notes(t.Context(), mustRange(t, comparer, repo, "v1.0.0", "v1.0.1"))
	if err != nil {
		t.Fatal(err)
	}
	if entries := written.Entries(); len(entries) != 1 || entries[0].Pull.Number != 4 || !slices.Equal(entries[0].Via, []int{5}) {
		t.Errorf("want #4 via #5, got %+v", entries)
	}
}

func TestUnknownRefSuggestsNearOnes(t *testing.T) {
	comparer, _, sync := twoLines(t)
	repo := sync()
	for ref, want := range map[string]string{"v1.0.9": "v1.0.1", "relase/1.0": "release/1.0", "mastr": "master", "zzz": ""} {
		_, err := comparer.Range(t.Context(), repo, ref, "master")
		problem, ok := errors.AsType[*change.Problem](err)
		if !ok || problem.Kind != change.NotFound || append(problem.Suggestions, "")[0] != want {
			t.Errorf("%s: %+v, want the suggestion %q", ref, problem, want)
		}
	}
}

func TestOrderIsThatOfArrivalOnTheNewerSide(t *testing.T) {
	comparer, git, sync := twoLines(t)
	git.CommitOn("release/1.0", []string{git.Git("rev-parse", "release/1.0"), git.Git("rev-parse", "master")}, "Merge branch 'master'", nil)
	git.Pull("release/1.0", 6, "Later", nil)
	want := []change.ID{name + "#6", name + "#3", name + "#4", name + "#2", name + "#5"}
	if diff := cmp.Diff(want, mustRange(t, comparer, sync(), "v1.0.0", "release/1.0").IDs); diff != "" {
		t.Error(diff)
	}
}

func TestARevertedBackportIsNotHad(t *testing.T) {
	comparer, git, sync := twoLines(t)
	for _, step := range []struct {
		number int
		text   string
		had    bool
	}{
		{6, "Take the pick out\n\nReverts #5", false},
		{7, "Put it back\n\nReverts #6", true},
		{8, "Take the change out\n\nReverts #4", false},
		{9, "Automated cherry pick of #4", true},
	} {
		git.Pull("release/1.0", step.number, step.text, nil)
		upgrade := mustRange(t, comparer, sync(), "release/1.0", "v1.1.0")
		written, err := comparer.Notes(t.Context(), upgrade)
		if err != nil {
			t.Fatal(err)
		}
		marked, leftOut := upgrade.AlreadyHad[change.NumberID(name, 4)] != 0, len(written.Entries()) == 2
		if marked != step.had || leftOut != step.had {
			t.Errorf("after #%d: #4 marked as had %t, left out of the notes %t; want %t", step.number, marked, leftOut, step.had)
		}
	}
}
