package sample_test

import (
	"slices"
	"testing"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/sample"
	"github.com/mergedex/mergedex/internal/testing/apptest"
)

func TestNotableNumbersAreWhatTheySay(t *testing.T) {
	app := apptest.Start(t)
	app.IngestSample()
	pulls := map[int]change.Record{}
	var missing []int
	_, err := app.DB.Feed.Changes(t.Context(), change.Position{}, func(event change.Event, _ int) error {
		pulls[event.Pull.Number] = *event.Pull
		if len(event.Pull.MissingFrom) > 0 {
			missing = append(missing, event.Pull.Number)
		}
		return nil
	})
	if err != nil || len(pulls) != sample.Pulls || !slices.Equal(missing, []int{sample.MissingBackport}) {
		t.Fatalf("%d pull requests, of which %v lack a backport; %v", len(pulls), missing, err)
	}
	onlySIG := func(p change.Record, name string, source change.SIGSource) bool {
		return len(p.SIGs) == 1 && p.SIGs[0].Name == name && p.SIGs[0].Source == source
	}
	for number, holds := range map[int]func(change.Record) bool{
		sample.Deadlock: func(p change.Record) bool {
			return p.Note != nil && len(p.Batch) > 1 && onlySIG(p, "api-machinery", change.Declared) &&
				slices.Equal(p.Fixes, []change.Ref{{Repo: sample.Name, Number: sample.DeadlockIssue}}) &&
				slices.Equal(p.ShippedIn, []change.Shipment{{Version: "v1.0.2", Via: sample.DeadlockBackport}, {Version: "v1.1.0"}})
		},
		sample.DeadlockBackport: func(p change.Record) bool { return p.Branch == "release-1.0" },
		sample.ActionRequired:   func(p change.Record) bool { return p.Note != nil && p.Note.ActionRequired },
		sample.MissingBackport:  func(p change.Record) bool { return slices.Equal(p.MissingFrom, []string{"1.1"}) },
		sample.Reverted:         func(p change.Record) bool { return p.Reverted && slices.Equal(p.RevertedBy, []int{sample.Revert}) },
		sample.Restored:         func(p change.Record) bool { return !p.Reverted && slices.Equal(p.RestoredBy, []int{sample.Restore}) },
		sample.TitleOnly:        func(p change.Record) bool { return p.Body == "" && onlySIG(p, "node", change.Owners) },
		sample.Inferred:         func(p change.Record) bool { return p.Body == "" && onlySIG(p, "instrumentation", change.Inferred) },
		sample.Unreleased:       func(p change.Record) bool { return p.Unreleased },
	} {
		if !holds(pulls[number]) {
			t.Errorf("#%d is not as its constant says: %+v", number, pulls[number].Summary)
		}
	}
}
