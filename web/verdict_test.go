package web

import (
	"testing"

	"github.com/mergedex/mergedex/internal/change"
)

func TestVerdictBadgeAndJourneyAgree(t *testing.T) {
	shipped := func(shipments ...change.Shipment) change.Summary {
		return change.Summary{Branch: "master", FirstRelease: "v1.9.0-alpha.1", ShippedIn: shipments}
	}
	with := func(pull change.Summary, change func(*change.Summary)) change.Summary {
		change(&pull)
		return pull
	}
	own, undone := change.Shipment{Version: "v1.9.0"}, change.Shipment{Version: "v1.9.0", Reverted: true}
	for name, c := range map[string]struct {
		pull                    change.Summary
		verdict, badge, journey string
	}{
		"from a dump": {
			change.Summary{},
			"Release unknown. Its history was recorded without version tags that could tell.",
			"merged release unknown", "unknown branch (merged): release unknown.",
		},
		"pre-release only": {
			shipped(),
			"In the pre-release v1.9.0-alpha.1. No recorded stable release has it.",
			"in pre-release v1.9.0-alpha.1", "master (merged): v1.9.0-alpha.1.",
		},
		"reverted in a later release": {
			with(shipped(own), func(p *change.Summary) { p.Reverted = true }),
			"Shipped in v1.9.0. It was later reverted.", "shipped in v1.9.0, since reverted", "master (merged): v1.9.0.",
		},
		"reverted before any stable release": {
			with(shipped(), func(p *change.Summary) { p.Reverted = true }),
			"Merged, then reverted.", "merged reverted", "master (merged): reverted.",
		},
		"restored after its release": {
			with(shipped(undone), func(p *change.Summary) { p.RestoredBy = []int{9} }),
			"Merged and reverted in v1.9.0. It was later restored by #9.",
			"merged reverted, later restored", "master (merged): reverted in v1.9.0.",
		},
		"only a backport shipped": {
			with(shipped(change.Shipment{Version: "v1.8.3", Via: 5}, undone), func(p *change.Summary) {
				p.Backports = []change.Backport{{Number: 4, Branch: "release-1.7"}, {Number: 5, Branch: "release-1.8"}}
			}),
			"Shipped in v1.8.3. Both merged and reverted in v1.9.0.", "shipped in v1.8.3",
			"master (merged): reverted in v1.9.0. release-1.8 (#5): v1.8.3. release-1.7 (#4): backported.",
		},
		"a copy, and a line left out": {
			with(shipped(change.Shipment{Version: "v1.7.1"}, own), func(p *change.Summary) {
				p.Copies, p.MissingFrom = []change.Copy{{Branch: "release-1.7"}}, []string{"1.8"}
			}),
			"Shipped in v1.7.1, v1.9.0. Missing from 1.8, although an older line has it.", "shipped in v1.7.1, v1.9.0",
			"master (merged): v1.9.0. The 1.8 line lacks this change. release-1.7 (copied): v1.7.1.",
		},
	} {
		got := [3]string{VerdictOn(&c.pull).String(), badgeFor(&c.pull, false).String(), describeJourney(journeyOf(&c.pull))}
		if want := [3]string{c.verdict, c.badge, c.journey}; got != want {
			t.Errorf("%s:\n got %q\nwant %q", name, got, want)
		}
	}
}

func TestFixedInLeavesOutRevertedFixes(t *testing.T) {
	reverted := change.Summary{Reverted: true, ShippedIn: []change.Shipment{{Version: "v1.8.0", Reverted: true}}}
	second := change.Summary{ShippedIn: []change.Shipment{{Version: "v1.9.2", Via: 3}, {Version: "v1.10.0"}}}
	backport := change.Summary{ShippedIn: []change.Shipment{{Version: "v1.9.2"}}}
	if got := fixVerdict([]change.Summary{reverted}).String(); got != "The fix was reverted." {
		t.Errorf("one reverted fix: %s", got)
	}
	if got := fixVerdict([]change.Summary{reverted, second, backport}); len(got.Versions) != 2 || got.Versions[0] != "v1.9.2" {
		t.Errorf("a second fix and its backport: %s", got)
	}
}

func TestCitationCannotBecomeMarkup(t *testing.T) {
	pull := change.Summary{Repo: "acme/rocket", Number: 7, Title: "Use a[0](x) and\n<b>*p*</b>"}
	const want = `[Use a\[0\](x) and \<b\>\*p\*\</b\> (acme/rocket#7)](https://example.org/acme/rocket/pull/7)`
	if got := citation("https://example.org", &pull); got != want {
		t.Errorf("got %s", got)
	}
}
