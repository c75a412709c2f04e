package match

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/mergedex/mergedex/internal/search/index"
)

const (
	minPrefix     = 2 // Letters before a star. With fewer, the star is ignored.
	minIdentifier = 6 // A camel-case word this long also matches longer ones that start with it.
	minSplit      = 5
	minPiece      = 2
	maxSplit      = 40
	maxSplitWays  = 6
	maxPieces     = 4 // Of a word that is split, and of neighbours that are joined.
)

// What a form of a word is worth, beside the word as typed.
const (
	respacedWeight  = 0.9 // loadbalancer for load balancer.
	otherNameWeight = 0.8 // pvc for persistent volume claim.
	leadingWeight   = 0.8 // EnsureLoadBalancer for EnsureLoad.
	respeltWeight   = 0.8
)

// form is a Form that has not been sought yet.
type form struct {
	pattern Pattern
	weight  float32
	inCode  bool    // It is worth scanning diffs for.
	long    Pattern // For an abbreviation: what was typed.
}

// formsOf covers text with no spaces, such as kubelet, syncPod or --cgroup-parent.
func (e *evaluation) formsOf(words []word, star bool) []form {
	p := Pattern{words: make([][]spelling, len(words))}
	for i, w := range words {
		p.words[i] = e.spellings(w, star && i == len(words)-1)
	}
	if len(words) > 1 {
		forms := []form{{pattern: p, weight: 1, inCode: true}}
		if star {
			return forms
		}
		return append(forms, e.joinedForms(termsOf(words))...)
	}
	w := words[0]
	forms := []form{{pattern: single(p.words[0][0]...), weight: 1}}
	for i, written := range p.words[0][1:] {
		forms = append(forms, form{pattern: single(written...), weight: respacedWeight, inCode: i == 0 && w.parts != nil})
	}
	last, _ := utf8.DecodeLastRuneInString(w.Word)
	if w.parts != nil && len(w.Word) >= minIdentifier && unicode.IsLetter(last) && !star {
		forms = append(forms, form{pattern: single(e.startingWith(w.Word)), weight: leadingWeight})
	}
	return append(forms, e.otherNames([]term{w.term})...)
}

// spellings gives the whole word first, then its parts, then the ways to read it as several known words.
func (e *evaluation) spellings(w word, star bool) []spelling {
	ending := func(t term) atom {
		if star && (utf8.RuneCountInString(t.Word) >= minPrefix || isNumber(t.Word)) {
			return e.startingWith(t.Word)
		}
		return anyForm(t)
	}
	all := []spelling{{ending(w.term)}}
	if last := len(w.parts) - 1; last > 0 {
		all = append(all, append(spell(w.parts[:last], anyForm), ending(w.parts[last])))
	}
	if star || len(w.Word) < minSplit || len(w.Word) > maxSplit || len(w.parts) > 2 || !isASCII(w.Word) {
		return all
	}
	for _, pieces := range e.splits(w.Word, nil, nil) {
		last := len(pieces) - 1
		if !slices.Equal(pieces, w.parts) {
			all = append(all, append(spell(pieces[:last], exactForm), anyForm(pieces[last])))
		}
	}
	return all
}

// splits appends the ways to read rest as words that messages have side by side, after those already taken.
func (e *evaluation) splits(rest string, taken []term, ways [][]term) [][]term {
	mayFollow := func(t term) bool {
		return t.code.IsKnown() && e.SomeMessageMayHave(index.StemClue(t.code)) &&
			(taken == nil || e.SomeMessageMayHave(index.PairClue(taken[len(taken)-1].code, t.code)))
	}
	if taken != nil {
		if last := e.termOf(rest); mayFollow(last) {
			ways = append(ways, append(slices.Clone(taken), last))
		}
	}
	for cut := len(rest) - minPiece; cut >= minPiece && len(taken) < maxPieces-1 && len(ways) < maxSplitWays; cut-- {
		if isNumber(rest[cut-1:cut+1]) || !e.Lexicon.Has([]byte(rest[:cut])) {
			continue
		}
		if piece := e.termOf(rest[:cut]); mayFollow(piece) {
			ways = e.splits(rest[cut:], append(slices.Clone(taken), piece), ways)
		}
	}
	return ways
}

// joinedForms covers several words written as one, or abbreviated.
func (e *evaluation) joinedForms(terms []term) []form {
	if len(terms) > 2*maxPieces {
		return nil
	}
	forms := e.otherNames(terms)
	// 1.10 is not 110.
	for i := 1; i < len(terms); i++ {
		if before := terms[i-1].Word; isNumber(before[len(before)-1:] + terms[i].Word[:1]) {
			return forms
		}
	}
	if joined := e.joined(terms); joined.code.IsKnown() {
		forms = append(forms, form{pattern: single(anyForm(joined)), weight: respacedWeight})
	}
	return forms
}
