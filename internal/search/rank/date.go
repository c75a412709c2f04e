package rank

import (
	"github.com/mergedex/mergedex/internal/search/index"
	"github.com/mergedex/mergedex/internal/search/match"
)

// Place is a point in date order. It stays true while records come and go.
type Place struct {
	index.Key
	Near bool `json:"w,omitzero"` // Among the matches that widening found, which follow the exact ones.
}

// PlaceOf gives a record's place.
func PlaceOf(m *match.Matches, d index.Doc) Place { return Place{m.Record(d).Key, !m.Exact.Test(d)} }

// ByDate gives the first count of the records after a place, which may be nil, and how many come before them.
// Those with no date are last in both directions.
func ByDate(m *match.Matches, oldestFirst bool, after *Place, count int) (docs []index.Doc, before int) {
	direction := 1
	if oldestFirst {
		direction = -1
	}
	value := func(merged int64) int64 {
		if merged == index.Undated {
			return merged
		}
		return int64(direction) * merged
	}
	order := ordering{direction: direction, value: func(d index.Doc) int64 { return value(m.Merged(d)) }}
	order.ceiling = func(block int) int64 {
		period := m.Period(block)
		if oldestFirst {
			return -max(period.Oldest, index.Undated+1)
		}
		return period.Newest
	}
	follows := func(d index.Doc) bool {
		switch merged := m.Merged(d); {
		case merged != after.Merged:
			return value(merged) < value(after.Merged)
		case merged == index.Undated:
			return m.Record(d).Compare(&after.Key) > 0
		}
		return direction*m.Record(d).Compare(&after.Key) > 0
	}
	for i, tier := range []match.Set{m.Found.Intersection(m.Exact), m.Found.Difference(m.Exact)} {
		near, size := i == 1, tier.Count()
		switch {
		case after == nil:
		case after.Near == near:
			for d := range tier.Clone().EachSet() {
				tier.SetTo(d, follows(d))
			}
		case after.Near:
			tier.ClearAll()
		}
		before += int(size - tier.Count())
		docs = append(docs, top(m.Snapshot, tier, count-len(docs), order)...)
	}
	return docs, before
}
