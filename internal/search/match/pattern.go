package match

import (
	"github.com/mergedex/mergedex/internal/search/analysis"
	"github.com/mergedex/mergedex/internal/search/index"
)

// joints is a set of analysis.Joint.
type joints uint8

const (
	spaced      joints = 1 << analysis.Spaced
	attached    joints = 1 << analysis.Attached
	hyphenated  joints = 1 << analysis.Hyphenated
	dashed      joints = 1 << analysis.Dashed
	prefixed    joints = 1 << analysis.Prefixed
	underscored joints = 1 << analysis.Underscored
)

func (j joints) has(code index.Code) bool { return j&(1<<code.Joint()) != 0 }

// atom matches one token.
type atom struct {
	code, mask index.Code
	refused    joints
	prefix     *expansion // If set, it decides instead.
}

func anyForm(t term) atom { return atom{code: t.code & index.SameStem, mask: index.SameStem} }

func exactForm(t term) atom { return atom{code: t.code, mask: index.SameWord} }

func (a *atom) accepts(code index.Code) bool {
	if a.prefix != nil {
		return a.prefix.words[code&index.SameWord]
	}
	return code&a.mask == a.code && !a.refused.has(code)
}

// spelling is one way to write a word: whole, or as its parts.
type spelling []atom

func spell(terms []term, as func(term) atom) spelling {
	atoms := make(spelling, len(terms))
	for i, t := range terms {
		atoms[i] = as(t)
	}
	return atoms
}

// Pattern is words in a row, each in any of its spellings.
type Pattern struct {
	words        [][]spelling
	refusedAfter joints // How the next token may not follow.
}

// single is the pattern of one word with one spelling.
func single(atoms ...atom) Pattern { return Pattern{words: [][]spelling{{atoms}}} }

func (p *Pattern) isOneAtom() bool {
	return len(p.words) == 1 && len(p.words[0]) == 1 && len(p.words[0][0]) == 1
}

// isOneStem reports a pattern that a stem's postings answer, with no text read.
func (p *Pattern) isOneStem() bool {
	return p.isOneAtom() && p.words[0][0][0].mask == index.SameStem && p.words[0][0][0].refused == 0
}

// phrasePattern takes every word as it is written.
func phrasePattern(words []word) Pattern {
	p := Pattern{words: make([][]spelling, len(words))}
	for i, w := range words {
		p.words[i] = []spelling{{exactForm(w.term)}}
		if w.parts != nil {
			p.words[i] = append(p.words[i], spell(w.parts, exactForm))
		}
	}
	return p
}

// literalPattern also wants punctuation, and no space, between the words, and the dashes of a one-word flag.
func literalPattern(words []word) Pattern {
	atoms := spell(termsOf(words), exactForm)
	for i := 1; i < len(atoms); i++ {
		atoms[i].refused = ^(attached | hyphenated | prefixed | underscored)
	}
	if len(words) == 1 && words[0].joint == analysis.Dashed {
		atoms[0].refused = ^dashed
	}
	return single(atoms...)
}

// identifierPattern takes whole identifiers only: max_surge is not in min_max_surge, nor in "max surge".
func identifierPattern(words []word) Pattern {
	atoms := spell(termsOf(words), exactForm)
	for i, w := range words {
		allowed := joints(1) << w.joint
		if allowed != prefixed && allowed != underscored {
			allowed = spaced | attached | hyphenated | dashed
		}
		atoms[i].refused = ^allowed
	}
	p := single(atoms...)
	p.refusedAfter = underscored
	return p
}

// namePattern is identifierPattern with the very punctuation that was typed, for a flag, a setting or an identifier.
func namePattern(words []word) Pattern {
	p := identifierPattern(words)
	atoms := p.words[0][0]
	for i, w := range words {
		switch {
		case w.joint == analysis.Hyphenated:
			// --batch-limit is another flag than --experimental-batch-limit.
			atoms[i].refused, p.refusedAfter = ^hyphenated, p.refusedAfter|hyphenated
			atoms[0].refused |= hyphenated
		case w.joint == analysis.Attached && i > 0:
			atoms[i].refused = ^attached
		case w.joint == analysis.Dashed && len(words) == 1:
			atoms[i].refused, p.refusedAfter = ^dashed, p.refusedAfter|hyphenated
		}
	}
	return p
}

// next steps over the token at i, and over its parts if it has any.
func next(text []index.Code, i int) int {
	i++
	if i < len(text) && text[i].Joint() == analysis.FirstPart {
		for i++; i < len(text) && text[i].Joint() == analysis.NextPart; {
			i++
		}
	}
	return i
}

func (s spelling) matchAt(text []index.Code, i int) int {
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

// MatchAt gives the end of the pattern if it starts at text[i], else zero. Each word takes the first
// spelling that fits, so the cost is linear whatever the query.
func (p *Pattern) MatchAt(text []index.Code, i int) int {
	for _, word := range p.words {
		end := 0
		for n := 0; n < len(word) && end == 0; n++ {
			end = word[n].matchAt(text, i)
		}
		if end == 0 {
			return 0
		}
		i = end
	}
	if i < len(text) && p.refusedAfter.has(text[i]) {
		return 0
	}
	return i
}

// Starts is a quick test of whether some pattern could start at a token: one bit for each group of stems.
type Starts [32]uint64

func (s *Starts) add(code index.Code) { s[code.Group()/64] |= 1 << (code.Group() % 64) }

// Has is false only if no pattern starts with the token.
func (s *Starts) Has(code index.Code) bool { return s[code.Group()/64]&(1<<(code.Group()%64)) != 0 }

// Add takes in a pattern.
func (s *Starts) Add(p Pattern) {
	for _, written := range p.words[0] {
		if written[0].prefix == nil {
			s.add(written[0].code)
			continue
		}
		for code := range written[0].prefix.words {
			s.add(code)
		}
	}
}

// seek gives the next place, from i on, where a pattern could start.
func (s *Starts) seek(text []index.Code, i int) int {
	for n, code := range text[i:] {
		if s.Has(code) {
			return i + n
		}
	}
	return len(text)
}
