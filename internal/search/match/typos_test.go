package match

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// slipsBetween is the textbook table, with swaps.
func slipsBetween(a, b string) int {
	cost := make([][]int, len(a)+1)
	for i := range cost {
		cost[i] = make([]int, len(b)+1)
		for j := range cost[i] {
			cost[i][j] = i + j
			if i == 0 || j == 0 {
				continue
			}
			cost[i][j] = 1 + min(cost[i-1][j], cost[i][j-1], cost[i-1][j-1])
			if a[i-1] == b[j-1] {
				cost[i][j] = min(cost[i][j], cost[i-1][j-1])
			}
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				cost[i][j] = min(cost[i][j], cost[i-2][j-2]+1)
			}
		}
	}
	return cost[len(a)][len(b)]
}

func TestSlipsAgreeWithTheTable(t *testing.T) {
	words := rapid.StringOfN(rapid.RuneFrom([]rune("abcd")), 3, 7, -1)
	terms := make([]string, 300)
	for i := range terms {
		terms[i] = words.Example(i)
	}
	for _, word := range terms[:80] {
		oneAway := oneSlipFrom(word, func([]byte) bool { return true })
		for _, term := range terms {
			slips := slipsBetween(word, term)
			if withinSlips(word, term, 2) != (slips <= 2) || slices.Contains(oneAway, term) != (slips <= 1) {
				t.Fatalf("%s is %d slips from %s", term, slips, word)
			}
		}
	}
}
