package lineage

import "slices"

// A change arrives at a commit through its own landing, a copy of that, or a backport. An arrival is undone when a
// revert of the change, or of the backport that carried it, arrives later in the graph and is not undone itself.
// A change stands wherever one of its arrivals does. Records, comparisons and notes all ask here.

// Arrival is a change as one landing of itself or of a backport carried it.
type Arrival struct {
	Change, Carrier *Entry
	Node            Node // None for a dump's message.
}

// Snapshot is one commit, asked which changes it has and which of them stand. It is not safe for concurrent use.
type Snapshot struct {
	graph   *Graph
	commits *Set // Nil for all of history.
	stands  map[Arrival]bool
}

// At takes the snapshot at a commit. At None it has every change, for when the graph cannot tell.
func (g *Graph) At(node Node) *Snapshot {
	s := &Snapshot{graph: g, stands: map[Arrival]bool{}}
	if node != None {
		s.commits = g.Ancestors(node)
	}
	return s
}

// Holds reports whether the snapshot contains a commit.
func (s *Snapshot) Holds(node Node) bool { return s.commits == nil || s.commits.Has(node) }

// landed lists the arrivals of change by way of carrier.
func (s *Snapshot) landed(change, carrier *Entry) []Arrival {
	if len(carrier.Landings) == 0 && s.commits == nil {
		return []Arrival{{change, carrier, None}}
	}
	var found []Arrival
	for _, node := range carrier.Landings {
		if s.Holds(node) {
			found = append(found, Arrival{change, carrier, node})
		}
	}
	return found
}

// Arrivals lists the ways in which a change came here, undone or not: itself first, then its backports.
func (s *Snapshot) Arrivals(change *Entry) []Arrival {
	found := s.landed(change, change)
	for _, backport := range change.Backports() {
		found = append(found, s.landed(change, backport)...)
	}
	return found
}

// Reverts lists the later arrivals here that undo this one, whether or not they still stand.
func (s *Snapshot) Reverts(a Arrival) []Arrival {
	var found []Arrival
	for _, undone := range a.chain() {
		for _, revert := range undone.revertedBy {
			for _, later := range s.Arrivals(revert) {
				if s.follows(later, a) && later.Carrier.CarriesAll(revert) && !slices.Contains(found, later) {
					found = append(found, later)
				}
			}
		}
	}
	return found
}

// chain lists what an arrival can be reverted as: its carrier, and all that shares the change's originals.
// A revert names whichever of them its author had at hand.
func (a Arrival) chain() []*Entry {
	chain := []*Entry{a.Carrier}
	originals := a.Change.Originals()
	if len(originals) > 1 {
		return append(chain, a.Change)
	}
	for _, source := range a.Carrier.Sources() {
		if source == originals[0] || slices.Contains(source.Sources(), originals[0]) {
			chain = append(chain, source)
		}
	}
	return chain
}

// mayBeReverted spares most arrivals the search, and the memory of its answer.
func (a Arrival) mayBeReverted() bool {
	isReverted := func(e *Entry) bool { return len(e.revertedBy) > 0 }
	return isReverted(a.Carrier) || slices.ContainsFunc(a.Carrier.Sources(), isReverted)
}

func (s *Snapshot) follows(later, earlier Arrival) bool {
	if later.Node == None || earlier.Node == None {
		return later.Carrier.Age > earlier.Carrier.Age
	}
	return later.Node != earlier.Node && s.graph.Contains(later.Node, earlier.Node)
}

// Standing reports whether no revert undoes the arrival. A backport of several changes stands while any of them does.
func (s *Snapshot) Standing(a Arrival) bool {
	if !a.mayBeReverted() {
		return true
	}
	if stands, known := s.stands[a]; known {
		return stands
	}
	s.stands[a] = true // Ends the search should ages and the graph disagree.
	stands := !slices.ContainsFunc(s.Reverts(a), s.Standing)
	if originals := a.Change.Originals(); stands && len(originals) > 1 {
		stands = slices.ContainsFunc(originals, func(original *Entry) bool {
			return s.Standing(Arrival{original, a.Carrier, a.Node})
		})
	}
	s.stands[a] = stands
	return stands
}

// Stands reports whether the change came here in some form, and is not undone.
func (s *Snapshot) Stands(change *Entry) bool {
	return slices.ContainsFunc(s.Arrivals(change), s.Standing)
}

// Best is the arrival that tells most of a change here: one that stands, and among those a whole one.
func (s *Snapshot) Best(arrivals []Arrival) Arrival {
	rank := func(a Arrival) (rank int) {
		if s.Standing(a) {
			rank += 4
		}
		if a.Carrier.CarriesAll(a.Change) {
			rank += 2
		}
		if len(a.Carrier.Landings) > 0 && a.Node == a.Carrier.Landings[0] {
			rank++ // A copy may lie within a backport, which is the better answer.
		}
		return rank
	}
	return slices.MaxFunc(arrivals, func(a, b Arrival) int { return rank(a) - rank(b) })
}

// Undoer is a revert that stands and undoes the arrival, if any.
func (s *Snapshot) Undoer(a Arrival) (Arrival, bool) {
	for _, original := range append([]*Entry{a.Change}, a.Change.Originals()...) {
		reverts := s.Reverts(Arrival{original, a.Carrier, a.Node})
		if at := slices.IndexFunc(reverts, s.Standing); at >= 0 {
			return reverts[at], true
		}
	}
	return Arrival{}, false
}

// NeverReverted reports whether no arrival of the change here has a revert, standing or not.
func (s *Snapshot) NeverReverted(change *Entry) bool {
	return !slices.ContainsFunc(s.Arrivals(change), func(a Arrival) bool {
		return len(s.Reverts(a)) > 0 || !s.Standing(a)
	})
}
