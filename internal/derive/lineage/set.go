package lineage

import (
	"iter"
	"math/bits"
	"slices"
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

// Since lists the commits that tip contains and older does not, in the order in which they reached tip.
// That is not the graph's order where another branch was merged in again and again.
func (g *Graph) Since(older Set, tip Node) []Node {
	seen := make(Set, tip/64+1)
	copy(seen, older)
	var order, stack []Node
	enter := func(node Node) bool {
		if seen.Has(node) {
			return false
		}
		seen.add(node)
		stack = append(stack, node)
		return true
	}
	for enter(tip); len(stack) > 0; {
		if top := stack[len(stack)-1]; !slices.ContainsFunc(g.parents[top], enter) {
			order, stack = append(order, top), stack[:len(stack)-1]
		}
	}
	return order
}
