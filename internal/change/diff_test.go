package change_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mergedex/mergedex/internal/change"
)

func TestJoinDiffsListsEachFileOnceUnderItsLastName(t *testing.T) {
	hunks := func(lines ...string) (hunks []change.Hunk) {
		for _, line := range lines {
			hunks = append(hunks, change.Hunk{Lines: []string{line}})
		}
		return hunks
	}
	half := "+" + strings.Repeat("x", change.MaxFileDiffBytes/2)
	got := change.JoinDiffs(change.Diff{Files: []change.FileDiff{
		{Path: "big", Status: change.FileModified, Added: 1, Hunks: hunks(half)},
		{Path: "draft", Status: change.FileAdded, Added: 1, Hunks: hunks("+a")},
		{Path: "old", Status: change.FileModified, Removed: 1, Hunks: hunks("-b")},
	}}, change.Diff{Files: []change.FileDiff{
		{Path: "big", Status: change.FileModified, Added: 1, Hunks: hunks(half)},
		{Path: "final", OldPath: "draft", Status: change.FileRenamed, Added: 1, Hunks: hunks("+c")},
		{Path: "new", OldPath: "old", Status: change.FileRenamed},
	}})
	want := change.Diff{Files: []change.FileDiff{
		{Path: "big", Status: change.FileModified, Added: 2, Omitted: change.TooLarge},
		{Path: "final", Status: change.FileAdded, Added: 2, Hunks: hunks("+a", "+c")},
		{Path: "new", OldPath: "old", Status: change.FileRenamed, Removed: 1, Hunks: hunks("-b")},
	}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%.2000s", diff)
	}
}

func TestJoinDependenciesKeepsTheNetEffect(t *testing.T) {
	got := change.JoinDependencies(
		[]change.DependencyChange{{Module: "fins", From: "v1", To: "v2"}, {Module: "lid", To: "v1"}},
		[]change.DependencyChange{{Module: "fins", From: "v2", To: "v3"}, {Module: "lid", From: "v1"}},
	)
	if diff := cmp.Diff([]change.DependencyChange{{Module: "fins", From: "v1", To: "v3"}}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
