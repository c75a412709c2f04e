// Package lineage answers questions of ancestry: what a merge brought, which branch took it, which versions hold it.
// It is pure.
package lineage

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mergedex/mergedex/internal/change"
)

// Node is a commit's place in a Graph. Parents come before their children, and what a merge brought comes just before it.
type Node int32

// Graph is the commits that some tip reaches, in an order that depends on the history alone.
type Graph struct {
	Commits []*change.Commit
	Tips    []Tip // The default branch, the other branches, then the tags.

	parents [][]Node
	entered []Node // How many nodes had a place when the walk first met each commit.
	nodes   map[string]Node
	hashes  []string // With byHash, made when first needed.
	byHash  []Node
}

// Tip is a branch or a tag in a Graph.
type Tip struct {
	change.Tip
	Node Node
	// The nodes from FirstNew to Node are those that no earlier tip reaches.
	FirstNew Node
}

// NewGraph orders the commits. It ignores parents and tips that are not among them, as at the edge of a shallow clone.
func NewGraph(commits []*change.Commit, tips []change.Tip, defaultBranch string) *Graph {
	unplaced := make(map[string]*change.Commit, len(commits))
	for _, commit := range commits {
		unplaced[commit.SHA] = commit
	}
	g := &Graph{nodes: make(map[string]Node, len(commits))}
	for _, tip := range sortTips(tips, defaultBranch) {
		firstNew := g.end()
		g.place(tip.SHA, unplaced)
		if node, ok := g.nodes[tip.SHA]; ok {
			g.Tips = append(g.Tips, Tip{Tip: tip, Node: node, FirstNew: firstNew})
		}
	}
	return g
}

// sortTips puts release-1.6 before release-1.6.3 and release-1.10, so that shared history goes to the older branch.
func sortTips(tips []change.Tip, defaultBranch string) []change.Tip {
	rank := func(tip change.Tip) int {
		switch {
		case tip.Tag:
			return 2
		case tip.Name == defaultBranch:
			return 0
		}
		return 1
	}
	return slices.SortedFunc(slices.Values(tips), func(a, b change.Tip) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(len(a.Name), len(b.Name)), cmp.Compare(a.Name, b.Name))
	})
}

// place adds a commit after its ancestors, first parents first. It keeps its own stack, as histories are deep.
func (g *Graph) place(sha string, unplaced map[string]*change.Commit) {
	type visit struct {
		commit     *change.Commit
		entered    Node
		nextParent int
	}
	var stack []visit
	enter := func(sha string) {
		if commit, ok := unplaced[sha]; ok {
			delete(unplaced, sha)
			stack = append(stack, visit{commit: commit, entered: g.end()})
		}
	}
	for enter(sha); len(stack) > 0; {
		top := &stack[len(stack)-1]
		if top.nextParent < len(top.commit.Parents) {
			top.nextParent++
			enter(top.commit.Parents[top.nextParent-1])
			continue
		}
		parents := make([]Node, 0, len(top.commit.Parents))
		for _, parent := range top.commit.Parents {
			if node, ok := g.nodes[parent]; ok {
				parents = append(parents, node)
			}
		}
		g.nodes[top.commit.SHA] = g.end()
		g.Commits = append(g.Commits, top.commit)
		g.parents = append(g.parents, parents)
		g.entered = append(g.entered, top.entered)
		stack = stack[:len(stack)-1]
	}
}

func (g *Graph) end() Node { return Node(len(g.Commits)) }

// Parents lists a commit's parents that are in the graph.
func (g *Graph) Parents(node Node) []Node { return g.parents[node] }

// Find locates a commit by its hash, or by a start of it that no other commit shares.
func (g *Graph) Find(prefix string) (Node, bool) {
	if node, ok := g.nodes[prefix]; ok {
		return node, true
	}
	g.sortHashes()
	at, _ := slices.BinarySearchFunc(g.byHash, prefix, func(node Node, prefix string) int { return cmp.Compare(g.hashes[node], prefix) })
	matches := func(at int) bool { return at < len(g.byHash) && strings.HasPrefix(g.hashes[g.byHash[at]], prefix) }
	if !matches(at) || matches(at+1) {
		return 0, false
	}
	return g.byHash[at], true
}

func (g *Graph) sortHashes() {
	if len(g.byHash) == len(g.parents) {
		return
	}
	for node := range g.end() {
		g.hashes = append(g.hashes, g.Commits[node].SHA)
		g.byHash = append(g.byHash, node)
	}
	slices.SortFunc(g.byHash, func(a, b Node) int { return cmp.Compare(g.hashes[a], g.hashes[b]) })
}

// Compact frees most of the graph's memory. Tips, Find and Ancestors still work, and become safe for concurrent use.
func (g *Graph) Compact() {
	g.sortHashes()
	g.Commits, g.nodes, g.entered = nil, nil, nil
}
