package index

import (
	"math/bits"

	"github.com/mergedex/mergedex/internal/search/analysis"
)

// neighbours is a Bloom filter of the stems in all records, and of the pairs that stand side by side.
// It rules out nearly every wrong way to split a word, such as "dep loyment", before any postings are read.
type neighbours struct {
	bits  bitset
	shift int
}

// bare is paired with each stem that some record has as a word.
const bare = analysis.SameStem

func newNeighbours(texts [][]analysis.Code) neighbours {
	tokens := 0
	for _, text := range texts {
		tokens += len(text)
	}
	width := min(max(bits.Len(uint(4*tokens)), 10), 27)
	n := neighbours{bits: newBitset(1 << width), shift: 64 - width}
	for _, text := range texts {
		// A word with parts is a neighbour both whole and by its outer parts.
		var last, lastWhole, before, beforeWhole analysis.Code
		for _, code := range text {
			switch code.Joint() {
			case analysis.NextPart:
				before, beforeWhole = last, last
			case analysis.FirstPart:
			default:
				before, beforeWhole, lastWhole = last, lastWhole, code
			}
			n.bits.add(n.place(0, code))
			if code&analysis.SameWord == code&analysis.SameStem {
				n.bits.add(n.place(bare, code))
			}
			n.bits.add(n.place(before, code))
			if beforeWhole != before {
				n.bits.add(n.place(beforeWhole, code))
			}
			last = code
		}
	}
	return n
}

func (n *neighbours) place(first, second analysis.Code) doc {
	pair := uint64(first&analysis.SameStem)<<32 | uint64(second&analysis.SameStem)
	return doc((pair ^ pair>>29) * 0x9e3779b97f4a7c15 >> n.shift)
}

// mayBeWord tells the stem "evict" from the stem "devic".
func (n *neighbours) mayBeWord(stem string) bool {
	return n.bits.has(n.place(bare, analysis.StemCode(stem)))
}

// mayFollow is false only if no record has second right after first. A zero first asks about second alone.
func (n *neighbours) mayFollow(first, second analysis.Code) bool {
	return n.bits.has(n.place(0, second)) && n.bits.has(n.place(first, second))
}
