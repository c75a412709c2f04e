package excerpt

import (
	"cmp"
	"slices"

	"github.com/mergedex/mergedex/internal/search/analysis"
	"github.com/mergedex/mergedex/internal/search/index"
	"github.com/mergedex/mergedex/internal/search/match"
)

const (
	linesForDiffText = 3
	linesForWords    = 1
	maxPassagesRead  = 4 // That hold a match, in one record.
	addedLineWorth   = 1.1
)

// Line is a changed line that matches.
type Line struct {
	index.Line
	Added bool
	Marks []Mark
}

// lineFinder picks the changed lines to show: those with the text of a diff: qualifier, or else the one that
// has most of the words that the record's message lacks.
type lineFinder struct {
	*match.Matches
	marked  soughtSet // Everything that is marked in a line, once it is chosen.
	seekers map[*match.Pattern]*match.Seeker
	echoes  map[index.Doc]match.Echo
}

// candidate is a line, given by the token of a passage at which it starts.
type candidate struct {
	passage, start int
	worth          float32
}

// target is a pattern that makes a line worth showing.
type target struct {
	pattern *match.Pattern
	sides   index.Counts
	term    int
	weight  float32
}

func newLineFinder(m *match.Matches) *lineFinder {
	f := &lineFinder{Matches: m, seekers: map[*match.Pattern]*match.Seeker{}, echoes: map[index.Doc]match.Echo{}}
	for _, text := range m.DiffTexts {
		f.marked.add(text.Pattern, 0, 0)
	}
	for _, c := range m.Concepts {
		f.marked.addConcept(c, 0)
		for _, piece := range c.Pieces {
			f.marked.addConcept(piece.Concept, 0)
		}
	}
	for _, echo := range m.Echoes {
		f.echoes[echo.Doc] = echo
	}
	return f
}

func (f *lineFinder) find(d index.Doc) ([]Line, error) {
	record := f.Record(d)
	if len(record.Passages) == 0 {
		return nil, nil
	}
	var targets []target
	for i := range f.DiffTexts {
		targets = append(targets, target{&f.DiffTexts[i].Pattern, f.DiffTexts[i].Sides, i, 1})
	}
	chosen := f.best(record, targets, linesForDiffText)
	if echo, found := f.echoes[d]; found && chosen == nil {
		chosen = []candidate{{passage: echo.Passage, start: echo.Line}}
	}
	if chosen == nil {
		chosen = f.best(record, f.wordsOnlyInCode(d), linesForWords)
	}
	var lines []Line
	for _, each := range chosen {
		line, err := f.read(d, each)
		if err != nil {
			return nil, err
		}
		lines = append(lines, line)
	}
	return lines, nil
}

func (f *lineFinder) wordsOnlyInCode(d index.Doc) (targets []target) {
	introduces := f.Introducers != nil && f.Introducers.Test(d)
	if f.Fields&index.InCode == 0 {
		return nil
	}
	for term, c := range f.Concepts {
		if c.Filler || c.InMessage.Test(d) && !introduces {
			continue
		}
		for i := range c.Forms {
			if form := &c.Forms[i]; form.Postings.InCode().Test(d) {
				targets = append(targets, target{&form.Pattern, index.InCode, term, form.Weight * c.Weight()})
			}
		}
	}
	return targets
}

// best gives the lines with the most weight of targets, the earliest among equals.
func (f *lineFinder) best(record *index.Record, targets []target, count int) []candidate {
	var found []candidate
	for n, read := 0, 0; n < len(record.Passages) && read < maxPassagesRead && targets != nil; n++ {
		lines := f.linesOf(&record.Passages[n], n, targets)
		found, read = append(found, lines...), read+min(1, len(lines))
	}
	slices.SortFunc(found, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.worth, a.worth), a.passage-b.passage, a.start-b.start)
	})
	return found[:min(count, len(found))]
}

func (f *lineFinder) linesOf(passage *index.Passage, n int, targets []target) (lines []candidate) {
	var counted [][2]int // Line and term.
	for _, t := range targets {
		if f.seekers[t.pattern] == nil {
			f.seekers[t.pattern] = match.NewSeeker(*t.pattern)
		}
		if !f.seekers[t.pattern].MayBeIn(passage) {
			continue
		}
		f.seekers[t.pattern].EachLine(passage.Codes, func(start int) {
			side, worth := passage.Codes[start].Side(), t.weight
			if side.Mask()&t.sides == 0 || slices.Contains(counted, [2]int{start, t.term}) {
				return
			}
			if side == index.Added {
				worth *= addedLineWorth
			}
			counted = append(counted, [2]int{start, t.term})
			at := slices.IndexFunc(lines, func(c candidate) bool { return c.start == start })
			if at < 0 {
				at, lines = len(lines), append(lines, candidate{passage: n, start: start})
			}
			lines[at].worth += worth
		})
	}
	return lines
}

func (f *lineFinder) read(d index.Doc, chosen candidate) (Line, error) {
	codes := f.Record(d).Passages[chosen.passage].Codes
	ordinal := 0
	for _, code := range codes[:chosen.start] {
		if code == index.AddedLine || code == index.RemovedLine {
			ordinal++
		}
	}
	stored, err := f.Line(d, chosen.passage, ordinal)
	line := Line{Line: stored, Added: codes[chosen.start].Side() == index.Added}
	tokens := analysis.Split(nil, stored.Text)
	own := codes[chosen.start+1:]
	for _, each := range f.marked.occurrences(own[:min(len(own), len(tokens))], 0) {
		line.Marks = append(line.Marks, Mark{tokens[each.start].Start, tokens[each.end-1].End})
	}
	return line, err
}
