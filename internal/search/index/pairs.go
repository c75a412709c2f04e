package index

import (
	"sync/atomic"

	"github.com/mergedex/mergedex/internal/search/analysis"
)

// Clue is the hash of a stem, or of two stems side by side. Bloom filters of clues rule out most of the texts
// that a phrase would otherwise be sought in. A false hit only costs a scan.
type Clue uint32

// StemClue is the clue that a text has a stem.
func StemClue(code Code) Clue { return PairClue(EndOfText, code) }

// PairClue is the clue that a text has one stem right after another.
func PairClue(first, second Code) Clue {
	pair := uint64(first.stem())<<32 | uint64(second.stem())
	return Clue((pair ^ pair>>29) * 0x9e3779b97f4a7c15 >> 32)
}

// eachClue visits every clue of a text. A word with parts is a neighbour both whole and by its outer parts.
func eachClue(text []Code, visit func(Clue)) {
	var last, lastWhole, before, beforeWhole Code
	for _, code := range text {
		switch code.Joint() {
		case analysis.NextPart:
			before, beforeWhole = last, last
		case analysis.FirstPart:
		default:
			before, beforeWhole, lastWhole = last, lastWhole, code
		}
		visit(StemClue(code))
		visit(PairClue(before, code))
		if beforeWhole != before {
			visit(PairClue(beforeWhole, code))
		}
		last = code
	}
}

const messageClueBits = 26

// messageClues is the filter of all messages together. It rules out nearly every wrong way to split a word,
// such as "dep loyment", before any postings are read. Searches read it while an update adds to it.
type messageClues [1 << messageClueBits / 64]atomic.Uint64

func (m *messageClues) add(clue Clue) {
	if !m.has(clue) {
		m[clue>>(38-messageClueBits)].Or(1 << (clue >> (32 - messageClueBits) % 64))
	}
}

func (m *messageClues) has(clue Clue) bool {
	return m[clue>>(38-messageClueBits)].Load()&(1<<(clue>>(32-messageClueBits)%64)) != 0
}

// Passage is a run of whole lines of a diff, about passageTokens long, with a filter of its own.
type Passage struct {
	Codes []Code
	clues *[32]uint64 // Nil if the passage is quicker to read, and smaller, than a filter.
}

const (
	passageTokens    = 400
	shortestFiltered = 64
)

func newPassage(codes []Code) Passage {
	p := Passage{Codes: codes}
	if len(codes) >= shortestFiltered {
		p.clues = new([32]uint64)
		eachClue(codes, func(clue Clue) { p.clues[clue>>27] |= 1 << (clue >> 21 % 64) })
	}
	return p
}

// MayHave is false only if the passage lacks what the clue stands for.
func (p *Passage) MayHave(clue Clue) bool {
	return p.clues == nil || p.clues[clue>>27]&(1<<(clue>>21%64)) != 0
}
