package match

import (
	"math"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/search/analysis"
	"github.com/mergedex/mergedex/internal/search/index"
	"github.com/mergedex/mergedex/internal/search/query"
)

// Concept is one thing that a query asks for, with the records that have it in any of its forms.
type Concept struct {
	Forms     []Form
	Set       Set  // The records that match it.
	InMessage Set  // Those that do so without their code.
	Filler    bool // Such as "the", in a query that has better words.
	// Pieces is set when the search is widened.
	Pieces []Piece

	words       []word
	likely      Set // Set, and the short diffs that have it, which count once the search is widened.
	star        bool
	quoted      bool    // A name in a pasted message.
	records     int     // How many have it anywhere, in the repositories searched.
	rarity      float32 // Inverse document frequency.
	codeRarity  float32 // The same, counting every diff.
	topical     float32 // Below one for a word that is seldom in a title, such as "rather".
	corrections []correction
}

// Piece earns a record that lacks a concept some of its weight.
// It is a part of a path or an identifier, or a related word.
type Piece struct {
	*Concept
	Worth float32
}

// Form is one way in which records say what the query says.
type Form struct {
	Pattern  Pattern
	Weight   float32
	Postings *index.Postings
}

// A word that is in the title of fewer than topicalShare of its records loses weight, down to leastTopical.
// Rarity alone would make "rather" or "accident" the most telling word of a sentence.
const (
	topicalShare = 0.3
	leastTopical = 0.8
	topicalPrior = 4 // Imagined records of the usual share, which steady the estimate for a rare word.
	fillerWeight = 0.4
)

// rareInCode is the most diffs that may have a plain word for them to match it.
const rareInCode = 20

// Weight is how much it tells that a message has the concept.
func (c *Concept) Weight() float32 {
	if c.Filler {
		return fillerWeight * c.rarity * c.topical
	}
	return c.rarity * c.topical
}

// CodeShare is how much of that weight a diff can earn. A word that most diffs have says little there.
func (c *Concept) CodeShare() float32 { return c.codeRarity / c.rarity }

// AsTyped matches the concept's very words, with punctuation between them. For a flag that is its own punctuation.
func (c *Concept) AsTyped() Pattern {
	if c.isFlag() {
		return namePattern(c.words)
	}
	return literalPattern(c.words)
}

// isCompound reports an identifier, a flag, a path or a phrase.
func (c *Concept) isCompound() bool { return len(c.words) > 1 || c.words[0].parts != nil }

func (c *Concept) isName() bool { return c.isCompound() || c.isFlag() }

func (c *Concept) isFlag() bool { return c.words[0].joint == analysis.Dashed }

func (e *evaluation) newConcept(words []word, forms []form) *Concept {
	c := &Concept{words: words}
	e.addForms(c, forms)
	return c
}

func (e *evaluation) addForms(c *Concept, forms []form) {
	for _, f := range forms {
		if e.stopped() {
			break
		}
		if found := e.postingsOfForm(f); len(found.List) > 0 {
			c.Forms = append(c.Forms, Form{f.pattern, f.weight, found})
		}
	}
	inCode := e.None()
	c.InMessage = e.None()
	titles, messages := float32(topicalPrior*topicalShare), float32(topicalPrior)
	for _, f := range c.Forms {
		titled, having := e.titlesAndMessages(f)
		titles, messages = titles+float32(titled), messages+float32(having)
		e.addRecords(f.Postings, c.InMessage, inCode)
	}
	anywhere := c.InMessage
	if inCode.Any() {
		anywhere = c.InMessage.Union(inCode)
	}
	c.records, c.codeRarity = int(anywhere.IntersectionCardinality(e.Searched)), e.rarityOf(anywhere)
	c.topical = leastTopical + (1-leastTopical)*min(1, titles/messages/topicalShare)

	// A diff holds any few common words by chance, so it matches only a word that is telling by itself.
	telling := e.lone || c.isCompound() || e.Fields == index.InCode || inCode.Count() <= rareInCode
	c.Set, c.likely = anywhere, anywhere
	if !telling {
		c.Set, c.likely = c.InMessage, c.InMessage.Union(inCode.Intersection(e.SmallDiffs()))
	}
	if c.isFlag() {
		c.Set = c.likely // Code declares a flag without its dashes.
	}
	c.rarity = e.rarityOf(c.likely)
}

