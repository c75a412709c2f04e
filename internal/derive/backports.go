package derive

import (
	"slices"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/derive/lineage"
)

func (r *record) originals() []*record {
	return lineage.Reach(r, func(pick *record) []*record { return pick.picks })
}

func (r *record) backports() []*record {
	return lineage.Reach(r, func(original *record) []*record { return original.pickedBy })
}

// linkBackports joins each pick to its originals, and passes credit and notes down.
func (d *Draft) linkBackports(records []*record, byNumber map[int]*record) {
	for _, r := range records {
		if r.merge != nil {
			r.CherryPickOf = union(r.CherryPickOf, d.pickedByCommit(r)...)
		}
		for _, number := range r.CherryPickOf {
			if original := byNumber[number]; original != nil && original != r {
				r.picks, original.pickedBy = append(r.picks, original), append(original.pickedBy, r)
			}
		}
	}
	for _, r := range records {
		for _, backport := range slices.SortedFunc(slices.Values(r.backports()), compareAge) {
			if backport.Number != 0 {
				r.Backports = append(r.Backports, change.Backport{Number: backport.Number, Branch: backport.Branch})
			}
		}
		r.inherit()
	}
}

// pickedByCommit lists the pull requests of other branches whose commits this one picks, or whose merges it copies.
func (d *Draft) pickedByCommit(r *record) []int {
	var picked []int
	add := func(node lineage.Node) {
		if source := d.owner[node]; source != nil && source.Branch != r.merge.Branch {
			picked = append(picked, source.Number)
		}
	}
	// A pick of a pick holds the commits of both, and the numbers that it states already lead to the rest.
	stated := len(r.CherryPickOf) > 0
	for _, node := range append([]lineage.Node{r.merge.node}, r.merge.own...) {
		if source, ok := d.pickedFrom[node]; ok && (!stated || d.isMerge(source)) {
			add(source)
		}
	}
	for _, hash := range r.stated.PickedCommits {
		if source, ok := d.graph.Find(hash); ok && !stated {
			add(source)
		}
	}
	return picked
}

func (r *record) inherit() {
	originals := r.originals()
	for _, original := range originals {
		if len(original.picks) == 0 && original.Author != "" {
			r.OriginalAuthors = union(r.OriginalAuthors, original.Author)
		}
		if note := original.Note; r.Note == nil && note != nil && note.InheritedFrom == 0 {
			r.Note = &change.Note{Text: note.Text, ActionRequired: note.ActionRequired, InheritedFrom: original.Number}
		}
	}
	// Picked commits keep their authors' names, which are not the picker's.
	if len(r.CherryPickOf) > 0 && r.Author != "" && !slices.Equal(r.OriginalAuthors, []string{r.Author}) {
		r.AuthorName = ""
	}
}
