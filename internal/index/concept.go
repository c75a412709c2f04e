package index

import (
	"math"

	"github.com/mergedex/mergedex/internal/query"
)

// concept is one thing that a query asks for, with the records that have it in any of its forms.
type concept struct {
	words  []word
	forms  []form
	hits   []hit
	set    bitset
	rarity float32 // Inverse document frequency.
	star   bool
	filler bool // Such as "the", in a query that has better words.

	// Set when the search is widened.
	pieces      []*concept
	corrections []correction
}

// hit is a record's length-weighted count of a concept, over all fields.
type hit struct {
	doc      doc
	strength float32
}

func (e *evaluation) newConcept(words []word, forms []form) *concept {
	c := &concept{words: words, set: e.none()}
	e.addForms(c, forms)
	return c
}

// addForms keeps each record's strongest form: two forms often match the same words.
func (e *evaluation) addForms(c *concept, forms []form) {
	best, giveBack := e.borrow()
	defer giveBack()
	for _, h := range c.hits {
		best[h.doc] = h.strength
	}
	for _, f := range forms {
		if e.stopped() {
			break
		}
		found := e.find(f.pattern)
		for _, p := range found {
			if tally := p.counts & e.fields; tally != 0 {
				best[p.doc] = max(best[p.doc], f.weight*e.strength(p.doc, tally))
				c.set.add(p.doc)
			}
		}
		if len(found) > 0 {
			c.forms = append(c.forms, f)
		}
	}
	c.hits = make([]hit, 0, c.set.count())
	for d := range c.set.docs() {
		c.hits = append(c.hits, hit{d, best[d]})
	}
	having := float64(len(c.hits))
	c.rarity = float32(math.Log(1 + (float64(len(e.records))-having+0.5)/(having+0.5)))
}

// conceptsOf gives one for each word or phrase among nodes that are side by side, and nil for any other node
// or for bare punctuation. Neighbours also match when written as one word or abbreviated.
func (e *evaluation) conceptsOf(nodes []query.Node) []*concept {
	words := make([][]word, len(nodes))
	forms := make([][]form, len(nodes))
	run := 0 // Plain words in a row, up to this one.
	for i, node := range nodes {
		run++
		switch node := node.(type) {
		case query.Phrase:
			if words[i], run = wordsOf(string(node)), 0; words[i] != nil {
				forms[i] = []form{{phrasePattern(words[i]), 1}}
			}
		case query.Word:
			if words[i] = wordsOf(string(node)); words[i] != nil && !e.stopped() {
				forms[i] = e.formsOf(words[i], node.IsPrefix())
			}
			if words[i] == nil || node.IsPrefix() {
				run = 0
			}
		default:
			run = 0
		}
		together := words[i]
		for first := i - 1; first > i-min(run, maxPieces); first-- {
			together = append(words[first][:len(words[first]):len(words[first])], together...)
			shared := e.joinedForms(termsOfWords(together))
			for member := first; member <= i; member++ {
				forms[member] = append(forms[member], shared...)
			}
		}
	}
	concepts := make([]*concept, len(nodes))
	for i, node := range nodes {
		if words[i] != nil {
			typed, _ := node.(query.Word)
			concepts[i] = e.newConcept(words[i], forms[i])
			concepts[i].star = typed.IsPrefix()
		}
	}
	return concepts
}
