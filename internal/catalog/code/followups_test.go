package code

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/mergedex/mergedex/internal/change"
)

// TestTrackedLinesFollowEdits edits a real list of lines, of which many look alike, beside the tracking.
func TestTrackedLinesFollowEdits(t *testing.T) {
	type line struct {
		text string
		ours bool
	}
	rapid.Check(t, func(t *rapid.T) {
		file := slices.Repeat([]line{{text: "text 0"}}, 5)
		var tracked trackedLines
		for step := range 8 {
			adopt := step < 2
			at := rapid.IntRange(0, len(file)).Draw(t, "at")
			end := rapid.IntRange(at, min(at+3, len(file))).Draw(t, "end")
			hunk, wantRemoved := change.Hunk{NewStart: max(at, 1)}, 0
			if at > 0 {
				hunk.Lines = []string{" " + file[at-1].text}
			}
			for _, removed := range file[at:end] {
				hunk.Lines = append(hunk.Lines, "-"+removed.text)
				if removed.ours {
					wantRemoved++
				}
			}
			var added []line
			for _, variant := range rapid.SliceOfN(rapid.IntRange(0, 1), 0, 3).Draw(t, "added") {
				added = append(added, line{fmt.Sprint("text ", variant), adopt})
				hunk.Lines = append(hunk.Lines, "+"+added[len(added)-1].text)
			}
			file = slices.Replace(file, at, end, added...)

			want := trackedLines{}
			for i, line := range file {
				if line.ours {
					want = append(want, trackedLine{i + 1, line.text})
				}
			}
			var removed int
			tracked, removed = tracked.after(hunk, adopt)
			if removed != wantRemoved || !slices.Equal(tracked, want) {
				t.Fatalf("removed %d and kept %v, want %d and %v", removed, tracked, wantRemoved, want)
			}
		}
	})
}
