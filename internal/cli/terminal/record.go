package terminal

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mergedex/mergedex/internal/http/wire"
)

const (
	shortHashDigits = 10
	longestList     = 20
)

// Record describes one pull request, with what a reader needs most at the top. The site is the server's address.
func Record(pull wire.Pull, site string) string {
	var out strings.Builder
	out.WriteString(Safe(pull.Repo+numberOf(pull.Summary)+"  "+titleOf(pull.Summary)) + "\n\n")
	out.WriteString(Table(facts(pull.Summary, site), 0))
	if note := pull.ReleaseNote; note != nil {
		heading := "Release note"
		if note.ActionRequired {
			heading += ", ACTION REQUIRED"
		}
		if note.InheritedFrom != nil {
			heading += ", from " + number(*note.InheritedFrom)
		}
		writeSection(&out, heading, note.Text)
	}
	writeSection(&out, "Description", wire.Value(pull.Body))
	writeList(&out, "Commits", wire.Map(pull.Commits, func(c wire.Commit) string { return shortHash(c.SHA) + "  " + c.Subject }))
	writeList(&out, "Paths", pull.Paths)
	return out.String()
}

// facts leaves out the rows that have nothing to say.
func facts(pull wire.Summary, site string) [][]string {
	reverted := "Reverted by"
	if pull.Reverted {
		reverted = "REVERTED by"
	}
	rows := [][]string{
		{reverted, list(pull.RevertedBy, number)},
		{"Restored by", list(pull.RestoredBy, number)},
		{"Merged", merged(pull)},
		{"Author", cmp.Or(wire.Value(pull.Author), unknown) + labelled(" (%s)", pull.AuthorName)},
		{"Shipped in", cmp.Or(list(pull.ShippedIn, shipment), "not recorded")},
		{"First release", wire.Value(pull.FirstRelease)},
		{"Missing from", strings.Join(pull.MissingFrom, ", ")},
		{"Fixes", strings.Join(pull.Fixes, ", ")},
		{"Backport of", list(pull.CherryPickOf, number)},
		{"Original by", strings.Join(pull.OriginalAuthors, ", ")},
		{"Backports", list(pull.Backports, func(b wire.Backport) string { return number(b.Number) + labelled(" to %s", b.Branch) })},
		{"Reverts", list(pull.Reverts, number)},
		{"SIGs", list(pull.SIGs, func(s wire.SIG) string { return s.Name + " (" + s.Source + labelled(": %s", s.Evidence) + ")" })},
		{"Kinds", strings.Join(pull.Kinds, ", ")},
		{"Areas", strings.Join(pull.Areas, ", ")},
		{"Priority", wire.Value(pull.Priority)},
		{"Milestone", wire.Value(pull.Milestone)},
		{"Batch", list(wire.Value(pull.Batch).PRs, number)},
		{"Mentions", strings.Join(pull.Mentions, ", ")},
		{"Page", site + pull.URL},
		{"Upstream", wire.Value(pull.UpstreamURL)},
	}
	return slices.DeleteFunc(rows, func(row []string) bool { return row[1] == "" })
}

func merged(pull wire.Summary) string {
	text := formatTime(pull.MergedAt, "2006-01-02 15:04 UTC") + labelled(" into %s", pull.Branch)
	if pull.Commit != nil {
		text += " as " + shortHash(*pull.Commit)
	}
	return text
}

func shipment(s wire.Shipment) string {
	text := s.Version
	if s.Via != nil {
		text += " via " + number(*s.Via)
	}
	if s.Reverted {
		text += " (reverted before release)"
	}
	return text
}

func labelled(format string, value *string) string {
	if value == nil {
		return ""
	}
	return fmt.Sprintf(format, *value)
}

func shortHash(sha string) string { return sha[:min(len(sha), shortHashDigits)] }

// writeSection indents its text, so that a description cannot pass for one of the facts above it.
func writeSection(out *strings.Builder, heading, text string) {
	if strings.TrimSpace(text) == "" {
		return
	}
	out.WriteString("\n" + heading + "\n")
	for line := range strings.Lines(SafeLines(strings.Trim(text, "\n"))) {
		out.WriteString(strings.TrimRight("  "+line, " \t\n") + "\n")
	}
}

func writeList(out *strings.Builder, heading string, items []string) {
	lines := wire.Map(items[:min(len(items), longestList)], Safe)
	if more := len(items) - len(lines); more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more; --json has them all", more))
	}
	writeSection(out, heading, strings.Join(lines, "\n"))
}
