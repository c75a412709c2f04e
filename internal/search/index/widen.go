package index

import (
	"slices"
	"unicode/utf8"

	"github.com/mergedex/mergedex/internal/search/analysis"
	"github.com/mergedex/mergedex/internal/search/query"
)

// enough reports whether a search that finds these records needs no widening. Qualifiers count only when they
// leave nothing: otherwise a click on a facet could widen the search, and show more than the facet promised.
func (e *evaluation) enough(found bitset, wanted int) bool {
	return found.count() >= wanted && e.filtered(found, -1).count() > 0
}

// widen respells the words and, if that is not enough, asks for fewer of them. Its answer includes the exact matches.
func (e *evaluation) widen() bitset {
	// The more words there are, the likelier it is that the record in mind lacks one.
	wanted := min(max(1, enoughPerWord*(len(e.loose)-2)), enoughResults)
	spelt := max(wanted, enoughSpelt)
	if len(e.loose) == 1 {
		if spelt = enoughResults; len(e.loose[0].words) > 1 || e.loose[0].words[0].parts != nil {
			spelt = 1 // An identifier that was found needs no help.
		}
	}
	if e.request.Query.Order() != query.ByRelevance {
		wanted, spelt = 1, 1 // Exact matches could not be kept first.
	}
	if len(e.loose) == 0 || e.request.Strict || e.named.count() > 0 || e.enough(e.exact, spelt) {
		return e.exact
	}
	if target, ok := e.request.Query.Target(); ok && target.Repo != "" {
		return e.exact // The pieces of a link say nothing.
	}
	company := e.firm.clone()
	for _, c := range e.loose {
		if !c.filler && c.size > rareWord {
			company.and(c.set)
		}
	}
	respelt := e.firm.clone()
	for _, c := range e.loose {
		if !c.filler {
			e.respell(c, company)
			respelt.and(c.set)
		}
	}
	if e.enough(respelt, wanted) {
		return respelt
	}
	return respelt.or(e.mostOfTheWords())
}

// mostOfTheWords finds the records that have a good share of the query, rare words counting for more.
func (e *evaluation) mostOfTheWords() bitset {
	covered, giveBack := e.borrow()
	defer giveBack()
	var total float32
	for i, c := range e.loose {
		if !c.filler && !e.stopped() {
			total += e.cover(i, covered)
		}
	}
	found := e.none()
	// The second round is for qualifiers that exclude all of the best.
	for _, among := range []bitset{e.firm, e.filtered(e.firm, -1)} {
		var best float32
		for d, has := range covered {
			if has > best && among.has(doc(d)) {
				best = has
			}
		}
		least := min(shareOfQuery*total, shareOfBest*best)
		for d, has := range covered {
			if has >= least && least > 0 {
				found.add(doc(d))
			}
		}
		found.and(e.firm)
		if e.filtered(found, -1).count() > 0 {
			break
		}
	}
	return found
}

// cover credits each record with as much of a loose concept as it has, and returns the most that there is to have.
func (e *evaluation) cover(at int, covered []float32) float32 {
	c := e.loose[at]
	worth := c.weight()
	if parts := e.piecesOf(c); parts != nil {
		var sum float32
		for _, part := range parts {
			sum += part.weight()
		}
		if c.size == 0 {
			worth = min(worth, sum)
		}
		// Together the pieces are worth less than the whole.
		for _, part := range parts {
			c.pieces = append(c.pieces, piece{part, piecesWorth * part.weight() * min(1, worth/sum)})
		}
	} else if related := e.relatedTo(at); related != nil {
		c.pieces = []piece{{related, relatedWorth * min(worth, related.weight())}}
	} else if c.size == 0 {
		return 0
	}
	for d := range c.set.docs() {
		covered[d] += worth
	}
	for _, piece := range c.pieces {
		for d := range piece.set.clone().without(c.set).docs() {
			covered[d] += piece.worth
		}
	}
	return worth
}

// relatedTo finds what means nearly the same as a loose concept, alone or with its neighbours, as in "turn off".
func (e *evaluation) relatedTo(at int) *concept {
	var forms []form
	for first := max(0, at-maxPieces+1); first <= at; first++ {
		var terms []analysis.Term
		for last := first; last < min(len(e.loose), first+maxPieces); last++ {
			if terms = append(terms, termsOfWords(e.loose[last].words)...); last < at {
				continue
			}
			for _, other := range e.vocabulary.Related(analysis.Join(terms)) {
				forms = append(forms, form{single(spell(other, anyForm)...), 1})
			}
		}
	}
	if forms == nil {
		return nil
	}
	return e.newConcept(e.loose[at].words, forms)
}

// maxConceptPieces bounds the work for a pasted line with no spaces.
const maxConceptPieces = 12

// piecesOf breaks up a path, a flag or an identifier. Text with no spaces between its words is taken in pairs.
func (e *evaluation) piecesOf(c *concept) []*concept {
	var groups [][]word
	for i, w := range c.words {
		switch {
		case isIdeograph(w) && i+1 < len(c.words) && isIdeograph(c.words[i+1]):
			groups = append(groups, c.words[i:i+2])
		case isIdeograph(w) && i > 0 && isIdeograph(c.words[i-1]):
		case len(c.words) > 1 && (w.parts == nil || e.frequency(termKey{stemsName, w.Stem}) > 0):
			groups = append(groups, c.words[i:i+1])
		default:
			for _, part := range w.parts {
				groups = append(groups, []word{{Term: part}})
			}
		}
	}
	// The pieces of a version or an address match by chance.
	if len(groups) < 2 || !slices.ContainsFunc(c.words, func(w word) bool { return !isNumber(w.Word) }) {
		return nil
	}
	var pieces []*concept
	for _, group := range groups[:min(len(groups), maxConceptPieces)] {
		if e.stopped() {
			break
		}
		if piece := e.newConcept(group, e.formsOf(group, false)); piece.size > 0 {
			pieces = append(pieces, piece)
		}
	}
	return pieces
}

func isIdeograph(w word) bool {
	first, _ := utf8.DecodeRuneInString(w.Word)
	return analysis.IsIdeographic(first)
}
