package web

import (
	"slices"
	"strconv"

	"github.com/mergedex/mergedex/internal/catalog/notes"
	"github.com/mergedex/mergedex/internal/change"
)

// The most entries that a section shows, shared among its SIGs. The rest of a group is a link away.
const (
	openEntries       = 600
	foldedEntries     = 200
	shownContributors = 300
	rangeDependencies = 500
)

// The names of the two lists that are no kind's section, for the "section" parameter.
const (
	urgentSection   = "action-required"
	revertedSection = "reverted"
)

// NotesPage is a range's release notes, or a release's page.
type NotesPage struct {
	Range
	Notes    *notes.Notes
	Query    string // What narrows them.
	Total    int    // The changes in the whole range.
	Removals []Link
	Lists    []CountList
	Rest     *NotesRest // Set to show only what one group had no room for.
}

// NotesRest is one page of the entries that a group had no room for.
type NotesRest struct {
	Title   string
	Entries []notes.Entry
	Pager   Pager
}

// noteSection is a section as it is drawn.
type noteSection struct {
	notes.Section
	total int
}

// sectionsOf puts what needs action first and what was undone last.
func sectionsOf(n *notes.Notes) []noteSection {
	urgent := notes.Section{Kind: urgentSection, Title: "Action required", Groups: []notes.Group{{Entries: n.ActionRequired}}}
	undone := notes.Section{
		Kind: revertedSection, Title: "Merged, then reverted", Folded: true,
		Groups: []notes.Group{{Entries: n.Reverted}},
	}
	var sections []noteSection
	for _, section := range slices.Concat([]notes.Section{urgent}, n.Sections, []notes.Section{undone}) {
		drawn := noteSection{Section: section}
		for _, group := range section.Groups {
			drawn.total += len(group.Entries)
		}
		if drawn.total > 0 {
			sections = append(sections, drawn)
		}
	}
	return sections
}

// split gives the entries of a group that the notes' page shows, and the rest.
func (s noteSection) split(group notes.Group) (shown, rest []notes.Entry) {
	room := openEntries
	if s.Folded {
		room = foldedEntries
	}
	if s.total <= room {
		return group.Entries, nil
	}
	shown, _ = head(group.Entries, 1+room/len(s.Groups))
	return shown, group.Entries[len(shown):]
}

// groupKey names a group in an address.
func groupKey(section notes.Section, group notes.Group) string { return section.Kind + "/" + group.SIG }

// RestOfGroup finds the entries that the link "and 76 more" stands for.
func RestOfGroup(n *notes.Notes, key string) (title string, rest []notes.Entry) {
	for _, section := range sectionsOf(n) {
		for _, group := range section.Groups {
			if groupKey(section.Section, group) != key {
				continue
			}
			_, rest = section.split(group)
			title = section.Title
			if group.SIG != "" {
				title += ", sig/" + group.SIG
			}
			return title + ": " + grouped(len(rest)) + " more", rest
		}
	}
	return "", nil
}

// Address is the page's own, for one part of the notes.
func (p NotesPage) Address(repo string, part int) string {
	address := WithParam(p.NotesAddress(repo), "q", p.Query)
	if part <= 1 {
		return address
	}
	return WithParam(address, "part", strconv.Itoa(part))
}

func (p NotesPage) dependencies() []change.DependencyChange {
	all, _ := head(p.Notes.Dependencies, rangeDependencies)
	moves := make([]change.DependencyChange, len(all))
	for i, dependency := range all {
		moves[i] = dependency.DependencyChange
	}
	return moves
}
