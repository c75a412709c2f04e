package index

import (
	"slices"

	"github.com/mergedex/mergedex/internal/index/analysis"
)

// Mark is where a text has something that the query asked for.
type Mark struct {
	Start, End int // Byte offsets.
	Term       int // Which of the query's terms.
	Weight     float32
}

// Marker finds a query's matches in any text. It is for one goroutine.
type Marker struct {
	sought   []sought
	quick    starts
	initials [256]bool // Of the words that a pattern can hold. Others need no stemming.
	known    map[string]analysis.Code
	tokens   []analysis.Token
	codes    []analysis.Code
}

type sought struct {
	pattern pattern
	term    int
	weight  float32
}

func (e *evaluation) newMarker() *Marker {
	m := &Marker{known: map[string]analysis.Code{}}
	term := 0
	add := func(c *concept, weight float32) {
		for _, f := range c.forms {
			m.sought = append(m.sought, sought{f.pattern, term, weight})
			m.quick.addPattern(f.pattern)
			for _, written := range slices.Concat(f.pattern...) {
				for _, a := range written {
					m.initials[a.stem[0]] = true
				}
			}
		}
		term++
	}
	for _, c := range e.wanted {
		if !c.filler {
			add(c, c.weight())
		}
		for _, piece := range c.pieces {
			add(piece, c.pieceWeight(piece))
		}
	}
	return m
}

// Idle reports whether the query has no text to mark.
func (m *Marker) Idle() bool { return len(m.sought) == 0 }

// Marks lists the matches in order. None overlap.
func (m *Marker) Marks(text string) []Mark {
	if m.Idle() {
		return nil
	}
	m.tokens, m.codes = analysis.Split(m.tokens[:0], text), m.codes[:0]
	for _, token := range m.tokens {
		m.codes = append(m.codes, m.codeOf(token.Text)|analysis.Code(token.Joint))
	}
	var marks []Mark
	for i := 0; i < len(m.codes); i++ {
		if !m.quick.has(m.codes[i]) {
			continue
		}
		longest, end := sought{}, 0
		for _, s := range m.sought {
			if reached := s.pattern.matchAt(m.codes, i); reached > end {
				longest, end = s, reached
			}
		}
		if end > 0 {
			marks = append(marks, Mark{m.tokens[i].Start, m.tokens[end-1].End, longest.term, longest.weight})
			i = end - 1
		}
	}
	return marks
}

func (m *Marker) codeOf(token string) analysis.Code {
	if first := token[0]; first < 0x80 && !m.initials[first|0x20] {
		return 0
	}
	code, known := m.known[token]
	if !known {
		code = analysis.NewTerm(token).Code
		m.known[token] = code
	}
	return code
}
