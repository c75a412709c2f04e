package notes

import (
	"slices"
	"strings"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/derive/lineage"
)

// arrival is an original pull request as one merge of the range brought it.
type arrival struct {
	original, carrier *change.Summary
	undoes, restores  bool // It reverts an earlier change of the range, or an earlier revert.
	undone            bool
}

// onlyUndoes is false for a change in its own right that takes an earlier one out along the way.
func (c *arrival) onlyUndoes() bool {
	return c.undoes && (strings.Contains(strings.ToLower(c.original.Title), "revert") || c.restores && c.original.Note == nil)
}

type catalog map[int]*change.Summary

// changes lists each original once, oldest first. A revert of something in the range is no change of its own.
func changes(in Input) (kept, reverted []Entry) {
	known := catalog{}
	for _, pulls := range [][]change.Summary{in.Originals, in.Merged} {
		for i := range pulls {
			known[pulls[i].Number] = &pulls[i]
		}
	}
	var all []*arrival
	for i := range slices.Backward(in.Merged) {
		for _, original := range known.originals(&in.Merged[i]) {
			all = append(all, &arrival{original: original, carrier: &in.Merged[i]})
		}
	}
	applyReverts(all)

	var order []int
	byOriginal := map[int][]*arrival{}
	for _, c := range all {
		number := c.original.Number
		if _, had := in.AlreadyHad[number]; had || c.onlyUndoes() {
			continue
		}
		if byOriginal[number] == nil {
			order = append(order, number)
		}
		byOriginal[number] = append(byOriginal[number], c)
	}
	for _, number := range order {
		arrivals := byOriginal[number]
		if slices.ContainsFunc(arrivals, func(c *arrival) bool { return !c.undone }) {
			kept = append(kept, newEntry(arrivals, known))
		} else {
			reverted = append(reverted, newEntry(arrivals, known))
		}
	}
	return kept, reverted
}

// originals follows picks of picks to their ends. A pick of nothing that is on record stands for itself.
func (known catalog) originals(pull *change.Summary) []*change.Summary {
	picked := func(pick *change.Summary) []*change.Summary {
		var sources []*change.Summary
		for _, number := range pick.CherryPickOf {
			if source := known[number]; source != nil {
				sources = append(sources, source)
			}
		}
		return sources
	}
	ends := slices.DeleteFunc(lineage.Reach(pull, picked), func(source *change.Summary) bool { return len(picked(source)) > 0 })
	if len(ends) == 0 {
		return []*change.Summary{pull}
	}
	slices.SortStableFunc(ends, func(a, b *change.Summary) int { return a.MergedAt.Compare(b.MergedAt) })
	return ends
}

// applyReverts goes from the newest back, so that a revert is known to be undone itself before it is applied.
func applyReverts(all []*arrival) {
	for i, revert := range slices.Backward(all) {
		targets := revert.original.Reverts
		if len(targets) == 0 {
			continue
		}
		for _, earlier := range all[:i] {
			if slices.Contains(targets, earlier.original.Number) || slices.Contains(targets, earlier.carrier.Number) {
				revert.undoes, revert.restores = true, revert.restores || len(earlier.original.Reverts) > 0
				earlier.undone = earlier.undone || !revert.undone
			}
		}
	}
}

func newEntry(arrivals []*arrival, known catalog) Entry {
	original := arrivals[0].original
	entry := Entry{Pull: *original}
	note := original.Note
	for _, one := range arrivals {
		carrier := one.carrier
		if carrier == original {
			continue
		}
		entry.Via = append(entry.Via, carrier.Number)
		entry.Carriers = append(entry.Carriers, carrier.Name())
		// A backport's own note is written for its branch, but cannot be split among several originals.
		if own := carrier.Note; own != nil && own.InheritedFrom == 0 {
			sources := known.originals(carrier)
			noted := slices.ContainsFunc(sources, func(source *change.Summary) bool { return source.Note != nil })
			if len(sources) == 1 || !noted && sources[0] == original {
				note = own
			}
		}
	}
	if note == nil {
		entry.Text, entry.FromTitle = escape(original.Title), true
	} else {
		entry.Text, entry.ActionRequired = note.Text, note.ActionRequired
	}
	return entry
}
