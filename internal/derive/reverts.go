package derive

import (
	"slices"
	"strings"

	"github.com/mergedex/mergedex/internal/derive/lineage"
	"github.com/mergedex/mergedex/internal/derive/message"
)

// linkReverts joins each revert to what it undoes: by number, else by commit, else by a title that only one record has.
func (d *Draft) linkReverts(records []*record, byNumber map[int]*record) {
	byTitle := map[string][]*record{}
	for _, r := range records {
		byTitle[r.Title] = append(byTitle[r.Title], r)
	}
	for _, r := range records {
		// The pick of a revert undoes what the revert does, on its own branch; standing follows that.
		if len(r.Reverts) == 0 && len(r.CherryPickOf) == 0 {
			if r.merge != nil {
				r.Reverts = d.revertedByCommit(r, byNumber)
			} else {
				r.Reverts = revertedInDump(r, records)
			}
			if len(r.Reverts) == 0 {
				r.Reverts = revertedByTitle(r, byTitle)
			}
		}
		for _, number := range r.Reverts {
			if target := byNumber[number]; target != nil && target != r {
				target.revertedBy = append(target.revertedBy, r)
			}
		}
	}
}

// revertedByCommit lists the pull requests whose merge, or every commit of which, this one reverts.
func (d *Draft) revertedByCommit(r *record, byNumber map[int]*record) []int {
	hashes := slices.Clone(r.stated.RevertedCommits)
	for _, node := range r.merge.own {
		text := d.graph.Commits[node].Message
		hashes = append(hashes, message.RevertedCommits(text)...)
		if target := byNumber[message.RevertedRequest(text)]; target != nil && target.merge != nil {
			hashes = append(hashes, target.Commit)
		}
	}
	if len(hashes) == 0 {
		return nil
	}
	undone := map[lineage.Node]bool{}
	var targets []*merge
	for _, hash := range hashes {
		node, ok := d.graph.Find(hash)
		if !ok || node >= r.merge.node {
			continue
		}
		// A copy, or a pick pushed with no pull request, stands for its source.
		if source, picked := d.pickedFrom[node]; picked && (d.owner[node] == nil || d.owner[node] == d.owner[source]) {
			node = source
		}
		if d.owner[node] != nil && d.owner[node] != r.merge {
			undone[node] = true
			targets = append(targets, d.owner[node])
		}
	}
	var reverted []int
	for _, target := range union(nil, targets...) {
		survives := func(node lineage.Node) bool { return !undone[node] && len(d.graph.Parents(node)) < 2 }
		if undone[target.node] || !slices.ContainsFunc(target.own, survives) {
			reverted = append(reverted, target.Number)
		}
	}
	return reverted
}

// revertedInDump is revertedByCommit with no graph, where only the hashes of merges are known.
func revertedInDump(r *record, records []*record) []int {
	var reverted []*record
	for _, hash := range r.stated.RevertedCommits {
		for _, other := range records {
			if other != r && strings.HasPrefix(other.Commit, hash) {
				reverted = append(reverted, other)
			}
		}
	}
	return numbers(reverted)
}

func revertedByTitle(r *record, byTitle map[string][]*record) []int {
	title := strings.TrimSpace(r.stated.RevertedTitle)
	if title == "" {
		return nil
	}
	earlier := slices.DeleteFunc(slices.Clone(byTitle[title]), func(other *record) bool { return compareAge(other, r) >= 0 })
	if len(earlier) > 1 {
		earlier = slices.DeleteFunc(earlier, func(other *record) bool { return other.Branch != r.Branch })
	}
	if len(earlier) != 1 {
		return nil
	}
	return numbers(earlier)
}
