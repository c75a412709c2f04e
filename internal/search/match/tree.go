package match

import (
	"slices"
	"strings"

	"github.com/bits-and-blooms/bitset"

	"github.com/mergedex/mergedex/internal/search/query"
)

// matchText keeps the plain words apart from the rest of the text, since widening may drop them.
func (e *evaluation) matchText() {
	e.required, e.Exact = e.All(), e.All()
	for i, c := range e.conceptsOf(e.query) {
		if c != nil {
			e.Concepts = append(e.Concepts, c)
		}
		switch node := e.query[i].(type) {
		case query.Filter:
		case query.Word:
			if c != nil && query.IsAdvisory(string(node)) {
				e.required.InPlaceIntersection(c.Set)
			} else if c != nil {
				e.words = append(e.words, c)
			}
		case query.Phrase:
			if c != nil {
				e.required.InPlaceIntersection(c.Set)
			}
		default:
			if set := e.group(node, false); set != nil {
				e.required.InPlaceIntersection(set)
			}
		}
	}
	markFillers(e.words)
	for _, c := range e.words {
		if !c.Filler {
			e.Exact.InPlaceIntersection(c.Set)
		}
	}
	e.Exact.InPlaceIntersection(e.required)
}

// group gives nil for a node that holds only punctuation, which neither adds nor excludes.
func (e *evaluation) group(node query.Node, excluded bool) Set {
	var found Set
	combine := func(set Set, with func(Set, Set)) {
		switch {
		case set == nil:
		case found == nil:
			found = set.Clone()
		default:
			with(found, set)
		}
	}
	switch node := node.(type) {
	case query.Filter:
		return e.filter(node, excluded)
	case query.Not:
		if set := e.group(node.Node, !excluded); set != nil {
			return e.All().Difference(set)
		}
	case query.Or:
		for _, child := range node {
			combine(e.group(child, excluded), (*bitset.BitSet).InPlaceUnion)
		}
	case query.And:
		for i, c := range e.conceptsOf(node) {
			switch node[i].(type) {
			case query.Word, query.Phrase:
				if c == nil {
					continue
				}
				combine(c.Set, (*bitset.BitSet).InPlaceIntersection)
				if !excluded {
					e.Concepts = append(e.Concepts, c)
				}
			default:
				combine(e.group(node[i], excluded), (*bitset.BitSet).InPlaceIntersection)
			}
		}
	default:
		return e.group(query.And{node}, excluded)
	}
	return found
}

// fillers say nothing of what a change is about. "not" and "no" do, and are not among them.
var fillers = strings.Fields(`a an and are as at be been being but by can could did do does for from had has have how i
	if in into is it its my of on or our should so than that the their them then there these they this those to was we
	were what when where which while who why will with would you`)

// markFillers makes words such as "the" optional, unless there are no others.
func markFillers(concepts []*Concept) {
	isFiller := func(c *Concept) bool {
		return len(c.words) == 1 && !c.star && slices.Contains(fillers, c.words[0].Word)
	}
	if slices.ContainsFunc(concepts, func(c *Concept) bool { return !isFiller(c) }) {
		for _, c := range concepts {
			c.Filler = isFiller(c)
		}
	}
}

// sameMessage finds the records with all of a pasted message but the names in quotes that no record has.
func (e *evaluation) sameMessage() Set {
	isReadersOwn := func(c *Concept) bool { return c.quoted && c.records == 0 }
	if !slices.ContainsFunc(e.words, isReadersOwn) {
		return e.nothing
	}
	found := e.required.Clone()
	for _, c := range e.words {
		if !c.Filler && !isReadersOwn(c) {
			found.InPlaceIntersection(c.InMessage)
		}
	}
	return found
}

// changeVerbs start a query that says what a change did, as a title would, rather than what went wrong.
var changeVerbs = strings.Fields(`add allow bump change deprecate disable document drop enable expose implement
	improve introduce let make move raise refactor remove rename replace stop support test update upgrade use`)

// NamesAChange reports a query that describes a change rather than a symptom.
func (m *Matches) NamesAChange() bool {
	return len(m.words) > 0 && !m.words[0].isCompound() && slices.Contains(changeVerbs, m.words[0].words[0].Word)
}
