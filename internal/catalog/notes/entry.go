package notes

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/derive/kinds"
)

// Entry is one change.
type Entry struct {
	Pull           change.Summary // The original, also when a backport brought it.
	Carriers       []change.Name  // The backports that brought it.
	Text           string         // Markdown that holds no HTML, image, heading or mention.
	FromTitle      bool           // There is no note, so Text is the title.
	ActionRequired bool
}

func newEntry(arrival Arrival) Entry {
	original := arrival.Original
	entry := Entry{Pull: *original}
	note := original.Note
	for _, carrier := range arrival.Carriers {
		entry.Carriers = append(entry.Carriers, carrier.Name())
		if speaksFor(carrier, original) {
			note = carrier.Note
		}
	}
	if note != nil {
		entry.Text, entry.ActionRequired = cleanNote(note.Text), note.ActionRequired
	}
	if entry.Text == "" {
		entry.Text, entry.FromTitle = titleText(original), true
	}
	return entry
}

// speaksFor prefers a backport's own note, which was written for its branch. That cannot be split among several
// originals, so it goes to the first of them, if that has none.
func speaksFor(carrier, original *change.Summary) bool {
	if own := carrier.Note; own == nil || own.Inherited || own.InheritedFrom != 0 {
		return false
	}
	picked := slices.DeleteFunc(carrier.Linked(change.BackportOf), func(link change.Link) bool { return link.Indirect })
	return len(picked) <= 1 || original.Note == nil && picked[0].ID(carrier.Repo) == original.ID()
}

// titleText drops a mark such as "fix:" or 🐛, which the section's heading replaces, and keeps its scope.
func titleText(summary *change.Summary) string {
	title := kinds.ReadTitle(summary.Title, nil)
	if title.Text == "" || len(summary.Kinds) == 0 && !summary.Breaking {
		title = kinds.Title{Text: cmp.Or(summary.Title, "(title not recorded)")}
	}
	if len(title.Scopes) == 0 {
		return cleanTitle(title.Text)
	}
	return "**" + cleanTitle(strings.Join(title.Scopes, ", ")) + ":** " + cleanTitle(title.Text)
}
