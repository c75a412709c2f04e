package index

import (
	"context"
	"slices"
	"strings"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/search/analysis"
	"github.com/mergedex/mergedex/internal/search/query"
)

// evaluation is one search on one snapshot.
type evaluation struct {
	*lexicon
	ctx        context.Context
	request    *Request
	vocabulary *analysis.Vocabulary
	fields     counts // A mask of those that in: allows.
	expansions map[string]*expansion
	expanded   int // Terms that stars have stood for.
	scanned    int // Tokens read since the context was last checked.
	respelt    int // Words whose neighbours have been sought.

	wanted  []*concept // What the query asks for rather than excludes, in its order.
	loose   []*concept // Of those, the plain words that widening may respell or drop.
	filters []bitset   // For each node of the query that is a qualifier, its records.
	firm    bitset     // The records that meet the phrases, exclusions and ORs.
	exact   bitset     // The records that meet all but the qualifiers, as typed.
	named   bitset     // The records that the query names by number, hash or link.
}

func newEvaluation(ctx context.Context, s *snapshot, vocabulary *analysis.Vocabulary, request *Request) *evaluation {
	e := &evaluation{lexicon: newLexicon(s), ctx: ctx, request: request, vocabulary: vocabulary, expansions: map[string]*expansion{}}
	searched := map[string]field{"title": titleField, "note": noteField, "body": bodyField, "commits": commitsField}
	for _, name := range request.Query.Values("in") {
		e.fields |= searched[strings.ToLower(name)].mask()
	}
	if e.fields == 0 {
		e.fields = allFields
	}
	return e
}

// stopped reports whether further work is pointless. The answer is then never used.
func (e *evaluation) stopped() bool {
	if e.err == nil {
		e.err = e.ctx.Err()
	}
	return e.err != nil
}

// match keeps the parts of the query apart, since facets leave out a qualifier and widening drops words.
func (e *evaluation) match() {
	nodes := e.request.Query
	e.filters, e.firm, e.exact = make([]bitset, len(nodes)), e.all.clone(), e.all.clone()
	for i, c := range e.conceptsOf(nodes) {
		if c != nil {
			e.wanted = append(e.wanted, c)
		}
		switch node := nodes[i].(type) {
		case query.Filter:
			e.filters[i] = e.filter(node)
		case query.Word:
			if c != nil {
				e.loose = append(e.loose, c)
			}
		case query.Phrase:
			if c != nil {
				e.firm.and(c.set)
			}
		default:
			if set := e.group(node, false); set != nil {
				e.firm.and(set)
			}
		}
	}
	markFillers(e.loose)
	for _, c := range e.loose {
		if !c.filler {
			e.exact.and(c.set)
		}
	}
	e.named = e.namedRecords()
	e.exact.and(e.firm).or(e.named)
}

// group gives nil for a node that holds only punctuation, which neither adds nor excludes.
func (e *evaluation) group(node query.Node, excluded bool) bitset {
	var found bitset
	combine := func(set bitset, with func(bitset, bitset) bitset) {
		if found == nil {
			found = set.clone()
		} else if set != nil {
			with(found, set)
		}
	}
	switch node := node.(type) {
	case query.Filter:
		return e.filter(node)
	case query.Not:
		if set := e.group(node.Node, !excluded); set != nil {
			return e.all.clone().without(set)
		}
	case query.Or:
		for _, child := range node {
			combine(e.group(child, excluded), bitset.or)
		}
	case query.And:
		for i, c := range e.conceptsOf(node) {
			switch node[i].(type) {
			case query.Word, query.Phrase:
				if c == nil {
					continue
				}
				if combine(c.set, bitset.and); !excluded {
					e.wanted = append(e.wanted, c)
				}
			default:
				combine(e.group(node[i], excluded), bitset.and)
			}
		}
	default:
		return e.group(query.And{node}, excluded)
	}
	return found
}

// fillers say nothing of what a change is about. "not" and "no" do, and are not among them.
var fillers = strings.Fields(`a an and are as at be been being but by can could did do does for from had has have how i if in
	into is it its of on or our should so than that the their them then there these they this those to was we were what when
	where which while who why will with would you`)

// markFillers makes words such as "the" optional, unless there are no others.
func markFillers(concepts []*concept) {
	isFiller := func(c *concept) bool {
		return len(c.words) == 1 && !c.star && slices.Contains(fillers, c.words[0].Word)
	}
	if slices.ContainsFunc(concepts, func(c *concept) bool { return !isFiller(c) }) {
		for _, c := range concepts {
			c.filler = isFiller(c)
		}
	}
}

func (e *evaluation) namedRecords() bitset {
	target, ok := e.request.Query.Target()
	if !ok {
		return e.nowhere.set
	}
	found := e.setOf(e.request.Listed[query.Term("commit", target.Commit)])
	if target.Repo != "" {
		found.and(e.columns[Repos].equal(strings.ToLower(target.Repo)))
	}
	if target.Number == 0 {
		return found
	}
	for _, repo := range e.columns[Repos].folded {
		if d, exists := e.byID[change.NumberID(repo, target.Number)]; exists && (target.Repo == "" || strings.EqualFold(repo, target.Repo)) {
			found.add(d)
		}
	}
	if target.Issue {
		e.exact.or(e.referring(fixes, target.Ref)).or(e.referring(mentions, target.Ref))
	}
	return found
}

// filtered narrows the set by every qualifier, except the query's node at skip. With none it gives the set itself.
func (e *evaluation) filtered(set bitset, skip int) bitset {
	for i, passing := range e.filters {
		if passing != nil && i != skip {
			set = set.clone().and(passing)
		}
	}
	return set
}
