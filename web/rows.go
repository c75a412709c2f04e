package web

import (
	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/search"
)

const (
	rowTitleLength = 300
	rowNoteLength  = 280
	rowVersions    = 3
	rowChips       = 4 // Of SIGs, and of kinds.
)

// Row is one pull request in a list.
type Row struct {
	Pull           *change.Summary
	Title, Snippet []search.Span // Highlighted, from a search.
	AlreadyHad     string        // In a comparison, how the older side already had the change.
}

// HitRows makes rows of search results.
func HitRows(hits []search.Hit) []Row {
	rows := make([]Row, len(hits))
	for i := range hits {
		rows[i] = Row{Pull: &hits[i].Summary, Title: hits[i].TitleSpans, Snippet: hits[i].Snippet}
	}
	return rows
}

// Rows makes rows of records.
func Rows(pulls []change.Summary) []Row {
	rows := make([]Row, len(pulls))
	for i := range pulls {
		rows[i] = Row{Pull: &pulls[i]}
	}
	return rows
}

func (r Row) title() []search.Span {
	for _, span := range r.Title {
		if span.Match && len(r.Pull.Title) <= rowTitleLength {
			return r.Title
		}
	}
	return []search.Span{{Text: Shorten(TitleOf(r.Pull), rowTitleLength)}}
}

// snippet is where the search matched, else the release note. An unmatched description is mostly noise.
func (r Row) snippet() []search.Span {
	for _, span := range r.Snippet {
		if span.Match {
			return r.Snippet
		}
	}
	if note := r.Pull.Note; note != nil && note.Text != r.Pull.Title {
		return []search.Span{{Text: Shorten(note.Text, rowNoteLength)}}
	}
	return nil
}

// offBranch reports whether a pull request went somewhere other than the default branch, which goes without saying.
func (f *Frame) offBranch(pull *change.Summary) bool {
	repo := f.Find(pull.Repo)
	return pull.Branch != "" && (repo == nil || pull.Branch != repo.DefaultBranch)
}

func sigClass(source change.SIGSource) string {
	if source.Stated() {
		return "stated"
	}
	return string(source)
}

func sigSource(sig change.SIG) string {
	var source string
	switch sig.Source {
	case change.Declared:
		source = "Stated in the message"
	case change.Labelled:
		source = "Stated by a label"
	case change.Owners:
		source = "Owns the changed files"
	default:
		source = "Inferred"
	}
	if sig.Evidence == "" {
		return source
	}
	return source + ": " + sig.Evidence
}

func kindTone(kind string) string {
	switch kind {
	case "bug", "regression":
		return "bad"
	case "feature":
		return "good"
	case "api-change", "deprecation":
		return "warn"
	}
	return "plain"
}
