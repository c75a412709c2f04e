package derive

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mergedex/mergedex/internal/change"
)

func (d *Draft) gitRecords() []*record {
	records := make([]*record, len(d.merges))
	for _, m := range d.merges {
		for _, member := range m.members {
			m.Batch = append(m.Batch, member.Number)
		}
		for _, member := range m.members {
			member.Batch = m.Batch
		}
	}
	for i, m := range d.merges {
		pull := m.Pull(d.repo, *m.commit)
		pull.Upstream = d.upstream
		if !d.inSeries(m.Forge) {
			pull.Upstream = change.Upstream{Forge: cmp.Or(m.Forge, change.GitHub)}
		}
		pull.Branch = cmp.Or(m.Branch, m.BaseBranch)
		for _, copied := range m.copies {
			pull.Copies = append(pull.Copies, change.Copy{SHA: copied.commit.SHA, Branch: copied.Branch})
		}
		d.addCommits(&pull, m)
		records[i] = &record{Record: &pull, stated: m.Statement, merge: m}
	}
	return records
}

// addCommits fills in what a pull request's own commits tell.
func (d *Draft) addCommits(pull *change.Record, m *merge) {
	if m.Squash && len(m.own) == 0 {
		// Its message is the description already.
		pull.Commits = []change.OwnCommit{{SHA: m.commit.SHA, Subject: splitMessage(m.commit).Subject}}
		pull.AuthorName = m.commit.AuthorName
	}
	for _, node := range m.own {
		commit := d.graph.Commits[node]
		own := splitMessage(commit)
		pull.Commits = append(pull.Commits, own)
		if len(commit.Parents) < 2 {
			pull.Title = cmp.Or(pull.Title, own.Subject)
			pull.AuthorName = commit.AuthorName
		}
	}
	pull.Title = cmp.Or(pull.Title, m.HeadBranch, splitMessage(m.commit).Subject)
	if m.shared {
		pull.Paths = nil
		for _, node := range m.own {
			if commit := d.graph.Commits[node]; len(commit.Parents) < 2 {
				pull.Paths = append(pull.Paths, commit.Paths...)
			}
		}
		slices.Sort(pull.Paths)
		pull.Paths = slices.Compact(pull.Paths)
	}
}

func splitMessage(commit *change.Commit) change.OwnCommit {
	subject, body, _ := strings.Cut(strings.TrimSpace(strings.ReplaceAll(commit.Message, "\r\n", "\n")), "\n")
	return change.OwnCommit{SHA: commit.SHA, Subject: strings.TrimSpace(subject), Body: strings.TrimSpace(body)}
}

// compareAge orders by merge time, then by the graph, then by number, which is all that a dump of bodies has.
func compareAge(a, b *record) int {
	if order := a.MergedAt.Compare(b.MergedAt); order != 0 {
		return order
	}
	if a.merge != nil && b.merge != nil && a.merge.node != b.merge.node {
		return cmp.Compare(a.merge.node, b.merge.node)
	}
	return cmp.Or(cmp.Compare(a.Number, b.Number), cmp.Compare(a.Entry, b.Entry))
}

// union adds to list what it lacks of more. It never writes into list's array, which a statement may share.
func union[T comparable](list []T, more ...T) []T {
	if len(more) == 0 {
		return list
	}
	seen := make(map[T]bool, len(list))
	for _, item := range list {
		seen[item] = true
	}
	list = slices.Clip(list)
	for _, item := range more {
		if !seen[item] {
			seen[item] = true
			list = append(list, item)
		}
	}
	return list
}

func numbers(records []*record) []int {
	var all []int
	for _, r := range records {
		if r.Number != 0 {
			all = append(all, r.Number)
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}
