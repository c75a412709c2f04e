// Package notes arranges the pull requests of a range into release notes. It is pure.
package notes

import (
	"cmp"
	"slices"

	"github.com/mergedex/mergedex/internal/change"
)

// Notes is the changes of a range, each once.
type Notes struct {
	Repo           change.Repo
	From, To       string
	ActionRequired []Entry
	Sections       []Section
	Reverted       []Entry // Merged and undone within the range.
	Dependencies   []Dependency
	Contributors   []Contributor // People, by name. Bots are left out.
	Query          string        // What narrowed them.
	Part, Parts    int           // A range of more than PartSize changes has several parts, the newest first.
}

// PartSize is the most changes in one part of the notes.
const PartSize = 20_000

// Dependency is what a range did to one module of one manifest, from its first version to its last.
type Dependency struct {
	change.DependencyChange
	By []change.Name
}

// Contributor is an author or a co-author.
type Contributor struct {
	change.Person
	Changes   int
	FirstTime bool // Their first change in the repository's history is in these notes.
}

// FileName names a download of the notes.
func (n *Notes) FileName(extension string) string { return "release-notes." + extension }

// Section is the changes of one kind. Kind is empty for those of no known kind, and KindUnnoted for those with no note.
type Section struct {
	Kind, Title string
	Folded      bool // Maintenance, which few readers want.
	Groups      []Group
}

// KindUnnoted marks the last section, of the changes that have only a title to show.
const KindUnnoted = "no-release-note"

// Group is a section's changes of one SIG. SIG is empty for those with none.
type Group struct {
	SIG     string
	Entries []Entry
}

// Entry is one change.
type Entry struct {
	Pull           change.Summary // The original, also when a backport brought it.
	Via            []int          // Superseded by Carriers.
	Carriers       []change.Name  // The backports that brought it.
	Text           string         // Markdown.
	FromTitle      bool           // There is no note, so Text is the title.
	ActionRequired bool
}

// Input is what notes are written from.
type Input struct {
	Repo       change.Repo
	From, To   string
	Merged     []change.Summary // The range, newest first.
	Originals  []change.Summary // What its backports pick.
	AlreadyHad map[int]int      // Keyed by the numbers of the changes that From had as backports.
}

// kinds is in the order of the sections. A change with several goes under the first.
func kinds() []Section {
	return []Section{
		{Kind: "deprecation", Title: "Deprecations"},
		{Kind: "api-change", Title: "API changes"},
		{Kind: "feature", Title: "Features"},
		{Kind: "enhancement", Title: "Enhancements"},
		{Kind: "regression", Title: "Regressions fixed"},
		{Kind: "bug", Title: "Bug fixes"},
		{Kind: "documentation", Title: "Documentation"},
		{Kind: "failing-test", Title: "Failing tests"},
		{Kind: "flake", Title: "Flaky tests"},
		{Kind: "cleanup", Title: "Cleanup"},
		{Kind: "", Title: "Other changes"},
		{Kind: KindUnnoted, Title: "Changes with no release note"},
	}
}

// Write arranges the notes: action required first, then by kind and SIG, each in merge order.
func Write(in Input) *Notes {
	notes := &Notes{Repo: in.Repo, From: in.From, To: in.To}
	sections := kinds()
	kept, reverted := changes(in)
	notes.Reverted = reverted
	for _, entry := range kept {
		if entry.ActionRequired {
			notes.ActionRequired = append(notes.ActionRequired, entry)
			continue
		}
		at := slices.IndexFunc(sections, func(section Section) bool {
			if entry.FromTitle {
				return section.Kind == KindUnnoted
			}
			return section.Kind == "" || slices.Contains(entry.Pull.Kinds, section.Kind)
		})
		sections[at].add(entry)
	}
	notes.Sections = slices.DeleteFunc(sections, func(section Section) bool { return len(section.Groups) == 0 })
	if len(notes.Sections) > 0 {
		// "Other" and "no release note" make no sense with nothing before them.
		first := &notes.Sections[0]
		if first.Kind == "" || first.Kind == KindUnnoted && len(notes.ActionRequired) == 0 {
			first.Title = "Changes"
		}
	}
	return notes
}

// add keeps the groups by name, with the nameless one last.
func (s *Section) add(entry Entry) {
	var sig string
	if len(entry.Pull.SIGs) > 0 {
		sig = entry.Pull.SIGs[0].Name
	}
	at, found := slices.BinarySearchFunc(s.Groups, sig, func(group Group, sig string) int {
		if group.SIG == "" || sig == "" {
			return cmp.Compare(sig, group.SIG)
		}
		return cmp.Compare(group.SIG, sig)
	})
	if !found {
		s.Groups = slices.Insert(s.Groups, at, Group{SIG: sig})
	}
	s.Groups[at].Entries = append(s.Groups[at].Entries, entry)
}

// Entries lists the changes that shipped, in the order of the notes.
func (n *Notes) Entries() []Entry {
	entries := slices.Clone(n.ActionRequired)
	for _, section := range n.Sections {
		for _, group := range section.Groups {
			entries = append(entries, group.Entries...)
		}
	}
	return entries
}

// Absorb takes in all of an older part but its sections.
func (n *Notes) Absorb(older *Notes) {
	n.ActionRequired, n.Reverted = append(n.ActionRequired, older.ActionRequired...), append(n.Reverted, older.Reverted...)
}
