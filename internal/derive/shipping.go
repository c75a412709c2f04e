package derive

import (
	"maps"
	"slices"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/derive/lineage"
	"github.com/mergedex/mergedex/internal/derive/series"
)

// shipping places records in versions, by ancestry alone.
type shipping struct {
	*index
	graph                    *lineage.Graph
	versions, stable         series.Series
	earliest, earliestStable []int32
	lines                    []lineEnds // Oldest first.
	// For each stable version. Most records have just one of these, and share it.
	plain     []change.Shipment
	snapshots map[lineage.Node]*lineage.Snapshot
}

// lineEnds is a line with a stable version. Its ends are its newest version and, if it has one, its branch.
type lineEnds struct {
	name string
	ends []lineage.Node
}

func (d *Draft) ship(all *index, releases series.Releases, lines []change.Line) {
	s := &shipping{
		index: all, graph: d.Graph, versions: releases.Main, stable: releases.Main.Stable(),
		snapshots: map[lineage.Node]*lineage.Snapshot{},
	}
	s.earliest, s.earliestStable = d.Graph.Earliest(s.versions.Nodes()), d.Graph.Earliest(s.stable.Nodes())
	for _, version := range s.stable {
		s.plain = append(s.plain, change.Shipment{Version: version.Tag})
	}
	s.findEnds(lines)
	for _, r := range all.records {
		if r.unit != nil && len(r.unit.Copies) > 0 {
			all.entry(r)
		}
		if r.entry != nil {
			s.markReverted(r)
		}
		if r.unit != nil && len(s.versions) > 0 {
			s.markVersions(r)
		}
	}
	d.markComponents(all, releases.Components)
}

func (s *shipping) at(node lineage.Node) *lineage.Snapshot {
	if s.snapshots[node] == nil {
		s.snapshots[node] = s.graph.At(node)
	}
	return s.snapshots[node]
}

func (s *shipping) findEnds(lines []change.Line) {
	newest := map[string]lineage.Node{}
	for _, version := range s.stable {
		newest[version.Line] = version.Node
	}
	for _, name := range slices.SortedFunc(maps.Keys(newest), change.CompareVersions) {
		line := lineEnds{name: name, ends: []lineage.Node{newest[name]}}
		if at := slices.IndexFunc(lines, func(l change.Line) bool { return l.Name == name }); at >= 0 {
			line.ends = append(line.ends, s.graph.Branch(lines[at].Branch))
		}
		s.lines = append(s.lines, line)
	}
}

func (s *shipping) nameOf(entry *lineage.Entry) change.Name { return s.byEntry[entry].Name() }

// markReverted tells what became of a record on its own branch.
func (s *shipping) markReverted(r *record) {
	tip := lineage.None
	if r.unit != nil {
		if tip = s.graph.Branch(r.Branch); tip == lineage.None || !s.at(tip).Holds(r.node()) {
			tip = lineage.None
		}
	}
	branch, own := s.at(tip), lineage.Arrival{Change: r.entry, Carrier: r.entry, Node: r.node()}
	r.Record.Reverted = !branch.Standing(own)
	reverts := branch.Reverts(own)
	if r.Record.Reverted && len(reverts) == 0 {
		for _, original := range r.entry.Originals() {
			reverts = append(reverts, branch.Reverts(lineage.Arrival{Change: original, Carrier: r.entry, Node: r.node()})...)
		}
	}
	for _, revert := range reverts {
		carrier := s.byEntry[revert.Carrier]
		isCarrier := func(link change.Link) bool { return link.Name == carrier.Name() }
		if !slices.ContainsFunc(r.Linked(change.RevertedBy), isCarrier) {
			link := edge{to: carrier, evidence: s.byEntry[revert.Change].reverts[0].evidence}.link(change.RevertedBy)
			link.Indirect = true
			r.Links = append(r.Links, link)
		}
		for _, restore := range branch.Reverts(revert) {
			if !r.Record.Reverted && branch.Standing(restore) {
				r.Restorers = union(r.Restorers, s.nameOf(restore.Carrier))
			}
		}
	}
}

func (s *shipping) markVersions(r *record) {
	if at := s.earliest[r.node()]; at >= 0 {
		r.FirstRelease = s.versions[at].Tag
	}
	r.Unreleased = r.FirstRelease == ""
	if r.entry == nil {
		if at := s.earliestStable[r.node()]; at >= 0 {
			r.ShippedIn = s.plain[at : at+1 : at+1]
		}
		return
	}
	firstIn := map[int32][]lineage.Arrival{}
	for _, arrival := range s.at(lineage.None).Arrivals(r.entry) {
		if arrival.Node == lineage.None {
			continue
		}
		r.Unreleased = r.Unreleased && s.earliest[arrival.Node] < 0
		if at := s.earliestStable[arrival.Node]; at >= 0 {
			firstIn[at] = append(firstIn[at], arrival)
		}
	}
	for _, at := range slices.Sorted(maps.Keys(firstIn)) {
		r.ShippedIn = append(r.ShippedIn, s.shipment(r, int(at), firstIn[at]))
	}
	if !r.Record.Reverted && len(r.picks) == 0 && (r.HasLink(change.BackportedBy) || len(r.Copies) > 0) {
		s.markMissingLines(r)
	}
}

func (s *shipping) shipment(r *record, at int, arrivals []lineage.Arrival) change.Shipment {
	version := s.stable[at]
	snapshot := s.at(version.Node)
	best := snapshot.Best(arrivals)
	shipment := change.Shipment{
		Version: version.Tag, Partial: !best.Carrier.CarriesAll(r.entry), Reverted: !snapshot.Stands(r.entry),
	}
	if best.Carrier != r.entry {
		shipment.Carrier = s.nameOf(best.Carrier)
	}
	if !shipment.Reverted && s.at(lineage.None).NeverReverted(r.entry) {
		return shipment
	}
	lost := func(node lineage.Node) bool {
		revert, undone := s.at(node).Undoer(best)
		if undone = undone && !s.at(node).Stands(r.entry); undone {
			shipment.RemovedBy = s.nameOf(revert.Carrier)
		}
		return undone
	}
	if lost(version.Node) {
		return shipment
	}
	for _, later := range s.stable[at+1:] {
		if later.Line == version.Line && lost(later.Node) {
			shipment.RemovedIn = later.Tag
			return shipment
		}
	}
	ends := s.lines[slices.IndexFunc(s.lines, func(line lineEnds) bool { return line.name == version.Line })].ends
	lost(ends[len(ends)-1])
	return shipment
}

// markMissingLines finds where upgrading would lose a backported change.
func (s *shipping) markMissingLines(r *record) {
	olderHasIt := false
	arrivals := s.at(lineage.None).Arrivals(r.entry)
	for _, line := range s.lines {
		has := slices.ContainsFunc(line.ends, func(end lineage.Node) bool {
			snapshot := s.at(end)
			return slices.ContainsFunc(arrivals, func(a lineage.Arrival) bool {
				return snapshot.Holds(a.Node) && snapshot.Standing(a)
			})
		})
		if !has && olderHasIt {
			r.MissingFrom = append(r.MissingFrom, line.name)
		}
		olderHasIt = olderHasIt || has
	}
}
