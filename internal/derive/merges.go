package derive

import (
	"cmp"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/derive/lineage"
	"github.com/mergedex/mergedex/internal/derive/message"
)

// A fork numbers its own pull requests from 1. Nested in a pull request with a number past minUpstreamNumber
// and forkRatio times its own, a merge is taken for a fork's.
const (
	minUpstreamNumber = 1000
	forkRatio         = 20
)

// merge is a commit's claim to have merged a pull request.
type merge struct {
	change.Statement
	lineage.Placement
	node    lineage.Node
	commit  *change.Commit
	brought []lineage.Span
	shared  bool   // The commit merges several pull requests, each through a parent of its own.
	inside  *merge // The nearest merge that brought this one.

	own     []lineage.Node // The commits that it brought, less those of nested pull requests.
	copies  []*merge
	members []*merge // Of a rollup.
}

// changes lists the commits whose changed paths are the pull request's.
func (m *merge) changes() []lineage.Node {
	if m.shared {
		return m.own
	}
	return []lineage.Node{m.node}
}

// landings lists where the pull request's merge and its copies are.
func (m *merge) landings() []lineage.Node {
	nodes := []lineage.Node{m.node}
	for _, copied := range m.copies {
		nodes = append(nodes, copied.node)
	}
	return nodes
}

// LooksMerged guesses cheaply, from the commit alone, whether Changes will list it.
func LooksMerged(commit *change.Commit) bool {
	subject, _, _ := strings.Cut(commit.Message, "\n")
	return len(commit.Parents) == 2 && len(message.Parse("", subject)) == 1
}

func (d *Draft) parseMessages() [][]change.Statement {
	statements := make([][]change.Statement, len(d.graph.Commits))
	var group sync.WaitGroup
	workers := runtime.GOMAXPROCS(0)
	for worker := range workers {
		group.Go(func() {
			for i := worker; i < len(statements); i += workers {
				statements[i] = message.Parse(d.repo, d.graph.Commits[i].Message)
			}
		})
	}
	group.Wait()
	return statements
}

// readClaims lists every claim in graph order.
func (d *Draft) readClaims() []*merge {
	var claims, outermost []*merge
	for i, statements := range d.parseMessages() {
		node, first := lineage.Node(i), len(claims)
		for position, statement := range statements {
			if statement.Number == 0 || statement.Squash && !d.placements[node].Mainline {
				continue
			}
			claim := &merge{Statement: statement, Placement: d.placements[node], node: node, commit: d.graph.Commits[node], brought: d.graph.Brought(node)}
			if len(statements) > 1 && len(statements) == len(claim.brought) {
				claim.shared, claim.brought = true, claim.brought[position:position+1]
			}
			claims = append(claims, claim)
		}
		if first < len(claims) && len(claims[first].brought) > 0 {
			for start := claims[first].brought[0].Start; len(outermost) > 0 && outermost[len(outermost)-1].node >= start; {
				outermost[len(outermost)-1].inside = claims[first]
				outermost = outermost[:len(outermost)-1]
			}
		}
		outermost = append(outermost, claims[first:]...)
	}
	return claims
}

// chooseMerges settles which claim to each number is real. The rest are its copies, or ordinary commits.
func (d *Draft) chooseMerges(claims []*merge) {
	claims = slices.DeleteFunc(claims, d.isForks)
	chosen := make(map[int]*merge, len(claims))
	for _, claim := range claims {
		if rival := chosen[claim.Number]; rival == nil || d.outranks(claim, rival) {
			chosen[claim.Number] = claim
		}
	}
	for _, claim := range claims {
		switch original := chosen[claim.Number]; {
		case claim == original:
			d.merges = append(d.merges, claim)
			if claim.Member && claim.inside != nil && claim.inside.Rollup {
				claim.inside.members = append(claim.inside.members, claim)
			}
		case claim.node != original.node && isCopy(claim, original):
			original.copies = append(original.copies, claim)
		}
	}
}

func (d *Draft) isForks(claim *merge) bool {
	if claim.Mainline || claim.Member {
		return false
	}
	for outer := claim.inside; outer != nil; outer = outer.inside {
		if outer.Number > minUpstreamNumber && outer.Number > claim.Number*forkRatio {
			return !d.importsHistory(outer)
		}
	}
	return false
}

// importsHistory reports whether a merge brought a history with a root of its own. Such a root is placed first.
func (d *Draft) importsHistory(m *merge) bool {
	return slices.ContainsFunc(m.brought, func(span lineage.Span) bool {
		return span.Start < span.End && len(d.graph.Parents(span.Start)) == 0
	})
}

// outranks first trusts a claim that says it is a pick of the other, as a fix may be picked to the default branch too.
func (d *Draft) outranks(claim, rival *merge) bool {
	if picks, picked := claim.saysItPicks(rival), rival.saysItPicks(claim); picks != picked {
		return picked
	}
	return d.credibility(claim) > d.credibility(rival)
}

func (m *merge) saysItPicks(other *merge) bool {
	return slices.ContainsFunc(message.PickedCommits(m.commit.Message), func(hash string) bool { return strings.HasPrefix(other.commit.SHA, hash) })
}

// credibility ranks claims to one number. Each sign outweighs all those after it.
func (d *Draft) credibility(claim *merge) (score int) {
	for _, holds := range []bool{
		d.inSeries(claim.Forge),
		claim.Squash || len(claim.commit.Parents) > 1,
		claim.Mainline,
		claim.Branch == d.facts.DefaultBranch,
		!claim.Squash,
	} {
		score *= 2
		if holds {
			score++
		}
	}
	return score
}

// inSeries is false for a GitHub number in a history that has moved to GitLab, where numbering began again.
func (d *Draft) inSeries(forge change.Forge) bool {
	return cmp.Or(forge, change.GitHub).SharesNumbers() == d.upstream.Forge.SharesNumbers()
}

func isCopy(claim, original *merge) bool {
	if claim.Squash {
		return claim.Title == original.Title || claim.Branch != original.Branch
	}
	return claim.Author == original.Author && claim.HeadBranch == original.HeadBranch && (claim.HeadBranch != "" || claim.Title == original.Title)
}

// attributeCommits gives each commit to the innermost pull request that brought it.
func (d *Draft) attributeCommits() {
	d.owner = make([]*merge, len(d.graph.Commits))
	for _, m := range d.merges {
		for _, span := range m.brought {
			for node := span.Start; node < span.End; node++ {
				if d.owner[node] == nil {
					d.owner[node] = m
					m.own = append(m.own, node)
				}
			}
		}
		if d.owner[m.node] == nil {
			d.owner[m.node] = m
		}
	}
	for _, m := range d.merges {
		for _, copied := range m.copies {
			d.owner[copied.node] = cmp.Or(d.owner[copied.node], m)
		}
	}
}
