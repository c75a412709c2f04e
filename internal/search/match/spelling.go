package match

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mergedex/mergedex/internal/search/index"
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
	// A word that only code has is offered if it is this long: shorter ones there are often no words at all.
	minCodeWord = 10
)

// correction is a word that may have been meant.
type correction struct {
	typed word
	meant term
}

// respellAll finds the records that have every word, as typed or corrected.
func (e *evaluation) respellAll() Set {
	// A correction is likelier if it occurs together with the common words of the query.
	withCommonWords := e.required.Intersection(e.Searched)
	for _, c := range e.words {
		if !c.Filler && c.records > rareWord {
			withCommonWords.InPlaceIntersection(c.Set)
		}
	}
	found := e.required.Clone()
	for _, c := range e.words {
		if !c.Filler {
			e.respell(c, withCommonWords)
			found.InPlaceIntersection(c.Set)
		}
	}
	return found
}

// respell adds the forms in which one word of the concept is corrected, or finished.
func (e *evaluation) respell(c *Concept, context Set) {
	if c.star || c.records > rareWord {
		return
	}
	e.finish(c)
	if c.records > rareWord && c == e.words[len(e.words)-1] {
		return // Someone is still typing.
	}
	var forms []form
	for i, w := range c.words {
		if e.respelt >= maxRespellings || e.stopped() {
			break
		}
		var stems []string
		for _, meant := range e.likeliestFirst(e.nearWords(w), context) {
			tried := slices.Contains(stems, meant.Stem)
			if tried || len(stems) < maxCorrections {
				c.corrections = append(c.corrections, correction{w, meant})
			}
			if tried || len(stems) == maxCorrections {
				continue
			}
			weight := float32(respeltWeight)
			if stems != nil {
				weight *= respeltWeight
			}
			changed := slices.Clone(c.words)
			changed[i], stems = word{term: meant}, append(stems, meant.Stem)
			forms = append(forms, weighed(e.formsOf(changed, false), weight)...)
		}
	}
	if forms != nil {
		e.addForms(c, forms)
	}
}

func weighed(forms []form, weight float32) []form {
	for i := range forms {
		forms[i].weight *= weight
	}
	return forms
}

// finish adds the forms in which the concept's last word goes on.
func (e *evaluation) finish(c *Concept) {
	last := c.words[len(c.words)-1]
	if len(last.Word) < minRespelt || isNumber(last.Word) {
		return
	}
	if last.parts != nil && len(last.parts[len(last.parts)-1].Word) < minRespelt-1 {
		return
	}
	forms := e.formsOf(c.words, true)
	finished := e.postingsOfForm(forms[0])
	if int(finished.InMessage().Union(finished.InCode()).IntersectionCardinality(e.Searched)) > commonerBy*c.records {
		e.addForms(c, weighed(forms, respeltWeight))
	}
}

// nearWords lists what the word may be a slip for.
func (e *evaluation) nearWords(w word) []term {
	own := len(e.postingsOf(w.code).List)
	tooShort := len(w.Word) < minRespelt-1 || len(w.Word) < minRespelt && own > 0
	// Numbers and hashes are left alone: port 10255 is not a slip for port 10250.
	numeric := 3*len(digitsOf(w.Word)) > len(w.Word)
	if tooShort || len(w.Word) > maxRespelt || own > rareWord || !isASCII(w.Word) || numeric {
		return nil
	}
	e.respelt++
	near := e.worthTrying(w, own, oneSlipFrom(w.Word, e.Lexicon.Has))
	if len(near) > 0 || own > 0 || len(w.Word) < minTwoSlips {
		return near
	}
	// Two slips are sought only after a right first letter, which spares most of the lexicon.
	var candidates []string
	e.Lexicon.EachStarting(w.Word[:1], func(other string, _ index.Code) {
		if withinSlips(w.Word, other, 2) {
			candidates = append(candidates, other)
		}
	})
	return e.worthTrying(w, own, candidates)
}

// worthTrying keeps the candidates that some record has, and that are far commoner than the word as typed.
func (e *evaluation) worthTrying(w word, own int, candidates []string) []term {
	var near []term
	slices.Sort(candidates)
	for _, text := range slices.Compact(candidates) {
		t := e.termOf(text)
		uses, _ := e.Lexicon.Uses(t.code)
		if t.Stem == w.Stem || digitsOf(text) != digitsOf(w.Word) || uses == 0 && len(text) < minCodeWord {
			continue
		}
		if len(e.postingsOf(t.code).List) > commonerBy*own {
			near = append(near, t)
		}
	}
	return near
}

func (e *evaluation) likeliestFirst(near []term, context Set) []term {
	shared := map[string]uint{}
	for _, t := range near {
		shared[t.Stem] = context.IntersectionCardinality(e.postingsOf(t.code).InMessage())
	}
	slices.SortStableFunc(near, func(a, b term) int {
		usesOfA, _ := e.Lexicon.Uses(a.code)
		usesOfB, _ := e.Lexicon.Uses(b.code)
		return cmp.Or(cmp.Compare(shared[b.Stem], shared[a.Stem]), cmp.Compare(usesOfB, usesOfA))
	})
	return near
}

func digitsOf(text string) string {
	return strings.Map(func(r rune) rune {
		if r < '0' || r > '9' {
			return -1
		}
		return r
	}, text)
}

// Respellings maps words as typed to the corrections by which a record was found.
func (m *Matches) Respellings(d index.Doc) map[string]string {
	record := m.Record(d)
	has := func(t term, mask index.Code) bool {
		same := func(code index.Code) bool { return (code^t.code)&mask == 0 }
		inPassage := func(p index.Passage) bool { return slices.ContainsFunc(p.Codes, same) }
		return slices.ContainsFunc(record.Message, same) ||
			len(t.Word) >= minCodeWord && slices.ContainsFunc(record.Passages, inPassage)
	}
	found := map[string]string{}
	// A correction that the record has to the letter is better than another form of its stem.
	for _, mask := range []index.Code{index.SameWord, index.SameStem} {
		for _, c := range m.words {
			for _, fix := range c.corrections {
				if found[fix.typed.written] == "" && has(fix.meant, mask) && !has(fix.typed.term, index.SameStem) {
					found[fix.typed.written] = fix.meant.Word
				}
			}
		}
	}
	return found
}
