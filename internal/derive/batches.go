package derive

import (
	"cmp"
	"slices"

	"github.com/mergedex/mergedex/internal/change"
)

// gatherBatches lists the batches oldest first, and tells each member of every batch that lists it.
// A step gives none unless it has some itself.
func (d *Draft) gatherBatches(all *index) []change.MergedBatch {
	batched := slices.DeleteFunc(slices.Clone(all.records), func(r *record) bool { return len(r.Batch) == 0 })
	slices.SortFunc(batched, compareAge)
	var batches []change.MergedBatch
	seen := map[string]bool{}
	for _, r := range slices.Backward(batched) {
		if id := r.Batch.ID(); !seen[id] {
			seen[id] = true
			batches = append(batches, change.MergedBatch{Members: r.Batch, MergedAt: r.MergedAt})
		}
	}
	for _, batch := range batches {
		for _, number := range union(nil, batch.Members...) {
			switch member := all.byNumber[number]; {
			case member == nil:
			case len(member.Batch) == 0:
				member.Batch = batch.Members
			case !slices.Equal(member.Batch, batch.Members):
				member.OtherBatches = append(member.OtherBatches, batch.Members)
			}
		}
	}
	if d.step != nil && len(batches) > 0 {
		for _, stored := range d.step.stored.Batches {
			if !seen[stored.Members.ID()] {
				batches = append(batches, stored)
			}
		}
	}
	slices.SortFunc(batches, func(a, b change.MergedBatch) int {
		return cmp.Or(a.MergedAt.Compare(b.MergedAt), cmp.Compare(slices.Max(a.Members), slices.Max(b.Members)),
			slices.Compare(a.Members, b.Members))
	})
	return batches
}
