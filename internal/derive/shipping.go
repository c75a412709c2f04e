package derive

import (
	"maps"
	"slices"
	"strings"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/derive/lineage"
)

// shipping places records in versions, by ancestry alone.
type shipping struct {
	snapshots
	versions, stable         []lineage.Version
	earliest, earliestStable []int
	branches                 map[string]lineage.Node
	lines                    []releaseLine // Oldest first.
}

// releaseLine is a line with a stable version. Its ends are its newest version and, if it has one, its branch.
type releaseLine struct {
	name string
	ends []lineage.Node
}

func (d *Draft) ship(records []*record, versions []lineage.Version) {
	s := &shipping{
		snapshots: snapshots{d.graph, map[lineage.Node]*snapshot{}},
		versions:  versions, stable: lineage.Stable(versions), branches: map[string]lineage.Node{},
	}
	s.earliest, s.earliestStable = d.graph.Earliest(s.versions), d.graph.Earliest(s.stable)
	for _, tip := range d.graph.Tips {
		if !tip.Tag {
			s.branches[tip.Name] = tip.Node
		}
	}
	s.findLines()
	for _, r := range records {
		s.markReverted(r)
		if r.merge != nil && len(versions) > 0 {
			s.markVersions(r)
			s.markMissingLines(r)
		}
	}
}

func (s *shipping) findLines() {
	for i, version := range s.stable {
		if i+1 < len(s.stable) && s.stable[i+1].Line == version.Line {
			continue
		}
		line := releaseLine{name: version.Line, ends: []lineage.Node{version.Node}}
		for name, node := range s.branches {
			if lineOfBranch(name) == version.Line {
				line.ends = append(line.ends, node)
			}
		}
		s.lines = append(s.lines, line)
	}
}

// lineOfBranch gives "1.9" for release-1.9, release/v1.9.x and 1-9-stable.
func lineOfBranch(name string) string {
	notDigit := func(r rune) bool { return r < '0' || r > '9' }
	return strings.ReplaceAll(strings.TrimFunc(name, notDigit), "-", ".")
}

// markReverted tells what became of a record on its own branch.
func (s *shipping) markReverted(r *record) {
	if !r.mayBeReverted() {
		return
	}
	tip, ok := s.branches[r.Branch]
	if !ok || r.merge == nil {
		tip = wholeHistory
	}
	branch := s.at(tip)
	carried := r.carried()
	r.Reverted = !slices.ContainsFunc(carried, branch.standing)
	reverts, restores := slices.Clone(r.revertedBy), []*record(nil)
	for _, change := range carried {
		for _, revert := range branch.reverts(change) {
			if r.Reverted || len(carried) == 1 {
				reverts = append(reverts, revert.carrier)
			}
			for _, restore := range branch.reverts(revert) {
				if branch.standing(restore) {
					restores = append(restores, restore.carrier)
				}
			}
		}
	}
	if r.RevertedBy = numbers(reverts); !r.Reverted && len(reverts) > 0 {
		r.RestoredBy = numbers(restores)
	}
}

// carried lists the changes that a pull request merged: those that it picks, or else its own. It stands while any does.
func (r *record) carried() []arrival {
	if len(r.picks) == 0 {
		return []arrival{{r, r}}
	}
	carried := make([]arrival, len(r.picks))
	for i, change := range r.picks {
		carried[i] = arrival{change, r}
	}
	return carried
}

func (r *record) mayBeReverted() bool {
	isReverted := func(other *record) bool { return len(other.revertedBy) > 0 }
	return isReverted(r) || slices.ContainsFunc(r.picks, isReverted) || slices.ContainsFunc(r.backports(), isReverted)
}

func (s *shipping) markVersions(r *record) {
	if at := s.earliest[r.merge.node]; at >= 0 {
		r.FirstRelease = s.versions[at].Tag
	}
	r.Unreleased = true
	via := map[int]int{}
	note := func(node lineage.Node, number int) {
		r.Unreleased = r.Unreleased && s.earliest[node] < 0
		if _, noted := via[s.earliestStable[node]]; !noted && s.earliestStable[node] >= 0 {
			via[s.earliestStable[node]] = number
		}
	}
	note(r.merge.node, 0)
	for _, backport := range r.backports() {
		if backport.merge != nil {
			for _, node := range backport.merge.landings() {
				note(node, backport.Number)
			}
		}
	}
	for _, copied := range r.merge.copies {
		note(copied.node, 0)
	}
	for _, at := range slices.Sorted(maps.Keys(via)) {
		version := s.stable[at]
		reverted := r.mayBeReverted() && !r.survives(s.at(version.Node))
		r.ShippedIn = append(r.ShippedIn, change.Shipment{Version: version.Tag, Via: via[at], Reverted: reverted})
	}
}

// survives is has for a record that may itself be a backport, which a revert of its originals undoes too.
func (r *record) survives(in *snapshot) bool {
	if len(r.picks) > 0 && in.holds(r) {
		return slices.ContainsFunc(r.carried(), in.standing)
	}
	return in.has(r)
}

// markMissingLines finds where upgrading would lose a backported change.
func (s *shipping) markMissingLines(r *record) {
	if r.Reverted || len(r.picks) > 0 || len(r.pickedBy)+len(r.merge.copies) == 0 {
		return
	}
	olderHasIt := false
	for _, line := range s.lines {
		if slices.ContainsFunc(line.ends, func(end lineage.Node) bool { return s.at(end).has(r) }) {
			olderHasIt = true
		} else if olderHasIt {
			r.MissingFrom = append(r.MissingFrom, line.name)
		}
	}
}
