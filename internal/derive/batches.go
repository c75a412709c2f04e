package derive

import (
	"slices"

	"github.com/mergedex/mergedex/internal/change"
)

// gatherBatches lists the batches oldest first, and tells each member of every batch that lists it.
func gatherBatches(records []*record, byNumber map[int]*record) []change.MergedBatch {
	batched := slices.DeleteFunc(slices.Clone(records), func(r *record) bool { return len(r.Batch) == 0 })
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
			switch member := byNumber[number]; {
			case member == nil:
			case len(member.Batch) == 0:
				member.Batch = batch.Members
			case !slices.Equal(member.Batch, batch.Members):
				member.OtherBatches = append(member.OtherBatches, batch.Members)
			}
		}
	}
	slices.Reverse(batches)
	return batches
}