// titlesAndMessages counts a scanned form in the repositories searched, since others are read only now and then.
func (e *evaluation) titlesAndMessages(f Form) (titles, messages int) {
	if f.Pattern.isOneStem() {
		return f.Postings.Titles, f.Postings.Messages
	}
	for _, p := range f.Postings.List {
		if e.Searched.Test(p.Doc()) {
			titles, messages = titles+min(1, p.Counts.In(index.Title)), messages+min(1, int(p.Counts&index.InMessage))
		}
	}
	return titles, messages
}

// addRecords adds the records that have a term in the fields searched.
func (e *evaluation) addRecords(postings *index.Postings, inMessage, inCode Set) {
	if e.Fields&index.InCode != 0 {
		inCode.InPlaceUnion(postings.InCode())
	}
	if e.Fields == index.Anywhere {
		inMessage.InPlaceUnion(postings.InMessage())
		return
	}
	for _, p := range postings.List {
		if p.Counts&e.Fields&index.InMessage != 0 {
			inMessage.Set(p.Doc())
		}
	}
}

// rarityOf goes by the repositories searched: "etcd" is telling in most, and not in etcd's.
func (e *evaluation) rarityOf(set Set) float32 {
	having, all := float64(set.IntersectionCardinality(e.Searched)), float64(e.Searched.Count())
	return float32(math.Log(1 + (all-having+0.5)/(having+0.5)))
}

// conceptsOf gives one for each word or phrase among nodes that are side by side, and nil for any other node
// or for bare punctuation. Neighbours also match when written as one word or abbreviated.
func (e *evaluation) conceptsOf(nodes []query.Node) []*Concept {
	words := make([][]word, len(nodes))
	forms := make([][]form, len(nodes))
	run := 0 // Plain words in a row, up to this one.
	for i, node := range nodes {
		words[i], forms[i] = e.readLeaf(node)
		run++
		if typed, isWord := node.(query.Word); !isWord || typed.IsPrefix() || words[i] == nil {
			run = 0
		}
		together := words[i]
		for first := i - 1; first > i-min(run, maxPieces); first-- {
			together = append(words[first][:len(words[first]):len(words[first])], together...)
			shared := e.joinedForms(termsOf(together))
			for member := first; member <= i; member++ {
				forms[member] = append(forms[member], shared...)
			}
		}
	}
	concepts := make([]*Concept, len(nodes))
	for i, node := range nodes {
		if words[i] != nil {
			typed, _ := node.(query.Word)
			concepts[i] = e.newConcept(words[i], forms[i])
			concepts[i].star, concepts[i].quoted = typed.IsPrefix(), typed.IsQuoted()
		}
	}
	return concepts
}

func (e *evaluation) readLeaf(node query.Node) (words []word, forms []form) {
	switch node := node.(type) {
	case query.Phrase:
		if words = e.wordsOf(string(node)); words != nil {
			forms = []form{{pattern: phrasePattern(words), weight: 1, inCode: true}}
		}
	case query.Word:
		if words = e.wordsOf(node.WithoutPosition()); words != nil && !e.stopped() {
			forms = e.formsOf(words, node.IsPrefix())
		}
		if node.IsPrefix() && e.expanded > maxExpansions && e.err == nil {
			e.err = change.Problemf(change.Invalid,
				"The stars in the query stand for more than 30,000 words. Give more letters before them.")
		}
	}
	return words, forms
}
