package derive

import (
	"slices"
	"strings"

	"github.com/mergedex/mergedex/internal/derive/lineage"
	"github.com/mergedex/mergedex/internal/derive/message"
)

// authorship is what a cherry-pick keeps of a commit, even when it does not say where it came from.
type authorship struct {
	name, subject string
	at            int64
}

func (d *Draft) authorship(node lineage.Node) authorship {
	commit := d.graph.Commits[node]
	subject, _, _ := strings.Cut(commit.Message, "\n")
	return authorship{commit.AuthorName, subject, commit.AuthoredAt}
}

// isMerge reports whether a pull request landed as this commit.
func (d *Draft) isMerge(node lineage.Node) bool {
	return d.owner[node] != nil && d.owner[node].node == node
}

// branchOf follows the pull request, since a release branch may later be merged into the default one.
func (d *Draft) branchOf(node lineage.Node) string {
	if owner := d.owner[node]; owner != nil && !d.placements[node].Mainline {
		return owner.Branch
	}
	return d.placements[node].Branch
}

// tracePicks finds the source of each picked commit off the default branch.
func (d *Draft) tracePicks() {
	d.pickedFrom = map[lineage.Node]lineage.Node{}
	originals := map[authorship]lineage.Node{}
	var elsewhere []lineage.Node
	for i, commit := range d.graph.Commits {
		switch node := lineage.Node(i); {
		case d.branchOf(node) != d.facts.DefaultBranch:
			elsewhere = append(elsewhere, node)
		case d.owner[node] != nil && commit.AuthoredAt != 0:
			originals[d.authorship(node)] = node
		}
	}
	for _, node := range elsewhere {
		if source, ok := originals[d.authorship(node)]; ok && len(d.graph.Parents(node)) == 1 {
			d.pickedFrom[node] = source
			continue
		}
		for _, hash := range message.PickedCommits(d.graph.Commits[node].Message) {
			if source, ok := d.graph.Find(hash); ok && d.owner[source] != nil {
				d.pickedFrom[node] = source
				break
			}
		}
	}
	for _, m := range d.merges {
		for _, copied := range m.copies {
			d.pickedFrom[copied.node] = m.node
		}
	}
	d.adoptPushedPicks(elsewhere)
}

// adoptPushedPicks treats picks that were pushed with no pull request as a copy of the merge, once a branch has them all.
func (d *Draft) adoptPushedPicks(nodes []lineage.Node) {
	type onBranch struct {
		branch string
		source lineage.Node
	}
	picked := map[onBranch]bool{}
	for _, node := range nodes {
		source, ok := d.pickedFrom[node]
		place := d.placements[node]
		if !ok || d.owner[node] != nil || d.owner[source].Branch == place.Branch {
			continue
		}
		original := d.owner[source]
		picked[onBranch{place.Branch, source}] = true
		lacking := func(own lineage.Node) bool {
			return len(d.graph.Parents(own)) == 1 && !picked[onBranch{place.Branch, own}]
		}
		if source == original.node || !slices.ContainsFunc(original.own, lacking) {
			original.copies = append(original.copies, &merge{Placement: place, node: node, commit: d.graph.Commits[node]})
			d.owner[node] = original
		}
	}
}
