package index

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/mergedex/mergedex/internal/search/analysis"
)

const (
	minRespelt     = 4 // A shorter word is one slip from too many others, unless no record has it.
	minTwoSlips    = 7
	maxRespelt     = 40
	maxCorrections = 8
	maxRespellings = 16 // Words in one query.
	// A word that the index holds is taken for a slip only if it is rare and its neighbour is far more common.
	rareWord   = 30
	commonerBy = 40
)

// correction is a word that may have been meant.
type correction struct {
	typed string
	meant analysis.Term
}

// respell adds the forms in which one word of the concept is corrected, or finished.
// Company is the records that have the common words of the query: a correction that they share is likelier.
func (e *evaluation) respell(c *concept, company bitset) {
	if c.star || c.size > rareWord {
		return
	}
	if e.finish(c); c.size > rareWord && c == e.loose[len(e.loose)-1] {
		return // Someone is still typing.
	}
	var forms []form
	for i, w := range c.words {
		if e.respelt >= maxRespellings || e.stopped() {
			break
		}
		var tried []string
		for _, meant := range e.likeliestFirst(e.nearWords(w), company) {
			if !slices.Contains(tried, meant.Stem) && len(tried) == maxCorrections {
				continue
			}
			if c.corrections = append(c.corrections, correction{w.written, meant}); slices.Contains(tried, meant.Stem) {
				continue
			}
			tried = append(tried, meant.Stem)
			changed := slices.Clone(c.words)
			changed[i] = word{Term: meant}
			weight := float32(respeltWeight)
			if len(tried) > 1 {
				weight *= respeltWeight
			}
			for _, f := range e.formsOf(changed, false) {
				forms = append(forms, form{f.pattern, f.weight * weight})
			}
		}
	}
	if forms != nil {
		e.addForms(c, forms)
	}
}

// finish adds the forms in which the concept's last word goes on.
func (e *evaluation) finish(c *concept) {
	last := c.words[len(c.words)-1]
	if len(last.Word) < minRespelt || isNumber(last.Word) {
		return
	}
	if last.parts != nil && len(last.parts[len(last.parts)-1].Word) < minRespelt-1 {
		return
	}
	forms := e.formsOf(c.words, true)
	if len(e.find(forms[0].pattern).counts) <= commonerBy*c.size {
		return
	}
	for i := range forms {
		forms[i].weight *= respeltWeight
	}
	e.addForms(c, forms)
}

// nearWords lists what the word may be a slip for.
func (e *evaluation) nearWords(w word) []analysis.Term {
	own := e.frequency(termKey{stemsName, w.Stem})
	if len(w.Word) < minRespelt-1 || len(w.Word) < minRespelt && own > 0 || len(w.Word) > maxRespelt || own > rareWord || !isRespellable(w.Word) {
		return nil
	}
	e.respelt++
	near := e.worthTrying(w, own, e.words.oneSlipFrom(w.Word))
	if len(near) == 0 && own == 0 && len(w.Word) >= minTwoSlips {
		// Two slips are sought only after a right first letter, which spares most of the dictionary.
		automaton, first := newSlipAutomaton(w.Word), w.Word[:1]
		near = e.worthTrying(w, own, append(e.termsOf(wordsName, first, automaton), e.termsOf(stemsName, first, automaton)...))
	}
	return near
}

// isRespellable leaves numbers and hashes alone: port 10255 is not a slip for port 10250.
func isRespellable(text string) bool {
	digits := 0
	for _, r := range text {
		if r >= utf8.RuneSelf {
			return false
		}
		if '0' <= r && r <= '9' {
			digits++
		}
	}
	return 3*digits <= len(text)
}

// worthTrying keeps the candidates that some record has as a word, and that are far commoner than the word as typed.
func (e *evaluation) worthTrying(w word, own int, candidates []string) []analysis.Term {
	var near []analysis.Term
	slices.Sort(candidates)
	for _, text := range slices.Compact(candidates) {
		term := analysis.NewTerm(text)
		if term.Stem == w.Stem || digitsOf(text) != digitsOf(w.Word) || e.frequency(termKey{stemsName, term.Stem}) <= commonerBy*own {
			continue
		}
		if term.Stem == text && e.pairs.mayBeWord(text) || e.frequency(termKey{wordsName, text}) > 0 {
			near = append(near, term)
		}
	}
	return near
}

func (e *evaluation) likeliestFirst(near []analysis.Term, company bitset) []analysis.Term {
	shared := map[string]int{}
	for _, term := range near {
		shared[term.Stem] = company.overlap(e.postingsOf(termKey{stemsName, term.Stem}).set)
	}
	slices.SortStableFunc(near, func(a, b analysis.Term) int {
		return cmp.Or(cmp.Compare(shared[b.Stem], shared[a.Stem]), cmp.Compare(e.written(b.Word), e.written(a.Word)))
	})
	return near
}

// written is about how many records have the word in that very form.
func (l *lexicon) written(word string) int {
	if inflected := l.frequency(termKey{wordsName, word}); inflected > 0 {
		return inflected
	}
	return l.frequency(termKey{stemsName, word})
}

func digitsOf(text string) string {
	return strings.Map(func(r rune) rune {
		if r < '0' || r > '9' {
			return -1
		}
		return r
	}, text)
}

// respellings maps words as typed to the corrections by which the record was found.
func (e *evaluation) respellings(d doc) map[string]string {
	has := func(term analysis.Term, mask analysis.Code) bool {
		return slices.ContainsFunc(e.texts[d], func(code analysis.Code) bool { return code&mask == term.Code&mask })
	}
	found := map[string]string{}
	// A stem need not be a word, so a correction that the record has to the letter is better.
	for _, mask := range []analysis.Code{analysis.SameWord, analysis.SameStem} {
		for _, c := range e.loose {
			for _, fix := range c.corrections {
				if found[fix.typed] == "" && has(fix.meant, mask) && !has(analysis.NewTerm(fix.typed), analysis.SameStem) {
					found[fix.typed] = fix.meant.Word
				}
			}
		}
	}
	return found
}
