package match

import (
	"math"
	"slices"

	"github.com/mergedex/mergedex/internal/search/index"
)

// Spelling is doubted below enoughSpelt records, or enoughResults for one word, since the history has its own slips.
// Words are dropped when there is no record, or fewer than enoughPerWord for each word after the second, up to
// enoughResults. A record then needs shareOfQuery of the words' weight, or shareOfBest of what the best record has.
// While that leaves fewer than enoughNear records, less will do, down to leastShare.
const (
	enoughSpelt   = 3
	enoughPerWord = 3
	enoughResults = 10
	shareOfQuery  = 0.4
	shareOfBest   = 0.55
	leastShare    = 0.25
	enoughNear    = 400
)

// What stands in for a word that a record lacks, as a share of its weight.
const (
	piecesWorth  = 0.9 // All the pieces of a path or an identifier, apart.
	relatedWorth = 0.8 // delete for remove.

)

// enough reports whether a search that finds these records needs no widening. Qualifiers other than repo: count only
// when they leave nothing: otherwise a click on a facet could widen the search, and show more than the facet promised.
func (e *evaluation) enough(found Set, wanted int) bool {
	convincing := found.Intersection(e.Searched)
	if !e.lone && e.Fields != index.InCode && wanted > 1 {
		// Words that are scattered over a diff say little about whether the record in mind is among them.
		for _, c := range e.words {
			if !c.Filler {
				convincing.InPlaceIntersection(c.InMessage)
			}
		}
	}
	return int(convincing.Count()) >= wanted && e.qualified(found).Any()
}

// widen respells the words and, if that is not enough, asks for fewer of them. Its answer includes the exact matches.
func (e *evaluation) widen() Set {
	// The more words there are, the likelier it is that the record in mind lacks one.
	words := len(e.words)
	if words > 1 && slices.ContainsFunc(e.words, (*Concept).isName) {
		words++
	}
	wanted := min(max(1, enoughPerWord*(words-2)), enoughResults)
	spelt := max(wanted, enoughSpelt)
	switch {
	case len(e.words) == 1 && e.words[0].isCompound():
		spelt = 1 // An identifier that was found needs no help.
	case len(e.words) == 1:
		spelt = enoughResults
	}
	target, _ := e.query.Target()
	if len(e.words) == 0 || e.request.Strict || target.Alone || e.qualified(e.Named).Any() || e.enough(e.Exact, spelt) {
		return e.Exact
	}
	respelt := e.respellAll().Union(e.Exact)
	if e.enough(respelt, wanted) {
		return respelt
	}
	found := respelt.Union(e.mostOfTheWords())

	found.InPlaceUnion(e.sameMessage())
	for _, removal := range e.Removals {
		found.InPlaceUnion(removal.Changes)
	}
	for _, echo := range e.Echoes {
		if echo.Words >= minEchoWords {
			found.Set(echo.Doc)
		}
	}
	return found
}

// mostOfTheWords finds the records that have a good share of the query, rare words counting for more.
func (e *evaluation) mostOfTheWords() Set {
	covered := make([]float32, e.Docs())
	var total float32
	for i, c := range e.words {
		if !c.Filler && !e.stopped() {
			total += e.cover(i, covered)
		}
	}
	found := e.None()
	// The second round is for qualifiers that exclude all of the best.
	for _, among := range []Set{e.required.Intersection(e.Searched), e.qualified(e.required)} {
		best, least := coverageNeeded(covered, total, among)
		e.Coverage = max(e.Coverage, best/max(total, 1e-9))
		for d, has := range covered {
			if has >= least && least > 0 {
				found.Set(index.Doc(d))
			}
		}
		found.InPlaceIntersection(e.required)
		if e.qualified(found).Any() {
			break
		}
	}
	return found
}

// coverageNeeded gives the most of the query's weight that one of some records has, and the least that will do.
func coverageNeeded(covered []float32, total float32, among Set) (best, least float32) {
	var fair []float32
	for d, has := range covered {
		if has > 0 && among.Test(index.Doc(d)) {
			best = max(best, has)
			if has >= leastShare*total {
				fair = append(fair, has)
			}
		}
	}
	least = min(shareOfQuery*total, shareOfBest*best)
	lowest := leastShare * total
	if len(fair) > enoughNear {
		slices.Sort(fair)
		lowest = math.Nextafter32(fair[len(fair)-enoughNear-1], total) // Records that tie go out together.
	}
	least = min(least, lowest)
	return best, least
}

// cover credits each record with as much of a plain word as it has, and returns the most that there is to have.
func (e *evaluation) cover(at int, covered []float32) float32 {
	c := e.words[at]
	worth := c.Weight()
	if parts := e.piecesOf(c); parts != nil {
		var sum float32
		for _, part := range parts {
			sum += part.Weight()
		}
		if c.records == 0 {
			worth = min(worth, sum)
		}
		// Together the pieces are worth less than the whole.
		for _, part := range parts {
			c.Pieces = append(c.Pieces, Piece{part, piecesWorth * part.Weight() * min(1, worth/sum)})
		}
	} else if related := e.relatedTo(at); related != nil {
		c.Pieces = []Piece{{related, relatedWorth * worth}}
	} else if c.records == 0 {
		return 0
	}
	for d := range c.likely.EachSet() {
		covered[d] += worth
	}
	for _, piece := range c.Pieces {
		// Related words together may be far commoner than the word itself.
		earned := min(piece.Worth, piecesWorth*piece.Weight())
		for d := range piece.likely.Difference(c.likely).EachSet() {
			covered[d] += earned
		}
	}
	return worth
}

// maxConceptPieces bounds the work for a pasted line with no spaces.
const maxConceptPieces = 20

// piecesOf breaks up a path, a flag or an identifier. Text with no spaces between its words is taken in pairs.
func (e *evaluation) piecesOf(c *Concept) []*Concept {
	var groups [][]word
	for i, w := range c.words {
		switch {
		case isIdeograph(w) && i+1 < len(c.words) && isIdeograph(c.words[i+1]):
			groups = append(groups, c.words[i:i+2])
		case isIdeograph(w) && i > 0 && isIdeograph(c.words[i-1]):
		case len(c.words) > 1 && (w.parts == nil || len(e.postingsOf(w.code).List) > 0):
			groups = append(groups, c.words[i:i+1])
		default:
			for _, part := range w.parts {
				groups = append(groups, []word{{term: part}})
			}
		}
	}
	// Without its number, KEP-1234 is another proposal. And the pieces of a version or an address match by chance.
	serial := !slices.ContainsFunc(c.words[1:], func(w word) bool { return !isNumber(w.Word) })
	if len(groups) < 2 || len(c.words) > 1 && serial && (e.lone || isNumber(c.words[0].Word)) {
		return nil
	}
	var pieces []*Concept
	for _, group := range groups[:min(len(groups), maxConceptPieces)] {
		if e.stopped() {
			break
		}
		if piece := e.newConcept(group, e.formsOf(group, false)); piece.records > 0 {
			pieces = append(pieces, piece)
		}
	}
	return pieces
}
