// Package match finds the records that meet a query, as set algebra on a snapshot of the index.
//
// Each word or phrase becomes a Concept: the records that have it in any of its forms. Qualifiers become sets
// too, and are kept apart so that a facet can leave one out.
// When too few records have every concept, the search is widened.
package match

import (
	"context"
	"slices"
	"strings"

	"github.com/bits-and-blooms/bitset"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/search/analysis"
	"github.com/mergedex/mergedex/internal/search/index"
	"github.com/mergedex/mergedex/internal/search/query"
)

// Set is a set of a snapshot's records.
type Set = *bitset.BitSet

// Request is a query with what it takes to answer it.
type Request struct {
	Query      query.And
	Vocabulary *analysis.Vocabulary
	// Listed answers the qualifiers that the index cannot, such as range:, by their query.Term.
	Listed map[string][]change.ID
	Strict bool // Never widen.
	// EveryRepo makes Without exact for a repo: qualifier too. Otherwise the texts of other repositories are not read.
	EveryRepo bool
}

// Matches is the records that meet a query, and what ranking and excerpts need to know of how they do.
type Matches struct {
	*index.Snapshot
	Found    Set
	Exact    Set // Those that match as typed, whatever the qualifiers say.
	Named    Set // Those that the query names by number, hash or link.
	Searched Set // Those of the repositories searched.

	Fields    index.Counts // A mask of those that in: allows.
	Concepts  []*Concept   // What the query asks for rather than excludes, in its order.
	DiffTexts []DiffText   // Likewise, for diff:, added: and removed:.
	Echoes    []Echo
	Removals  []Removal
	Coverage  float32 // If words were dropped: the share of their weight that the best record has.

	// For a lone identifier, flag or version:
	Introducers Set // The change that first brought it into each repository's code.
	Literal     Set // The records that have it with its punctuation.

	// For a pasted message: the records with all of it but the reader's own names.
	SameMessage Set

	query      query.And
	words      []*Concept // The plain words, which widening may respell or drop.
	unfiltered Set        // Found, before the qualifiers.
	filters    []Set      // For each node of the query that is a qualifier, its records.
}

// evaluation is one search on one snapshot. Its first error sticks, and the answer is then never used.
type evaluation struct {
	*Matches
	ctx     context.Context
	request *Request
	err     error

	nothing  Set  // Shared.
	read     Set  // The records whose texts may be read.
	required Set  // The records that meet the phrases, exclusions and ORs, which widening never drops.
	lone     bool // The query has just one word or phrase.

	postings      map[index.Code]*index.Postings
	expansions    map[string]*expansion
	abbreviations map[[2]index.Code]*index.Postings
	expanded      int // Words that stars have stood for.
	scanned       int // Tokens read since the context was last checked.
	respelt       int // Words whose neighbours have been sought.
}

// Find answers a query.
func Find(ctx context.Context, snapshot *index.Snapshot, request Request) (*Matches, error) {
	m := &Matches{Snapshot: snapshot, query: request.Query, Fields: fieldsOf(request.Query)}
	e := &evaluation{
		Matches: m, nothing: snapshot.None(), ctx: ctx, request: &request, lone: countTexts(request.Query) == 1,
		postings: map[index.Code]*index.Postings{}, expansions: map[string]*expansion{},
		abbreviations: map[[2]index.Code]*index.Postings{},
	}
	e.matchQualifiers()
	e.matchText()
	e.findEchoes()
	e.findRemovals()
	e.findNamed()
	m.unfiltered = e.widen()
	m.Found = m.Without(-1)
	if request.Query.Order() == query.ByRelevance {
		m.Introducers, m.Literal, m.SameMessage = e.introducers(), e.literal(), e.sameMessage()
	}
	e.stopped()
	return m, e.err
}

var searchedFields = map[string]index.Counts{
	"title": index.Title.Mask(), "note": index.Note.Mask(), "body": index.Body.Mask(),
	"commits": index.Commits.Mask(), "code": index.InCode,
}

func fieldsOf(q query.And) (fields index.Counts) {
	for _, name := range q.Values("in") {
		fields |= searchedFields[strings.ToLower(name)]
	}
	if fields == 0 {
		return index.Anywhere
	}
	return fields
}

func countTexts(q query.And) (texts int) {
	query.Walk(q, func(leaf query.Node, _ bool) {
		if _, isFilter := leaf.(query.Filter); !isFilter {
			texts++
		}
	})
	return texts
}

// stopped reports whether further work is pointless.
func (e *evaluation) stopped() bool {
	if e.err == nil {
		e.err = e.ctx.Err()
	}
	return e.err != nil
}

func (e *evaluation) matchQualifiers() {
	e.filters = make([]Set, len(e.query))
	match := func(repos bool) {
		for i, node := range e.query {
			if filter, ok := node.(query.Filter); ok && (filter.Name == "repo") == repos {
				e.filters[i] = e.filter(filter, false)
			}
		}
	}
	match(true)
	e.Searched = e.qualified(e.All())
	e.read = e.Searched
	if e.request.EveryRepo {
		e.read = e.All()
	}
	match(false)
}

// Without gives what would be found without one qualifier, named by its place in the query.
func (m *Matches) Without(skip int) Set {
	if m.query.Values("fold") == nil {
		return m.narrowed(m.unfiltered, func(i int) bool { return i != skip })
	}
	isPeriod := func(i int) bool {
		filter, ok := m.query[i].(query.Filter)
		return ok && filter.Name == "merged"
	}
	// Folding comes before the period, so that the months add up to the total.
	found := m.narrowed(m.unfiltered, func(i int) bool { return i != skip && !isPeriod(i) })
	m.foldBackports(found)
	return m.narrowed(found, func(i int) bool { return i != skip && isPeriod(i) })
}

// narrowed gives the part of a set that meets the chosen qualifiers.
func (m *Matches) narrowed(set Set, chosen func(node int) bool) Set {
	set = set.Clone()
	for i, passing := range m.filters {
		if passing != nil && chosen(i) {
			set.InPlaceIntersection(passing)
		}
	}
	return set
}

func (m *Matches) qualified(set Set) Set { return m.narrowed(set, func(int) bool { return true }) }

// foldBackports removes each backport whose original is in the set.
func (m *Matches) foldBackports(set Set) {
	before := set.Clone()
	for d := range m.Backports(before).EachSet() {
		if slices.ContainsFunc(slices.Collect(m.Originals(d)), before.Test) {
			set.Clear(d)
		}
	}
}

// Backports gives the backports of a set.
func (m *Matches) Backports(among Set) Set {
	backports := m.With(index.States, "backport")
	backports.InPlaceIntersection(among)
	return backports
}
