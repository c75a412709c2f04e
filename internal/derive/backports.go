package derive

import (
	"slices"

	"github.com/mergedex/mergedex/internal/history"
	"github.com/mergedex/mergedex/internal/lineage"
	"github.com/mergedex/mergedex/internal/message"
)

func (r *record) originals() []*record {
	return lineage.Reach(r, func(pick *record) []*record { return pick.picks })
}

func (r *record) backports() []*record {
	return lineage.Reach(r, func(original *record) []*record { return original.pickedBy })
}

// linkBackports joins each pick to its originals, and passes credit and notes down.
func (d *Draft) linkBackports(records []*record, byNumber map[int]*record) {
	copyOf := map[lineage.Node]*merge{}
	for _, m := range d.merges {
		for _, copied := range m.copies {
			copyOf[copied.node] = m
		}
	}
	for _, r := range records {
		if r.merge != nil {
			r.CherryPickOf = union(r.CherryPickOf, d.pickedByCommit(r, copyOf)...)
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
				r.Backports = append(r.Backports, history.Backport{Number: backport.Number, Branch: backport.Branch})
			}
		}
		r.inherit()
	}
}

// pickedByCommit lists the pull requests of other branches whose commits this one says it picks, or whose merges it copies.
func (d *Draft) pickedByCommit(r *record, copyOf map[lineage.Node]*merge) []int {
	var picked []int
	add := func(source *merge) {
		if source != nil && source.Branch != r.merge.Branch {
			picked = append(picked, source.Number)
		}
	}
	hashes := slices.Clone(r.stated.PickedCommits)
	for _, node := range r.merge.own {
		add(copyOf[node])
		hashes = append(hashes, message.PickedCommits(d.graph.Commits[node].Message)...)
	}
	// A pick of a pick carries the lines of both. What the message names already leads to the rest.
	if len(r.CherryPickOf) > 0 {
		return picked
	}
	for _, hash := range hashes {
		if node, ok := d.graph.Find(hash); ok && d.graph.Commits[node].Time.Before(r.MergedAt) {
			add(d.owner[node])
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
			r.Note = &history.Note{Text: note.Text, ActionRequired: note.ActionRequired, InheritedFrom: original.Number}
		}
	}
	// Picked commits keep their authors' names, which are not the picker's.
	if len(r.CherryPickOf) > 0 && r.Author != "" && !slices.Equal(r.OriginalAuthors, []string{r.Author}) {
		r.AuthorName = ""
	}
}
