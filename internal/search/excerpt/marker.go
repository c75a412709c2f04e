// Package excerpt finds where a result shows what the query asked for. It matches on the index's codes,
// so only the text that is shown has to be read.
package excerpt

import (
	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/search/analysis"
	"github.com/mergedex/mergedex/internal/search/index"
	"github.com/mergedex/mergedex/internal/search/match"
)

// Mark is a match in a text, in bytes.
type Mark struct{ Start, End int }

// Excerpt is where a record shows what the query asked for.
type Excerpt struct {
	Title []Mark
	Text  string // The note, description or commit message that adds most to the title. May be empty.
	Marks []Mark // In Text, from its best passage on.
	Lines []Line
}

// Marker holds the matches in the records of one page. It needs no snapshot once made, and is for one goroutine.
type Marker struct {
	// Citations names the one text of each record that its excerpt needs.
	Citations []change.Citation

	lexicon *index.Lexicon
	fields  index.Counts
	words   soughtSet
	page    map[change.ID]*shownRecord
	tokens  []analysis.Token // Reused.
}

type shownRecord struct {
	title, best quotation
	lines       []Line
}

// New finds the matches in a page of records.
func New(matches *match.Matches, page []index.Doc) (*Marker, error) {
	m := &Marker{lexicon: matches.Lexicon, fields: matches.Fields, page: make(map[change.ID]*shownRecord, len(page))}
	for _, c := range matches.Concepts {
		if !c.Filler {
			m.words.addConcept(c, c.Weight())
		}
		for _, piece := range c.Pieces {
			m.words.addConcept(piece.Concept, piece.Worth)
		}
	}
	lines := newLineFinder(matches)
	for _, d := range page {
		record, shown := matches.Record(d), &shownRecord{}
		shown.title = quotation{codes: record.Text(index.Title)}
		shown.title.matches = m.words.occurrences(shown.title.codes, 0)
		shown.best = m.bestQuotation(record, shown.title)
		citation := change.Citation{ID: record.ID, Body: shown.best.field == index.Body}
		if shown.best.field == index.Commits {
			citation.Commit = shown.best.ordinal + 1
		}
		var err error
		if shown.lines, err = lines.find(d); err != nil {
			return nil, err
		}
		m.page[record.ID], m.Citations = shown, append(m.Citations, citation)
	}
	return m, nil
}

// Excerpt marks what was cited.
func (m *Marker) Excerpt(quote *change.Quote) (excerpt Excerpt) {
	shown := m.page[quote.ID()]
	excerpt.Lines = shown.lines
	_, excerpt.Title = m.locate(quote.Title, shown.title)
	if shown.best.codes != nil {
		excerpt.Text, excerpt.Marks = m.locate(index.QuotedText(quote, shown.best.field), shown.best)
	}
	return excerpt
}

type sought struct {
	pattern match.Pattern
	term    int // Which of the query's terms it is a form of.
	weight  float32
}

// occurrence is a Mark in tokens.
type occurrence struct {
	*sought
	start, end int
}

// soughtSet is the patterns to mark.
type soughtSet struct {
	all    []sought
	starts match.Starts
}

func (s *soughtSet) add(pattern match.Pattern, term int, weight float32) {
	s.all = append(s.all, sought{pattern, term, weight})
	s.starts.Add(pattern)
}

func (s *soughtSet) addConcept(c *match.Concept, weight float32) {
	term := len(s.all)
	for _, form := range c.Forms {
		s.add(form.Pattern, term, weight)
	}
}

const maxMarks = 500 // In one text.

// occurrences lists the longest match at each place. None overlap.
func (s *soughtSet) occurrences(codes []index.Code, from int) []occurrence {
	var found []occurrence
	for i := from; i < len(codes) && len(found) < maxMarks; i++ {
		if !s.starts.Has(codes[i]) {
			continue
		}
		longest := occurrence{start: i}
		for n := range s.all {
			if end := s.all[n].pattern.MatchAt(codes, i); end > longest.end {
				longest.sought, longest.end = &s.all[n], end
			}
		}
		if longest.end > 0 {
			found, i = append(found, longest), longest.end-1
		}
	}
	return found
}
