package derive

import (
	"maps"
	"slices"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/derive/landing"
	"github.com/mergedex/mergedex/internal/derive/lineage"
)

// index finds the records that are being derived.
type index struct {
	records  []*record
	byNumber map[int]*record
	byUnit   map[*landing.Unit]*record
	byEntry  map[*lineage.Entry]*record
}

func newIndex(records []*record) *index {
	all := &index{
		records: records, byNumber: make(map[int]*record, len(records)),
		byUnit:  make(map[*landing.Unit]*record, len(records)),
		byEntry: map[*lineage.Entry]*record{},
	}
	for _, r := range records {
		if r.Number != 0 {
			all.byNumber[r.Number] = r
		}
		if r.unit != nil {
			all.byUnit[r.unit] = r
		}
	}
	return all
}

// entry is a record's place in the ledger, which only the few with a link or a copy need.
func (all *index) entry(r *record) *lineage.Entry {
	if r.entry == nil {
		r.entry = &lineage.Entry{}
		if r.unit != nil {
			r.entry.Landings = r.unit.Landings()
		}
		all.byEntry[r.entry] = r
	}
	return r.entry
}

// edge leads from a backport or a revert to what it picks or undoes.
type edge struct {
	to        *record // Nil when a stated number has no record.
	number    int
	evidence  change.Evidence
	partial   bool // It has only some of the commits.
	completed bool // Later picks on its branch have the rest.
}

func leadsTo(edges []edge, r *record) bool {
	return slices.ContainsFunc(edges, func(e edge) bool { return e.to == r })
}

func (e edge) link(linkType change.LinkType) change.Link {
	link := change.Link{
		Type: linkType, Name: change.Name{Number: e.number}, Evidence: e.evidence,
		Partial: e.partial && !e.completed, Piece: e.completed,
	}
	if e.to != nil {
		link.Name, link.Branch = e.to.Name(), e.to.Branch
	}
	return link
}

// link finds the backports and reverts, and tells both ends.
func (d *Draft) link(all *index) {
	alike := d.findAlike(all)
	for _, r := range all.records {
		r.Links, r.reverts = nil, d.findReverts(r, all, alike)
	}
	d.findPicks(all, alike)
	var linked []*record
	for _, r := range all.records {
		if len(r.picks) > 0 {
			// The pick of a revert repeats its words, but undoes on its own branch whatever the revert does.
			r.reverts = slices.DeleteFunc(r.reverts, func(e edge) bool {
				return e.to != nil && e.to.Branch != r.Branch && !e.partial && e.evidence != change.Stated
			})
		}
		if len(r.picks)+len(r.reverts) > 0 {
			linked = append(linked, r)
		}
	}
	slices.SortFunc(linked, compareAge)
	for _, r := range linked {
		all.enter(r)
	}
	for age, r := range slices.SortedFunc(maps.Values(all.byEntry), compareAge) {
		r.entry.Age = age
	}
	for _, r := range all.byEntry {
		all.listBackports(r)
	}
}

func (all *index) enter(r *record) {
	for _, e := range r.picks {
		r.Links = append(r.Links, e.link(change.BackportOf))
		if e.to != nil {
			all.entry(r).Picks(all.entry(e.to), e.partial)
			r.Picked = append(r.Picked, &e.to.Subject)
		}
	}
	for _, e := range r.reverts {
		r.Links = append(r.Links, e.link(change.Reverts))
		if e.to == nil {
			continue
		}
		e.to.Links = append(e.to.Links, edge{to: r, evidence: e.evidence, partial: e.partial}.link(change.RevertedBy))
		if !e.partial {
			all.entry(r).Reverts(all.entry(e.to))
			r.Reverted = append(r.Reverted, &e.to.Subject)
		}
	}
}

// listBackports names the picks of a change and the picks of those, each with the evidence of its own link.
func (all *index) listBackports(original *record) {
	var backports []*record
	for _, entry := range original.entry.Backports() {
		backports = append(backports, all.byEntry[entry])
	}
	slices.SortFunc(backports, compareAge)
	for _, backport := range backports {
		direct := slices.IndexFunc(backport.picks, func(e edge) bool { return e.to == original })
		back := backport.picks[max(direct, 0)]
		back.to, back.partial = backport, !backport.entry.CarriesAll(original.entry)
		link := back.link(change.BackportedBy)
		link.Indirect = direct < 0
		original.Links = append(original.Links, link)
	}
}
