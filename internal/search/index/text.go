package index

import (
	"strings"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/derive/message"
)

// field is a part of a record's text.
type field uint8

const (
	titleField field = iota
	noteField
	bodyField
	commitsField
	branchField
	pathsField
	fieldCount
)

// maxTextPaths keeps a sweeping change from matching every word. The path: qualifier sees all paths.
const maxTextPaths = 50

// counts is how often a term is in each field, four bits for each. Bleve stores it as the term's
// frequency, so one postings list serves every field.
type counts uint32

const (
	maxCount  = 15
	allFields = ^counts(0)
)

func (c counts) in(f field) int { return int(c >> (4 * f) & maxCount) }

func (c counts) plusOne(f field) counts {
	if c.in(f) == maxCount {
		return c
	}
	return c + 1<<(4*f)
}

func (c counts) plus(other counts) counts {
	if c == 0 {
		return other
	}
	var sum counts
	for f := range fieldCount {
		sum |= counts(min(c.in(f)+other.in(f), maxCount)) << (4 * f)
	}
	return sum
}

// mask selects the field's bits.
func (f field) mask() counts { return maxCount << (4 * f) }

// texts gives each field's texts. No phrase runs from one into the next.
func texts(pull *change.Record) (all [fieldCount][]string) {
	all[titleField] = []string{pull.Title}
	if pull.Note != nil {
		all[noteField] = []string{pull.Note.Text}
	}
	if description := message.Presentable(pull.Body); description != "" {
		all[bodyField] = []string{description}
	}
	for _, commit := range pull.Commits {
		all[commitsField] = append(all[commitsField], commitText(commit))
	}
	all[branchField] = []string{pull.HeadBranch}
	all[pathsField] = pull.Paths[:min(len(pull.Paths), maxTextPaths)]
	return all
}

// textOf is the quoted note, description or commit message as texts gives it, or empty if there is none.
func textOf(quote *change.Quote, f field) string {
	switch {
	case f == noteField && quote.Note != nil:
		return quote.Note.Text
	case f == bodyField:
		return message.Presentable(quote.Body)
	case f == commitsField:
		return commitText(quote.OwnCommit)
	}
	return ""
}

// commitText is the part of a commit's message that is searched. Sign-offs are left out, and addresses with them.
func commitText(commit change.OwnCommit) string {
	if commit.Body == "" {
		return commit.Subject
	}
	var text strings.Builder
	text.WriteString(commit.Subject + "\n")
	for line := range strings.Lines(message.Presentable(commit.Body)) {
		key, _, _ := strings.Cut(line, ": ")
		if isTrailer := strings.HasSuffix(strings.ToLower(key), "-by") || key == "Change-Id"; !isTrailer || strings.Contains(key, " ") {
			text.WriteString(line)
		}
	}
	return text.String()
}
