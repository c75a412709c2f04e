package match

import "github.com/mergedex/mergedex/internal/search/index"

// Kin share all but the last letters of a stem, and have a short ending of their own.
const (
	shortestRoot  = 4
	stemEnding    = 3
	longestEnding = 6
	fewestKinUses = 5
)

// relatedTo finds what means nearly the same as a plain word, alone or with its neighbours, as in "turn off".
// No form is worth more than its own rarity, so a common one neither gains from a rare one nor spoils it.
func (e *evaluation) relatedTo(at int) *Concept {
	c := e.words[at]
	forms := e.kinOf(c)
	for first := max(0, at-maxPieces+1); first <= at; first++ {
		var terms []term
		for last := first; last < min(len(e.words), first+maxPieces); last++ {
			terms = append(terms, termsOf(e.words[last].words)...)
			if last < at {
				continue
			}
			for _, other := range e.request.Vocabulary.Related(e.joined(terms).Term) {
				forms = append(forms, form{pattern: single(spell(e.allCoded(other), anyForm)...)})
			}
		}
	}
	if forms == nil {
		return nil
	}
	related := e.newConcept(c.words, forms)
	for i, f := range related.Forms {
		related.Forms[i].Weight = min(1, e.rarityOf(f.Postings.InMessage())/c.rarity)
	}
	return related
}

// kinOf gives the words of messages that the stemmer keeps apart from a plain word though they start alike,
// as health and healthy do, or expiry and expiration.
func (e *evaluation) kinOf(c *Concept) (forms []form) {
	w := c.words[0]
	if c.isCompound() || len(w.Stem) < shortestRoot || !isASCII(w.Word) || digitsOf(w.Word) != "" {
		return nil
	}
	root := w.Stem[:max(shortestRoot, len(w.Stem)-stemEnding)]
	var codes []index.Code
	e.Lexicon.EachStarting(root, func(other string, code index.Code) {
		if len(other) <= len(root)+longestEnding {
			codes = append(codes, code)
		}
	})
	taken := map[index.Code]bool{w.code & index.SameStem: true}
	for _, code := range codes {
		if uses, _ := e.Lexicon.Uses(code); uses >= fewestKinUses && !taken[code&index.SameStem] {
			taken[code&index.SameStem] = true
			forms = append(forms, form{pattern: single(anyForm(term{code: code}))})
		}
	}
	return forms
}
