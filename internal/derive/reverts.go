package derive

import (
	"regexp"
	"slices"
	"strings"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/derive/lineage"
)

var saysPartial = regexp.MustCompile(`(?im)^[^"\n]{0,40}` +
	`\b(?:part(?:ial(?:ly)?|ly)[ -]revert|reverts? (?:a |only )?(?:parts?|some|portions?) of\b)`)

// findReverts tells what a change undoes: by number, else by commit, else by a title that only one earlier change has.
func (d *Draft) findReverts(r *record, all *index, a *alike) (reverts []edge) {
	if len(r.says.reverts)+len(r.says.revertedCommits)+len(r.says.revertedRequests) == 0 && r.says.revertedTitle == "" {
		return nil
	}
	byCommit := d.revertedByCommit(r, all, a)
	for _, number := range r.says.reverts {
		if target := all.byNumber[number]; target != r {
			// What its commits undo is all that it undoes.
			partial := slices.ContainsFunc(byCommit, func(e edge) bool { return e.to == target && e.partial }) &&
				d.onlyReverts(r)
			reverts = append(reverts, edge{to: target, number: number, evidence: change.Stated, partial: partial})
		}
	}
	if !slices.ContainsFunc(reverts, func(e edge) bool { return e.to != nil }) {
		reverts = append(reverts, byCommit...)
	}
	if len(reverts) == 0 && len(r.says.picks) == 0 {
		reverts = d.revertedByTitle(r, a)
	}
	if len(reverts) == 1 && saysPartial.MatchString(r.Title+"\n"+r.Body) {
		reverts[0].partial = true
	}
	return reverts
}

func (d *Draft) onlyReverts(r *record) bool {
	return !slices.ContainsFunc(d.Edits(r.unit), func(node lineage.Node) bool {
		return !strings.Contains(d.commits[node].Message, "This reverts commit")
	})
}

// revertedByCommit lists the changes whose commits this one reverts: partly, unless that is the merge or all of them.
func (d *Draft) revertedByCommit(r *record, all *index, a *alike) (reverts []edge) {
	if r.unit == nil {
		return revertedInDump(r, all)
	}
	var undone []lineage.Node
	note := func(s source) {
		if s.of == nil || s.of == r || s.of.unit == nil || d.Graph.Contains(s.of.node(), r.node()) {
			return
		}
		undone = append(undone, s.node)
		if !leadsTo(reverts, s.of) {
			reverts = append(reverts, edge{to: s.of, evidence: change.Trailer})
		}
	}
	for _, hash := range r.says.revertedCommits {
		if node, ok := d.Graph.Find(hash); ok {
			note(d.sourceAt(node, change.Trailer, all, a))
		}
	}
	for _, number := range r.says.revertedRequests {
		if target := all.byNumber[number]; target != nil {
			note(source{of: target, node: target.node()})
		}
	}
	for i, e := range reverts {
		reverts[i].partial = d.leavesOut(e.to, undone) && !mirrors(r, e.to)
	}
	return reverts
}

// mirrors reports whether one change removes just what another added, as a squashed revert of several commits does.
func mirrors(revert, target *record) bool {
	return revert.Stats != nil && target.Stats != nil && slices.Equal(revert.Paths, target.Paths) &&
		revert.Stats.Added == target.Stats.Removed && revert.Stats.Removed == target.Stats.Added
}

// revertedInDump is revertedByCommit with no graph, where only the hashes of merges are known.
func revertedInDump(r *record, all *index) (reverts []edge) {
	for _, hash := range r.says.revertedCommits {
		for _, other := range all.records {
			if other != r && strings.HasPrefix(other.Commit, hash) && !leadsTo(reverts, other) {
				reverts = append(reverts, edge{to: other, evidence: change.Trailer})
			}
		}
	}
	return reverts
}

func (d *Draft) revertedByTitle(r *record, a *alike) []edge {
	title := change.BareTitle(r.says.revertedTitle)
	earlier := slices.DeleteFunc(slices.Clone(a.byTitle[title]), func(other *record) bool {
		if other.unit == nil || r.unit == nil {
			return compareAge(other, r) >= 0
		}
		return other == r || !slices.ContainsFunc(other.unit.Landings(), func(node lineage.Node) bool {
			return d.Graph.Contains(r.node(), node)
		})
	})
	for _, unlikely := range []func(*record) bool{
		func(other *record) bool { return change.BareTitle(other.Title) != title },
		func(other *record) bool { return other.Branch != r.Branch },
	} {
		if likely := slices.DeleteFunc(slices.Clone(earlier), unlikely); len(likely) > 0 {
			earlier = likely
		}
	}
	if len(earlier) != 1 {
		return nil
	}
	target := earlier[0]
	partial := target.unit != nil && change.BareTitle(target.Title) != title && len(d.Edits(target.unit)) > 1
	return []edge{{to: target, evidence: change.SameTitle, partial: partial}}
}
