package lineage

import "slices"

// Entry is a change as far as its standing goes: where it landed, and how it is linked.
type Entry struct {
	// Landings is the landing commit, then its copies. A dump's message has none, and goes by Age.
	Landings []Node
	Age      int // Rises with time.

	picks, pickedBy     []pick
	reverts, revertedBy []*Entry
}

type pick struct {
	other   *Entry
	partial bool
}

// Picks records that e is a backport of original.
func (e *Entry) Picks(original *Entry, partial bool) {
	e.picks = append(e.picks, pick{original, partial})
	original.pickedBy = append(original.pickedBy, pick{e, partial})
}

// Reverts records that e undoes all of target.
func (e *Entry) Reverts(target *Entry) {
	e.reverts, target.revertedBy = append(e.reverts, target), append(target.revertedBy, e)
}

// Targets lists what e reverts.
func (e *Entry) Targets() []*Entry { return e.reverts }

func others(picks []pick) []*Entry {
	entries := make([]*Entry, len(picks))
	for i, p := range picks {
		entries[i] = p.other
	}
	return entries
}

// Backports lists the picks of e and the picks of those, nearest first.
func (e *Entry) Backports() []*Entry {
	return Reach(e, func(original *Entry) []*Entry { return others(original.pickedBy) })
}

// Sources lists what e picks and what those pick, nearest first.
func (e *Entry) Sources() []*Entry {
	return Reach(e, func(backport *Entry) []*Entry { return others(backport.picks) })
}

// Originals lists the changes that e carries: the far ends of its picks, or else itself.
func (e *Entry) Originals() []*Entry {
	ends := slices.DeleteFunc(e.Sources(), func(source *Entry) bool { return len(source.picks) > 0 })
	if len(ends) == 0 {
		return []*Entry{e}
	}
	return ends
}

// WholePicks lists what e picks directly and wholly.
func (e *Entry) WholePicks() []*Entry {
	return others(slices.DeleteFunc(slices.Clone(e.picks), func(p pick) bool { return p.partial }))
}

// CarriesAll reports whether e is the original, or reaches it by whole picks alone.
func (e *Entry) CarriesAll(original *Entry) bool {
	return e == original || slices.Contains(Reach(e, (*Entry).WholePicks), original)
}
