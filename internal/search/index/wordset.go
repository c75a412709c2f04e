package index

import (
	"hash/maphash"
	"math/bits"

	segment "github.com/blevesearch/scorch_segment_api/v2"
)

// wordSet is a Bloom filter of bleve's terms. Asking it about each of the few hundred words that are
// one slip from a word is far quicker than walking every segment's dictionaries. Its answers
// are checked against bleve, so neither a false hit nor a deleted term changes a result.
type wordSet struct {
	seed      maphash.Seed
	bySegment map[segment.Segment][]uint64 // Hashes, kept for the next snapshot.
	bits      bitset
	mask      uint64
}

// newWordSet reads only the segments that the previous set, which may be nil, has not.
func newWordSet(l *lexicon, previous *wordSet) *wordSet {
	w := &wordSet{seed: maphash.MakeSeed(), bySegment: map[segment.Segment][]uint64{}}
	known := w.bySegment
	if previous != nil {
		w.seed, known = previous.seed, previous.bySegment
	}
	total := 0
	for i, part := range l.reader.Segments() {
		hashes, read := known[part.Segment()]
		if !read {
			for _, field := range []string{stemsName, wordsName} {
				l.eachTerm(field, i, "", nil, func(term string) { hashes = append(hashes, maphash.String(w.seed, term)) })
			}
		}
		w.bySegment[part.Segment()], total = hashes, total+len(hashes)
	}
	size := 1 << min(max(bits.Len(uint(16*total)), 6), 26)
	w.bits, w.mask = newBitset(size), uint64(size-1)
	for _, hashes := range w.bySegment {
		for _, hash := range hashes {
			w.bits.add(doc(hash & w.mask))
			w.bits.add(doc(hash >> 32 & w.mask))
		}
	}
	return w
}

// oneSlipFrom lists the terms that may exist and differ from word by a byte added, dropped or changed, or two swapped.
func (w *wordSet) oneSlipFrom(word string) []string {
	var found []string
	var candidate []byte
	try := func(head string, rest string, middle ...byte) {
		candidate = append(append(append(candidate[:0], head...), middle...), rest...)
		if hash := maphash.Bytes(w.seed, candidate); w.bits.has(doc(hash&w.mask)) && w.bits.has(doc(hash>>32&w.mask)) {
			found = append(found, string(candidate))
		}
	}
	for at := 0; at <= len(word); at++ {
		head, rest := word[:at], word[at:]
		for letter := byte('a'); letter <= 'z'; letter++ {
			if try(head, rest, letter); rest != "" {
				try(head, rest[1:], letter)
			}
		}
		if len(rest) > 0 {
			try(head, rest[1:])
		}
		if len(rest) > 1 {
			try(head, rest[2:], rest[1], rest[0])
		}
	}
	return found
}
