package index

import (
	"slices"

	"github.com/mergedex/mergedex/internal/search/analysis"
)

// atom matches one token.
type atom struct {
	stem       string
	code, mask analysis.Code
	prefix     *expansion // If set, any word that starts with stem matches.
}

func anyForm(term analysis.Term) atom {
	return atom{stem: term.Stem, code: term.Code & analysis.SameStem, mask: analysis.SameStem}
}

func exactForm(term analysis.Term) atom {
	return atom{stem: term.Stem, code: term.Code, mask: analysis.SameWord}
}

func (a *atom) accepts(code analysis.Code) bool {
	if a.prefix != nil {
		return a.prefix.stems[code&analysis.SameStem] || a.prefix.words[code&analysis.SameWord]
	}
	return code&a.mask == a.code
}

// expansion is the terms that start with some letters.
type expansion struct {
	*postings
	stems, words map[analysis.Code]bool
}

// spelling is one way to write a word: whole, or as its parts.
type spelling []atom

// pattern is words in a row, each in any of its spellings.
type pattern [][]spelling

// single is the pattern of one word with one spelling.
func single(atoms ...atom) pattern { return pattern{{atoms}} }

// next steps over the token at i, and over its parts if it has any.
func next(text []analysis.Code, i int) int {
	i++
	if i < len(text) && text[i].Joint() == analysis.FirstPart {
		for i++; i < len(text) && text[i].Joint() == analysis.NextPart; {
			i++
		}
	}
	return i
}

// matchAt gives the end of the spelling if it starts at text[i], else zero.
func (s spelling) matchAt(text []analysis.Code, i int) int {
	for n := range s {
		switch {
		case i >= len(text):
			return 0
		case s[n].accepts(text[i]):
		case i+1 < len(text) && text[i+1].Joint() == analysis.FirstPart && s[n].accepts(text[i+1]):
			i++
		default:
			return 0
		}
		i = next(text, i)
	}
	return i
}

// matchAt gives the end of the pattern if it starts at text[i], else zero. Each word takes the first
// spelling that fits, so the cost is linear whatever the query.
func (p pattern) matchAt(text []analysis.Code, i int) int {
	for _, word := range p {
		end := 0
		for n := 0; n < len(word) && end == 0; n++ {
			end = word[n].matchAt(text, i)
		}
		if i = end; end == 0 {
			return 0
		}
	}
	return i
}

// starts is a quick test of whether a pattern could start at a token: one bit for each group of stems.
type starts [16]uint64

func (s *starts) add(code analysis.Code)      { s[code>>28] |= 1 << (code >> 22 & 63) }
func (s *starts) has(code analysis.Code) bool { return s[code>>28]&(1<<(code>>22&63)) != 0 }

// seek gives the next place, from i on, where a pattern could start.
func (s *starts) seek(text []analysis.Code, i int) int {
	for n, code := range text[i:] {
		if s.has(code) {
			return i + n
		}
	}
	return len(text)
}

func (s *starts) addPattern(p pattern) {
	for _, written := range p[0] {
		first := written[0]
		if first.prefix == nil {
			s.add(first.code)
			continue
		}
		for code := range first.prefix.stems {
			s.add(code)
		}
		for code := range first.prefix.words {
			s.add(code)
		}
	}
}

func (l *lexicon) postingsFor(a atom) *postings {
	if a.prefix != nil {
		return a.prefix.postings
	}
	return l.postingsOf(termKey{stemsName, a.stem})
}

// candidates are the records that have the pattern's terms, in any order. It gives nil if some word is nowhere.
func (l *lexicon) candidates(p pattern) bitset {
	absent := func(a atom) bool { return a.prefix == nil && l.frequency(termKey{stemsName, a.stem}) == 0 }
	var all bitset
	for _, word := range p {
		var some bitset
		for _, written := range word {
			if slices.ContainsFunc(written, absent) {
				continue
			}
			each := l.postingsFor(written[0]).set.clone()
			for _, a := range written[1:] {
				each.and(l.postingsFor(a).set)
			}
			if some != nil {
				each.or(some)
			}
			some = each
		}
		if some == nil {
			return nil
		}
		if all != nil {
			some.and(all)
		}
		all = some
	}
	return all
}

// scanBetweenChecks is how many tokens are read before asking whether the search is still wanted.
const scanBetweenChecks = 1 << 16

// find gives the records that hold the pattern.
func (e *evaluation) find(p pattern) *postings {
	if first := p[0][0][0]; len(p) == 1 && len(p[0]) == 1 && len(p[0][0]) == 1 && first.mask != analysis.SameWord {
		return e.postingsFor(first)
	}
	var quick starts
	quick.addPattern(p)
	var found []posting
	for d := range e.candidates(p).docs() {
		var tally counts
		text := e.texts[d]
		if e.scanned += len(text); e.scanned > scanBetweenChecks {
			if e.scanned = 0; e.stopped() {
				break
			}
		}
		for i := quick.seek(text, 0); i < len(text); {
			end := p.matchAt(text, i)
			if end > 0 {
				tally = tally.plusOne(e.records[d].fieldAt(i))
			}
			i = quick.seek(text, max(end, i+1))
		}
		if tally != 0 {
			found = append(found, posting{d, tally})
		}
	}
	return e.newPostings(found)
}
