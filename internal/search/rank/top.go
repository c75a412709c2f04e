package rank

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/mergedex/mergedex/internal/search/index"
	"github.com/mergedex/mergedex/internal/search/match"
)

// ordering puts the highest value first. Equal ones go by Key, reversed if direction is negative.
type ordering struct {
	value     func(index.Doc) int64
	ceiling   func(block int) int64 // No record of the block has a higher value.
	direction int
}

// top gives the first count of some records. A heap of plain numbers finds the lowest value that makes the cut,
// so only the few records that reach it are sorted, and blocks that cannot are passed over.
func top(s *index.Snapshot, among match.Set, count int, order ordering) []index.Doc {
	type entry struct {
		doc   index.Doc
		value int64
	}
	count = min(count, int(among.Count()))
	if count == 0 {
		return nil
	}
	var entries []entry
	highest := make(minHeap, 0, count)
	mayEnter := func(value int64) bool { return len(highest) < count || value >= highest[0] }
	// Records mostly arrive in date order one way or the other. Starting at the better end keeps the heap still.
	blocks := slices.All(among.Words())
	first, _ := among.NextSet(0)
	last, _ := among.PreviousSet(among.Len() - 1)
	if order.value(first) < order.value(last) {
		blocks = slices.Backward(among.Words())
	}
	for block, members := range blocks {
		if members == 0 || !mayEnter(order.ceiling(block)) {
			continue
		}
		for ; members != 0; members &= members - 1 {
			d := index.Doc(block*index.BlockSize + bits.TrailingZeros64(members))
			if value := order.value(d); mayEnter(value) {
				highest.offer(value)
				entries = append(entries, entry{d, value})
			}
		}
	}
	entries = slices.DeleteFunc(entries, func(e entry) bool { return e.value < highest[0] })
	slices.SortFunc(entries, func(a, b entry) int {
		if a.value != b.value {
			return cmp.Compare(b.value, a.value)
		}
		byKey := s.Record(a.doc).Compare(&s.Record(b.doc).Key)
		if s.Merged(a.doc) == index.Undated {
			return byKey
		}
		return order.direction * byKey
	})
	docs := make([]index.Doc, count)
	for i := range docs {
		docs[i] = entries[i].doc
	}
	return docs
}

// minHeap keeps the highest values offered, as many as its capacity, with the lowest of them first.
type minHeap []int64

func (h *minHeap) offer(value int64) {
	if len(*h) < cap(*h) {
		*h = append(*h, value)
		if len(*h) == cap(*h) {
			slices.Sort(*h) // A sorted list is a heap.
		}
		return
	}
	heap, at := *h, 0
	for child := 1; child < len(heap); child = 2*at + 1 {
		if child+1 < len(heap) && heap[child+1] < heap[child] {
			child++
		}
		if heap[child] >= value {
			break
		}
		heap[at], at = heap[child], child
	}
	heap[at] = value
}
