package index

import (
	"fmt"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/search/index/engine"
)

// Line is a changed line as it was written. The engine keeps those of each passage, so a result can show
// one without reading a whole diff.
type Line struct {
	Path   string
	Number int // In the new file if it was added, else in the old.
	Text   string
}

// readDiff cuts the changed lines that have a word into passages, and gives the codes and the stored lines of each.
func (a *analyzer) readDiff(diff change.Diff, emit func(codes []Code, lines []byte)) {
	var lines encoder
	lastPath := ""
	flush := func() {
		if len(a.codes) > 0 {
			emit(a.codes, lines)
		}
		a.codes, lines, lastPath = a.codes[:0], nil, ""
	}
	take := func(start Code, line Line) {
		before := len(a.codes)
		a.codes = append(a.codes, start)
		if a.read(start.Side(), line.Text); len(a.tokens) == 0 {
			a.codes = a.codes[:before]
			return
		}
		if line.Path == lastPath {
			line.Path = ""
		} else {
			lastPath = line.Path
		}
		lines.text(line.Path)
		lines.number(line.Number)
		lines.text(line.Text)
		if len(a.codes) >= passageTokens {
			flush()
		}
	}
	a.codes = a.codes[:0]
	for _, file := range diff.Files {
		for _, hunk := range file.Hunks {
			eachChangedLine(file.Path, hunk, take)
		}
	}
	flush()
}

func eachChangedLine(path string, hunk change.Hunk, visit func(start Code, line Line)) {
	inOld, inNew := hunk.OldStart, hunk.NewStart
	for _, text := range hunk.Lines {
		switch {
		case text == "" || text[0] == ' ':
			inOld, inNew = inOld+1, inNew+1
		case text[0] == '+':
			visit(AddedLine, Line{path, inNew, text[1:]})
			inNew++
		case text[0] == '-':
			visit(RemovedLine, Line{path, inOld, text[1:]})
			inOld++
		}
	}
}

// Line reads a line of one of a record's passages. Both are counted from zero.
func (s *Snapshot) Line(d Doc, passage, line int) (found Line, err error) {
	stored, err := s.view.Stored(documentKey(d, passage))
	if err != nil {
		return found, err
	}
	if stored == nil {
		return found, fmt.Errorf("%w: the lines of %s are missing", engine.ErrDamaged, s.Record(d).ID)
	}
	in := decoder{rest: stored}
	var path, text []byte
	for range line + 1 {
		if next := in.text(); len(next) > 0 {
			path = next
		}
		found.Number, text = in.number(), in.text()
	}
	found.Path, found.Text = string(path), string(text)
	return found, in.err
}
