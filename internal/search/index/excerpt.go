package index

import (
	"slices"
	"strings"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/search/analysis"
)

const (
	// A passage is judged by the marks in its first passageTokens, and may be shown for up to shownTokens.
	passageTokens = 25
	shownTokens   = 120
	// A word that the title already shows is worth this much of one that it does not.
	repeatWorth = 0.25
	maxMarks    = 500 // In one text.
)

// Mark is a match in a text, in bytes.
type Mark struct{ Start, End int }

// Excerpt is where a record shows what the query asked for.
type Excerpt struct {
	Title []Mark
	Text  string // The note, description or commit message that adds most to the title. May be empty.
	Marks []Mark // In Text, from its best passage on.
}

// Marker finds a query's matches in the records of one page. It matches on their codes,
// so only the passage that is shown has to be read as text. It is for one goroutine.
type Marker struct {
	sought []sought
	quick  starts
	fields counts
	page   map[change.ID]*shownRecord
	tokens []analysis.Token // Reused.
}

type shownRecord struct {
	record      *record
	title, best passage
}

type sought struct {
	pattern pattern
	term    int // Which of the query's terms it is a form of.
	weight  float32
}

// match is a Mark in tokens.
type match struct {
	*sought
	start, end int
}

// passage is a place in one of a record's texts.
type passage struct {
	field   field
	ordinal int // Among the field's texts.
	codes   []analysis.Code
	skip    int // Tokens that only repeat the title.
	matches []match
	worth   float32
}

func (e *evaluation) newMarker(page []doc) *Marker {
	m := &Marker{fields: e.fields, page: make(map[change.ID]*shownRecord, len(page))}
	for _, d := range page {
		m.page[e.records[d].id] = &shownRecord{record: e.records[d]}
	}
	add := func(c *concept, weight float32) {
		term := len(m.sought)
		for _, f := range c.forms {
			m.sought = append(m.sought, sought{f.pattern, term, weight})
			m.quick.addPattern(f.pattern)
		}
	}
	for _, c := range e.wanted {
		if !c.filler {
			add(c, c.weight())
		}
		for _, piece := range c.pieces {
			add(piece.concept, piece.worth)
		}
	}
	return m
}

// Cite picks the text that a record of the page will show, so that only that one need be read.
// With no match outside the title, it is the first text that the record has.
func (m *Marker) Cite(id change.ID) change.Citation {
	shown := m.page[id]
	shown.title = passage{codes: shown.record.text(titleField)}
	shown.title.matches = m.matches(shown.title.codes, 0)
	shown.best = m.bestPassage(shown.record, shown.title)
	citation := change.Citation{ID: id, Body: shown.best.field == bodyField}
	if shown.best.field == commitsField {
		citation.Commit = shown.best.ordinal + 1
	}
	return citation
}

// Excerpt marks what was cited.
func (m *Marker) Excerpt(quote *change.Quote) (excerpt Excerpt) {
	shown := m.page[quote.ID()]
	_, excerpt.Title = m.locate(quote.Title, shown.title)
	if shown.best.codes != nil {
		excerpt.Text, excerpt.Marks = m.locate(textOf(quote, shown.best.field), shown.best)
	}
	return excerpt
}

func (m *Marker) bestPassage(r *record, title passage) (best passage) {
	titleCodes := title.codes[:len(title.codes)-1]
	for _, f := range []field{noteField, bodyField, commitsField} {
		rest := r.text(f)
		for ordinal := 0; len(rest) > 0; ordinal++ {
			end := slices.Index(rest, 0)
			next := passage{field: f, ordinal: ordinal, codes: rest[:end]}
			rest = rest[end+1:]
			if repeats := len(titleCodes) <= end && slices.Equal(next.codes[:len(titleCodes)], titleCodes); repeats && (f == commitsField || len(titleCodes) == end) {
				next.skip = len(titleCodes)
			}
			if next.skip == end {
				continue
			}
			if m.fields&f.mask() != 0 {
				next.matches, next.worth = densest(m.matches(next.codes, next.skip), title.matches)
			}
			if best.codes == nil || next.worth > best.worth {
				best = next
			}
			if len(m.sought) == 0 {
				return best
			}
		}
	}
	return best
}

// matches lists the longest match at each place. None overlap.
func (m *Marker) matches(codes []analysis.Code, from int) []match {
	var found []match
	for i := from; i < len(codes) && len(found) < maxMarks; i++ {
		if !m.quick.has(codes[i]) {
			continue
		}
		longest := match{start: i}
		for n := range m.sought {
			if end := m.sought[n].pattern.matchAt(codes, i); end > longest.end {
				longest.sought, longest.end = &m.sought[n], end
			}
		}
		if longest.end > 0 {
			found, i = append(found, longest), longest.end-1
		}
	}
	return found
}

// densest gives the matches from the start of the passage that shows most of the query.
func densest(all, inTitle []match) (from []match, most float32) {
	for first := range all {
		var worth float32
		for i, next := range all[first:] {
			if next.start > all[first].start+passageTokens {
				break
			}
			sameTerm := func(other match) bool { return other.term == next.term }
			switch {
			case slices.ContainsFunc(all[first:first+i], sameTerm):
			case slices.ContainsFunc(inTitle, sameTerm):
				worth += repeatWorth * next.weight
			default:
				worth += next.weight
			}
		}
		if worth > most {
			from, most = all[first:], worth
		}
	}
	return from, most
}

// locate turns a passage's tokens into bytes of the text. It marks nothing if Postgres has newer text than the index.
func (m *Marker) locate(text string, p passage) (string, []Mark) {
	if p.skip == 0 && len(p.matches) == 0 {
		return text, nil
	}
	needed := p.skip + 1
	for i, each := range p.matches {
		if p.field != titleField && each.start > p.matches[0].start+shownTokens {
			p.matches = p.matches[:i]
			break
		}
		needed = each.end
	}
	m.tokens = analysis.SplitFirst(m.tokens[:0], text, needed)
	if len(m.tokens) < needed || analysis.NewTerm(m.tokens[needed-1].Text).Code != p.codes[needed-1]&analysis.SameWord {
		return text, nil
	}
	from := 0
	if p.skip > 0 {
		from = m.tokens[p.skip].Start
		if line := strings.LastIndexByte(text[:from], '\n'); line >= m.tokens[p.skip-1].End {
			from = line + 1
		}
	}
	marks := make([]Mark, len(p.matches))
	for i, each := range p.matches {
		marks[i] = Mark{m.tokens[each.start].Start - from, m.tokens[each.end-1].End - from}
	}
	return text[from:], marks
}
