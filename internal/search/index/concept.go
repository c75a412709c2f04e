package index

import (
	"math"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/search/query"
)

// concept is one thing that a query asks for, with the records that have it in any of its forms.
type concept struct {
	words   []word
	forms   []foundForm
	set     bitset
	size    int     // Of the set.
	rarity  float32 // Inverse document frequency.
	topical float32 // Below one for a word that is seldom in a title, such as "rather".
	star    bool
	quoted  bool // A name in a pasted message.
	filler  bool // Such as "the", in a query that has better words.

	// Set when the search is widened.
	pieces      []piece
	corrections []correction
}

// piece earns a record that lacks a concept some of its worth: it is a part of a path or an identifier, or a related word.
type piece struct {
	*concept
	worth float32
}

// foundForm is a form that some record has.
type foundForm struct {
	form
	*postings
}

func (e *evaluation) newConcept(words []word, forms []form) *concept {
	c := &concept{words: words, set: e.none()}
	e.addForms(c, forms)
	return c
}

func (e *evaluation) addForms(c *concept, forms []form) {
	for _, f := range forms {
		if e.stopped() {
			break
		}
		found := e.find(f.pattern)
		if len(found.counts) == 0 {
			continue
		}
		c.forms = append(c.forms, foundForm{f, found})
		if e.fields == allFields {
			c.set.or(found.set)
			continue
		}
		found.each(e.all, func(d doc, tally counts) {
			if tally&e.fields != 0 {
				c.set.add(d)
			}
		})
	}
	titled, found := float32(topicalPrior*topicalShare), float32(topicalPrior)
	for _, f := range c.forms {
		titled, found = titled+float32(f.titled), found+float32(len(f.counts))
	}
	c.topical = leastTopical + (1-leastTopical)*min(1, titled/found/topicalShare)
	c.size = c.set.count()
	having := float64(c.size)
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
			if node.IsPrefix() && e.expanded > maxExpansions && e.err == nil {
				e.err = change.Problemf(change.Invalid, "The stars in the query stand for more than 30,000 words. Give more letters before them.")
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
			concepts[i].star, concepts[i].quoted = typed.IsPrefix(), typed.IsQuoted()
		}
	}
	return concepts
}
