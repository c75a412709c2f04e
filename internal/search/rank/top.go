package rank

import (
	"cmp"
	"slices"

	"github.com/mergedex/mergedex/internal/search/index"
	"github.com/mergedex/mergedex/internal/search/match"
)

// top gives the count records with the highest values, in order.
// Equal ones go by Key, reversed if direction is negative.
//
// A heap of plain numbers finds the lowest value that makes the cut, so only the few records that reach it are sorted.
func top(s *index.Snapshot, among match.Set, count, direction int, value func(index.Doc) int64) []index.Doc {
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
	consider := func(d index.Doc) {
		if v := value(d); len(highest) < count || v >= highest[0] {
			highest.offer(v)
			entries = append(entries, entry{d, v})
		}
	}
	// Records mostly arrive in date order one way or the other. Starting at the better end keeps the heap still.
	first, _ := among.NextSet(0)
	last, _ := among.PreviousSet(among.Len() - 1)
	if value(first) >= value(last) {
		for d := range among.EachSet() {
			consider(d)
		}
	} else {
		for d := last; d > first; d, _ = among.PreviousSet(d - 1) {
			consider(d)
		}
		consider(first)
	}
	entries = slices.DeleteFunc(entries, func(e entry) bool { return e.value < highest[0] })
	slices.SortFunc(entries, func(a, b entry) int {
		if a.value != b.value {
			return cmp.Compare(b.value, a.value)
		}
		order := s.Record(a.doc).Compare(&s.Record(b.doc).Key)
		if s.Merged(a.doc) == index.Undated {
			return order
		}
		return direction * order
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
