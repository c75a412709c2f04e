package index

import (
	"iter"
	"math/bits"
	"slices"
)

// doc is a record's place in a snapshot, counted from the newest.
type doc = int32

// bitset is a set of a snapshot's records. Its methods change the receiver and return it.
type bitset []uint64

func newBitset(size int) bitset { return make(bitset, (size+63)/64) }

func (b bitset) add(d doc)      { b[d>>6] |= 1 << (d & 63) }
func (b bitset) has(d doc) bool { return b[d>>6]&(1<<(d&63)) != 0 }
func (b bitset) clone() bitset  { return slices.Clone(b) }

func (b bitset) addRange(from, to doc) bitset {
	for d := from; d < to; d++ {
		b.add(d)
	}
	return b
}

func (b bitset) and(other bitset) bitset {
	for i := range b {
		b[i] &= other[i]
	}
	return b
}

func (b bitset) or(other bitset) bitset {
	for i := range b {
		b[i] |= other[i]
	}
	return b
}

func (b bitset) without(other bitset) bitset {
	for i := range b {
		b[i] &^= other[i]
	}
	return b
}

func (b bitset) count() int {
	total := 0
	for _, word := range b {
		total += bits.OnesCount64(word)
	}
	return total
}

func (b bitset) overlap(other bitset) int {
	total := 0
	for i, word := range b {
		total += bits.OnesCount64(word & other[i])
	}
	return total
}

// docs yields the members, newest first.
func (b bitset) docs() iter.Seq[doc] {
	return func(yield func(doc) bool) {
		for i, word := range b {
			for ; word != 0; word &= word - 1 {
				if !yield(doc(i<<6 + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}
