package match

import (
	"slices"

	"github.com/mergedex/mergedex/internal/search/index"
)

// Seeker finds a pattern in texts. In a diff it reads only the passages whose filters allow a match.
type Seeker struct {
	pattern Pattern
	starts  Starts
	// A passage must meet every condition, and meets one by having all the clues of any of its choices.
	conditions [][][]index.Clue
}

// NewSeeker makes a Seeker.
func NewSeeker(p Pattern) *Seeker {
	s := &Seeker{pattern: p}
	s.starts.Add(p)
	var previous []spelling
	for _, word := range p.words {
		var choices, bridges [][]index.Clue
		for _, written := range word {
			choices = append(choices, cluesOf(written))
			for _, before := range previous {
				bridges = append(bridges, cluesOf(spelling{before[len(before)-1], written[0]}))
			}
		}
		s.conditions = append(s.conditions, choices)
		if bridges != nil {
			s.conditions = append(s.conditions, bridges)
		}
		previous = word
	}
	return s
}

func cluesOf(atoms spelling) (clues []index.Clue) {
	var previous *atom
	for _, a := range atoms {
		if a.prefix != nil {
			previous = nil
			continue
		}
		clues = append(clues, index.StemClue(a.code))
		if previous != nil {
			clues = append(clues, index.PairClue(previous.code, a.code))
		}
		previous = &a
	}
	return clues
}

func mayHaveAll(p *index.Passage, clues []index.Clue) bool {
	for _, clue := range clues {
		if !p.MayHave(clue) {
			return false
		}
	}
	return true
}

// MayBeIn is false only if the passage lacks the pattern.
func (s *Seeker) MayBeIn(p *index.Passage) bool {
	for _, choices := range s.conditions {
		if !slices.ContainsFunc(choices, func(clues []index.Clue) bool { return mayHaveAll(p, clues) }) {
			return false
		}
	}
	return true
}

// Each visits the matches in a text. None overlap.
func (s *Seeker) Each(text []index.Code, visit func(start, end int)) {
	for i := s.starts.seek(text, 0); i < len(text); {
		end := s.pattern.MatchAt(text, i)
		if end > 0 {
			visit(i, end)
		}
		i = s.starts.seek(text, max(end, i+1))
	}
}

// EachLine visits, for each match in a passage, the token at which its line starts.
func (s *Seeker) EachLine(passage []index.Code, visit func(lineStart int)) {
	line, last := 0, 0
	s.Each(passage, func(start, _ int) {
		// Looking back no further than the last match keeps a very long line from being read for each.
		for at := start; at > last; at-- {
			if passage[at].IsBreak() {
				line = at
				break
			}
		}
		last = start
		visit(line)
	})
}

// countInCode counts the matches on added and on removed lines.
func (e *evaluation) countInCode(s *Seeker, record *index.Record) (added, removed int) {
	for i := range record.Passages {
		passage := &record.Passages[i]
		if !s.MayBeIn(passage) || !e.mayRead(passage.Codes) {
			continue
		}
		s.EachLine(passage.Codes, func(start int) {
			if passage.Codes[start].Side() == index.Added {
				added++
			} else {
				removed++
			}
		})
	}
	return added, removed
}

// scanBetweenChecks is how many tokens are read before asking whether the search is still wanted.
const scanBetweenChecks = 1 << 16

func (e *evaluation) mayRead(text []index.Code) bool {
	e.scanned += len(text)
	if e.scanned < scanBetweenChecks {
		return e.err == nil
	}
	e.scanned = 0
	return !e.stopped()
}
