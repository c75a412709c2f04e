package index

import (
	"context"
	"slices"
	"sort"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/search/query"
)

// Request asks for part of the answer to a query.
type Request struct {
	Query query.And
	// Listed answers the qualifiers that the index cannot, range: and commit:, by their query.Term.
	Listed map[string][]change.ID
	Strict bool
	Limit  int  // Negative for all.
	Skip   int  // In order of relevance: how many to pass over.
	After  *Key // In date order: where the last page ended.
	Facets []Facet
}

// Facet asks for the values of a column to be counted.
type Facet struct {
	Column Column
	Ignore int // A qualifier to count without, as its place in the query; or -1.
}

// Result is part of the answer to a query.
type Result struct {
	Total, Exact int
	IDs          []change.ID
	More         bool
	Last         Key               // Of the last of IDs.
	Named        []change.ID       // The records that the query names by number, hash or link.
	Counts       [][]Count         // For each facet, in no order.
	Respellings  map[string]string // From words as typed to the words that were found.
	Marker       *Marker
}

// Search answers from one snapshot, so totals, facets and results agree.
func (x *Index) Search(ctx context.Context, request Request) (result Result, err error) {
	err = x.read(func(s *snapshot) error {
		e := newEvaluation(ctx, s, x.vocabulary, &request)
		result = e.answer()
		e.stopped()
		return e.err
	})
	return result, err
}

// Values counts a column's values over all records, in no order.
func (x *Index) Values(column Column) (counts []Count, err error) {
	err = x.read(func(s *snapshot) error {
		counts = s.columns[column].count(s.all, s.all)
		return nil
	})
	return counts, err
}

func (e *evaluation) answer() Result {
	e.match()
	unfiltered := e.widen()
	found := e.filtered(unfiltered, -1)
	result := Result{Total: found.count(), Exact: found.overlap(e.exact)}
	for _, facet := range e.request.Facets {
		among := found
		if facet.Ignore >= 0 {
			among = e.filtered(unfiltered, facet.Ignore)
		}
		result.Counts = append(result.Counts, e.columns[facet.Column].count(among, e.all))
	}
	for d := range e.named.docs() {
		if found.has(d) {
			result.Named = append(result.Named, e.records[d].id)
		}
	}
	limit := e.request.Limit
	if limit < 0 {
		limit = result.Total
	}
	var page []doc
	if order := e.request.Query.Order(); order == query.ByRelevance {
		skip := min(e.request.Skip, result.Total)
		page = e.byRelevance(found, skip+limit+1)
		page = page[min(skip, len(page)):]
	} else {
		page = e.byDate(found, order == query.OldestFirst, limit+1)
	}
	result.More, result.Marker = len(page) > limit, e.newMarker(page[:min(len(page), change.MaxPageSize)])
	for _, d := range page[:min(len(page), limit)] {
		result.IDs, result.Last = append(result.IDs, e.records[d].id), e.records[d].Key
	}
	if first := slices.IndexFunc(page, func(d doc) bool { return !e.exact.has(d) }); first >= 0 {
		result.Respellings = e.respellings(page[first])
	}
	return result
}

// byDate gives the first count of the records after the cursor. Those with no date are last in both directions.
func (e *evaluation) byDate(found bitset, oldestFirst bool, count int) []doc {
	var page []doc
	size, after := doc(len(e.records)), e.request.After
	// The cursor's own record, if it still exists, is the range from newer to older.
	newer, older := e.dated, doc(0)
	if after != nil {
		newer = doc(sort.Search(int(size), func(d int) bool { return e.records[d].compare(after) >= 0 }))
		older = doc(sort.Search(int(size), func(d int) bool { return e.records[d].compare(after) > 0 }))
	}
	if oldestFirst && (after == nil || after.Merged != undated) {
		for d := newer - 1; d >= 0 && len(page) < count; d-- {
			if found.has(d) {
				page = append(page, d)
			}
		}
		older = e.dated
	}
	for d := older; d < size && len(page) < count; d++ {
		if found.has(d) {
			page = append(page, d)
		}
	}
	return page
}
