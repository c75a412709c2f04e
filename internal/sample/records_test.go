package sample_test

import (
	"slices"
	"testing"

	"github.com/mergedex/mergedex/internal/apptest"
	"github.com/mergedex/mergedex/internal/history"
	"github.com/mergedex/mergedex/internal/sample"
)

func TestNotableNumbersAreWhatTheySay(t *testing.T) {
	app := apptest.Start(t)
	app.IngestSample()
	pulls := map[int]history.Pull{}
	var missing []int
	_, err := app.DB.Feed.Changes(t.Context(), history.Position{}, func(change history.Change, _ int) error {
		pulls[change.Pull.Number] = *change.Pull
		if len(change.Pull.MissingFrom) > 0 {
			missing = append(missing, change.Pull.Number)
		}
		return nil
	})
	if err != nil || len(pulls) != sample.Pulls || !slices.Equal(missing, []int{sample.MissingBackport}) {
		t.Fatalf("%d pull requests, of which %v lack a backport; %v", len(pulls), missing, err)
	}
	onlySIG := func(p history.Pull, name string, source history.SIGSource) bool {
		return len(p.SIGs) == 1 && p.SIGs[0].Name == name && p.SIGs[0].Source == source
	}
	for number, holds := range map[int]func(history.Pull) bool{
		sample.Deadlock: func(p history.Pull) bool {
			return p.Note != nil && len(p.Batch) > 1 && onlySIG(p, "api-machinery", history.Declared) &&
				slices.Equal(p.Fixes, []history.Ref{{Repo: sample.Name, Number: sample.DeadlockIssue}}) &&
				slices.Equal(p.ShippedIn, []history.Shipment{{Version: "v1.0.2", Via: sample.DeadlockBackport}, {Version: "v1.1.0"}})
		},
		sample.DeadlockBackport: func(p history.Pull) bool { return p.Branch == "release-1.0" },
		sample.ActionRequired:   func(p history.Pull) bool { return p.Note != nil && p.Note.ActionRequired },
		sample.MissingBackport:  func(p history.Pull) bool { return slices.Equal(p.MissingFrom, []string{"1.1"}) },
		sample.Reverted:         func(p history.Pull) bool { return p.Reverted && slices.Equal(p.RevertedBy, []int{sample.Revert}) },
		sample.Restored:         func(p history.Pull) bool { return !p.Reverted && slices.Equal(p.RestoredBy, []int{sample.Restore}) },
		sample.TitleOnly:        func(p history.Pull) bool { return p.Body == "" && onlySIG(p, "node", history.Owners) },
		sample.Inferred:         func(p history.Pull) bool { return p.Body == "" && onlySIG(p, "instrumentation", history.Inferred) },
		sample.Unreleased:       func(p history.Pull) bool { return p.Unreleased },
	} {
		if !holds(pulls[number]) {
			t.Errorf("#%d is not as its constant says: %+v", number, pulls[number].Summary)
		}
	}
}
