package sample_test

import (
	"slices"
	"testing"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/sample"
	"github.com/mergedex/mergedex/internal/testing/apptest"
)

type record = change.Record

func onlySIG(p record, name string, source change.SIGSource) bool {
	return len(p.SIGs) == 1 && p.SIGs[0].Name == name && p.SIGs[0].Source == source
}

func shippedIn(p record, versions ...string) bool {
	return slices.EqualFunc(p.ShippedIn, versions, func(s change.Shipment, version string) bool {
		return s.Version == version
	})
}

func linked(p record, linkType change.LinkType, number int, evidence change.Evidence) bool {
	return slices.ContainsFunc(p.Linked(linkType), func(link change.Link) bool {
		return link.Number == number && link.Evidence == evidence
	})
}

func noteFrom(p record, source change.TextSource) bool {
	return p.Note != nil && p.Note.Source == source
}

var notable = map[int]func(record) bool{
	sample.Deadlock: func(p record) bool {
		return p.Note != nil && len(p.Batch) > 1 && onlySIG(p, "api-machinery", change.Declared) &&
			slices.Equal(p.Fixes, []change.Ref{{Repo: sample.Name, Number: sample.DeadlockIssue}}) &&
			shippedIn(p, "v1.0.2", "v1.1.0") && linked(p, change.BackportedBy, sample.DeadlockBackport, change.Stated)
	},
	sample.DeadlockBackport: func(p record) bool { return p.Branch == "release-1.0" },
	sample.ActionRequired:   func(p record) bool { return p.Note != nil && p.Note.ActionRequired },
	sample.MissingBackport:  func(p record) bool { return slices.Equal(p.MissingFrom, []string{"1.1"}) },
	sample.Reverted: func(p record) bool {
		return p.Reverted && linked(p, change.RevertedBy, sample.Revert, change.Stated)
	},
	sample.Restored: func(p record) bool {
		return !p.Reverted && len(p.Restorers) == 1 && p.Restorers[0].Number == sample.Restore
	},
	sample.TitleOnly:  func(p record) bool { return p.Body == "" && onlySIG(p, "node", change.Owners) },
	sample.Inferred:   func(p record) bool { return p.Body == "" && onlySIG(p, "instrumentation", change.Inferred) },
	sample.Unreleased: func(p record) bool { return p.Unreleased },

	sample.Conventional: func(p record) bool {
		return noteFrom(p, change.InChangelog) && slices.Equal(p.Areas, []string{"agent"}) && len(p.CoAuthors) == 1 &&
			p.AuthorSource == change.AuthorFromHistory && shippedIn(p, "v1.4.0")
	},
	sample.Rename: func(p record) bool { return len(p.Renames) == 1 },
	sample.FollowUp: func(p record) bool {
		return p.KindSource == change.KindFromTitle && p.Stats != nil && p.Stats.Removed == 1
	},
	sample.InComponent: func(p record) bool {
		return p.BodySource == change.InCommits && len(p.Fixes) == 1 &&
			slices.Equal(p.ComponentReleases, []string{"client/v0.1.0"})
	},
	sample.Bump: func(p record) bool { return p.Bot && len(p.Dependencies) == 1 && p.Dependencies[0].To == "v0.33.0" },
	sample.Undeclared: func(p record) bool {
		return linked(p, change.BackportedBy, sample.UndeclaredBackport, change.SamePatch)
	},
	sample.Breaking: func(p record) bool { return p.Breaking },
	sample.Rebased:  func(p record) bool { return p.NumberSource == change.FromPullRef && len(p.Commits) == 2 },
	sample.PartialBackport: func(p record) bool {
		return len(p.Links) == 1 && p.Links[0].Number == sample.PartlyPicked && p.Links[0].Partial
	},
	sample.NoLogin: func(p record) bool { return p.AuthorKey() == "Demo Vole" },
	sample.Lost: func(p record) bool {
		return !p.Reverted && shippedIn(p, "v1.3.2", "v1.4.0") && p.ShippedIn[0].RemovedIn == "v1.3.3"
	},
	sample.LostRevert:       func(p record) bool { return linked(p, change.Reverts, sample.LostBackport, change.Stated) },
	sample.FromOrganisation: func(p record) bool { return p.Author == "demo-kiwi" && noteFrom(p, change.InCommits) },
	sample.PatchNote:        func(p record) bool { return noteFrom(p, change.InChangelog) && shippedIn(p, "v1.4.1") },
}

func TestNotableNumbersAreWhatTheySay(t *testing.T) {
	app := apptest.Start(t)
	app.IngestSample()
	pulls := map[int]record{}
	var missing []int
	var fixedIn []string
	_, err := app.DB.Feed.Changes(t.Context(), change.Position{}, func(event change.Event, _ int) error {
		p := *event.Record
		if p.Number != 0 {
			pulls[p.Number] = p
		}
		if len(p.MissingFrom) > 0 {
			missing = append(missing, p.Number)
		}
		if slices.Contains(p.Advisories, sample.Advisory) {
			fixedIn = append(fixedIn, p.FirstRelease)
		}
		return nil
	})
	if err != nil || len(pulls) != sample.Pulls || !slices.Equal(missing, []int{sample.MissingBackport}) {
		t.Fatalf("%d pull requests, of which %v lack a backport; %v", len(pulls), missing, err)
	}
	if slices.Sort(fixedIn); !slices.Equal(fixedIn, []string{"v1.2.6", "v1.3.2", "v1.4.0"}) {
		t.Errorf("%s is fixed in %v", sample.Advisory, fixedIn)
	}
	for number, holds := range notable {
		if !holds(pulls[number]) {
			t.Errorf("#%d is not as its constant says: %+v", number, pulls[number].Summary)
		}
	}
}
