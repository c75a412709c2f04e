package derive

import (
	"slices"

	"github.com/mergedex/mergedex/internal/derive/changelog"
	"github.com/mergedex/mergedex/internal/derive/lineage"
)

// A pick with this share of its original's changed lines, in percent, has them all squashed, whatever its commits say.
const squashedShare = 90

// markPartialPicks marks the picks that leave out a commit of their original. Commits picked one by one add up,
// so the pick that completes a change on its branch is whole.
func (d *Draft) markPartialPicks(all *index, sources map[*record][]source) {
	pickers := map[*record][]*record{}
	for _, r := range all.records {
		for _, e := range r.picks {
			pickers[e.to] = append(pickers[e.to], r)
		}
	}
	for _, r := range all.records {
		for i, e := range r.picks {
			if e.to == nil || !slices.ContainsFunc(sources[r], func(s source) bool { return s.of == e.to }) {
				continue
			}
			var soFar, inAll []lineage.Node
			for _, other := range pickers[e.to] {
				for _, s := range sources[other] {
					if s.of != e.to {
						continue
					}
					if d.Graph.Contains(r.node(), other.node()) {
						soFar = append(soFar, s.node)
					} else if other.Branch == r.Branch {
						inAll = append(inAll, s.node)
					}
				}
			}
			r.picks[i].partial = d.leavesOut(e.to, soFar) && !d.mayHoldRest(r, e.to, len(sources[r]))
			r.picks[i].completed = r.picks[i].partial && !d.leavesOut(e.to, append(inAll, soFar...))
		}
	}
}

// leavesOut reports whether a change has work outside the given commits. A changelog's entry is none.
func (d *Draft) leavesOut(r *record, commits []lineage.Node) bool {
	if !r.unit.Rebased && slices.Contains(commits, r.node()) {
		return false
	}
	editsChangelog := slices.ContainsFunc(r.Paths, changelog.IsFile)
	return slices.ContainsFunc(d.Edits(r.unit), func(node lineage.Node) bool {
		isEntry := editsChangelog && onlyEditsChangelog(d.commits[node].Paths)
		return !isEntry && !slices.Contains(commits, node)
	})
}

// mayHoldRest reports whether a pick may have the commits that it seems to lack, squashed or written anew.
func (d *Draft) mayHoldRest(pick, original *record, traced int) bool {
	if pick.patch != "" && pick.patch == original.patch {
		return true
	}
	shared, files := sharedFiles(original, pick)
	if traced < len(d.Edits(pick.unit)) {
		return shared == files || len(pick.Own) >= len(d.Edits(original.unit))
	}
	return shared == files && pick.Stats != nil && original.Stats != nil && traced == 1 &&
		100*(pick.Stats.Added+pick.Stats.Removed) >= squashedShare*(original.Stats.Added+original.Stats.Removed)
}
