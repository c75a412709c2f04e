package index

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mergedex/mergedex/internal/search/analysis"
)

const (
	minPrefix     = 2      // Letters before a star. With fewer, the star is ignored.
	maxExpansions = 30_000 // Terms that all the stars of a query may stand for.
	minIdentifier = 6      // A camel-case word this long also matches longer ones that start with it.
	minSplit      = 5
	minPiece      = 2
	maxSplit      = 40
	maxSplitWays  = 6
	maxPieces     = 4 // Of a word that is split, and of neighbours that are joined.
)

// word is a word of the query, between punctuation.
type word struct {
	analysis.Term
	written string
	parts   []analysis.Term
}

func wordsOf(text string) []word {
	var words []word
	for _, token := range analysis.Split(nil, text) {
		term := analysis.NewTerm(token.Text)
		if last := len(words) - 1; token.Joint.IsPart() {
			words[last].parts = append(words[last].parts, term)
		} else {
			words = append(words, word{Term: term, written: token.Text})
		}
	}
	return words
}

func termsOfWords(words []word) []analysis.Term {
	terms := make([]analysis.Term, len(words))
	for i, w := range words {
		terms[i] = w.Term
	}
	return terms
}

func spell(terms []analysis.Term, as func(analysis.Term) atom) spelling {
	atoms := make(spelling, len(terms))
	for i, term := range terms {
		atoms[i] = as(term)
	}
	return atoms
}

// form is one way in which a record may say what the query says.
type form struct {
	pattern pattern
	weight  float32
}

// phrasePattern takes every word as it is written.
func phrasePattern(words []word) pattern {
	p := make(pattern, len(words))
	for i, w := range words {
		p[i] = []spelling{{exactForm(w.Term)}}
		if w.parts != nil {
			p[i] = append(p[i], spell(w.parts, exactForm))
		}
	}
	return p
}

// literalPattern also wants punctuation, and no space, between the words.
func literalPattern(words []word) pattern {
	atoms := spell(termsOfWords(words), exactForm)
	for i := 1; i < len(atoms); i++ {
		atoms[i].code, atoms[i].mask = atoms[i].code|analysis.Code(analysis.Attached), ^analysis.Code(0)
	}
	return single(atoms...)
}

// formsOf covers text with no spaces, such as kubelet, syncPod or --cgroup-parent.
func (e *evaluation) formsOf(words []word, star bool) []form {
	p := make(pattern, len(words))
	for i, w := range words {
		p[i] = e.spellings(w, star && i == len(words)-1)
	}
	if len(words) > 1 {
		forms := []form{{p, 1}}
		if star {
			return forms
		}
		return append(forms, e.joinedForms(termsOfWords(words))...)
	}
	w := words[0]
	forms := []form{{pattern{p[0][:1]}, 1}}
	for _, written := range p[0][1:] {
		forms = append(forms, form{pattern{{written}}, respacedWeight})
	}
	if last, _ := utf8.DecodeLastRuneInString(w.Word); w.parts != nil && len(w.Word) >= minIdentifier && unicode.IsLetter(last) && !star {
		forms = append(forms, form{single(e.startingWith(w.Word)), leadingWeight})
	}
	return append(forms, e.otherNames(w.Term)...)
}

// spellings gives the whole word first, then its parts, then the ways to read it as several known words.
func (e *evaluation) spellings(w word, star bool) []spelling {
	ending := anyForm
	if star {
		ending = func(term analysis.Term) atom {
			if utf8.RuneCountInString(term.Word) < minPrefix && !isNumber(term.Word) {
				return anyForm(term)
			}
			return e.startingWith(term.Word)
		}
	}
	all := []spelling{{ending(w.Term)}}
	if last := len(w.parts) - 1; last > 0 {
		all = append(all, append(spell(w.parts[:last], anyForm), ending(w.parts[last])))
	}
	if star || len(w.Word) < minSplit || len(w.Word) > maxSplit || len(w.parts) > 2 || strings.ContainsFunc(w.Word, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return all
	}
	for _, pieces := range e.splits(w.Word, nil, nil) {
		if last := len(pieces) - 1; !slices.Equal(pieces, w.parts) {
			all = append(all, append(spell(pieces[:last], exactForm), anyForm(pieces[last])))
		}
	}
	return all
}

func isNumber(text string) bool { return strings.Trim(text, "0123456789") == "" }

// splits appends the ways to read rest as words that records have side by side, after those already taken.
func (t *table) splits(rest string, taken []analysis.Term, ways [][]analysis.Term) [][]analysis.Term {
	var before analysis.Code
	if len(taken) > 0 {
		before = taken[len(taken)-1].Code
		if last := analysis.NewTerm(rest); t.pairs.mayFollow(before, last.Code) {
			ways = append(ways, append(slices.Clone(taken), last))
		}
	}
	for cut := len(rest) - minPiece; cut >= minPiece && len(taken) < maxPieces-1 && len(ways) < maxSplitWays; cut-- {
		if isNumber(rest[cut-1 : cut+1]) {
			continue
		}
		if piece := analysis.NewTerm(rest[:cut]); t.pairs.mayFollow(before, piece.Code) {
			ways = t.splits(rest[cut:], append(slices.Clone(taken), piece), ways)
		}
	}
	return ways
}

// joinedForms covers several words written as one, or abbreviated.
func (e *evaluation) joinedForms(terms []analysis.Term) []form {
	if len(terms) > 2*maxPieces {
		return nil
	}
	joined := analysis.Join(terms)
	forms := e.otherNames(joined)
	// 1.10 is not 110.
	for i := 1; i < len(terms); i++ {
		if before := terms[i-1].Word; isNumber(before[len(before)-1:] + terms[i].Word[:1]) {
			return forms
		}
	}
	if e.pairs.mayFollow(0, joined.Code) {
		forms = append(forms, form{single(anyForm(joined)), respacedWeight})
	}
	return forms
}

func (e *evaluation) otherNames(name analysis.Term) []form {
	var forms []form
	for _, other := range e.vocabulary.Others(name) {
		forms = append(forms, form{single(spell(other, anyForm)...), otherNameWeight})
		if len(other) > 1 {
			forms = append(forms, form{single(anyForm(analysis.Join(other))), otherNameWeight})
		}
	}
	return forms
}

// startingWith matches any word that starts with the letters.
func (e *evaluation) startingWith(letters string) atom {
	if known := e.expansions[letters]; known != nil {
		return atom{stem: letters, prefix: known}
	}
	found := &expansion{stems: map[analysis.Code]bool{}, words: map[analysis.Code]bool{}}
	var list []posting
	take := func(key termKey, codes map[analysis.Code]bool, code analysis.Code) {
		before := len(list)
		if list = e.appendPostings(list, key); len(list) > before {
			codes[code] = true
			e.expanded++
		}
	}
	if !e.stopped() && e.expanded <= maxExpansions {
		for _, stem := range e.termsOf(stemsName, letters, nil) {
			take(termKey{stemsName, stem}, found.stems, analysis.StemCode(stem))
		}
		for _, inflected := range e.termsOf(wordsName, letters, nil) {
			if term := analysis.NewTerm(inflected); !strings.HasPrefix(term.Stem, letters) {
				take(termKey{wordsName, inflected}, found.words, term.Code)
			}
		}
	}
	found.postings = e.newPostings(list)
	e.expansions[letters] = found
	return atom{stem: letters, prefix: found}
}
