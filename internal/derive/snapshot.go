package derive

import (
	"slices"

	"github.com/mergedex/mergedex/internal/derive/lineage"
)

// arrival is a change as one pull request, itself or a backport, carried it.
type arrival struct{ change, carrier *record }

// snapshot is a branch or a version, asked which changes it has and which of them still stand.
type snapshot struct {
	commits lineage.Set // Nil stands for all of history, where the graph cannot tell.
	stands  map[arrival]bool
}

// snapshots makes the snapshot at a commit when it is first needed.
type snapshots struct {
	graph *lineage.Graph
	made  map[lineage.Node]*snapshot
}

// wholeHistory is in no graph.
const wholeHistory lineage.Node = -1

func (s snapshots) at(node lineage.Node) *snapshot {
	if s.made[node] == nil {
		s.made[node] = &snapshot{stands: map[arrival]bool{}}
		if node != wholeHistory {
			s.made[node].commits = s.graph.Ancestors(node)
		}
	}
	return s.made[node]
}

func (s *snapshot) holds(r *record) bool {
	return s.commits == nil || r.merge != nil && slices.ContainsFunc(r.merge.landings(), s.commits.Has)
}

// arrivals lists the ways in which a change came here.
func (s *snapshot) arrivals(change *record) []arrival {
	var found []arrival
	for _, carrier := range append([]*record{change}, change.backports()...) {
		if s.holds(carrier) {
			found = append(found, arrival{change, carrier})
		}
	}
	return found
}

// reverts lists the later arrivals here that undo this one, whether or not they still stand.
func (s *snapshot) reverts(a arrival) []arrival {
	var found []arrival
	for _, revert := range union(a.change.revertedBy, a.carrier.revertedBy...) {
		found = append(found, s.arrivals(revert)...)
	}
	return slices.DeleteFunc(found, func(revert arrival) bool { return compareAge(revert.carrier, a.carrier) <= 0 })
}

// standing reports whether no revert undoes the arrival. It ends, because each revert is later than what it undoes.
func (s *snapshot) standing(a arrival) bool {
	stands, known := s.stands[a]
	if !known {
		stands = !slices.ContainsFunc(s.reverts(a), s.standing)
		s.stands[a] = stands
	}
	return stands
}

// has reports whether the change came here in some form, and stands.
func (s *snapshot) has(change *record) bool {
	return slices.ContainsFunc(s.arrivals(change), s.standing)
}
