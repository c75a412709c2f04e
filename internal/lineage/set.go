package lineage

import (
	"iter"
	"math/bits"
)

// Set is a set of nodes. The nil Set is empty.
type Set []uint64

// Has reports whether the node is in the set.
func (s Set) Has(node Node) bool {
	return node >= 0 && int(node/64) < len(s) && s[node/64]&(1<<(node%64)) != 0
}

func (s Set) add(node Node) { s[node/64] |= 1 << (node % 64) }

// Ancestors is a commit and all that it contains.
func (g *Graph) Ancestors(tip Node) Set {
	set := make(Set, tip/64+1)
	set.add(tip)
	for node := tip; node >= 0; node-- {
		if set.Has(node) {
			for _, parent := range g.parents[node] {
				set.add(parent)
			}
		}
	}
	return set
}

// Without yields the nodes of s that other lacks.
func (s Set) Without(other Set) iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for i, word := range s {
			if i < len(other) {
				word &^= other[i]
			}
			for ; word != 0; word &= word - 1 {
				if !yield(Node(i*64 + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}
