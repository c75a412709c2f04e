package search

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mergedex/mergedex/internal/index"
)

const (
	snippetBytes = 220
	leadInBytes  = 50
	ellipsis     = "…"
	// A word that the title already shows is worth this much of one that it does not.
	repeatWorth = 0.25
)

// passage is a place in a text, from its first mark on.
type passage struct {
	text  string
	marks []index.Mark
	first int // Which mark the snippet is built around.
	worth float32
}

func bestPassage(text string, marks, inTitle []index.Mark) passage {
	best := passage{text: text, marks: marks}
	for first := range marks {
		var worth float32
		for i, mark := range marks[first:] {
			if i > 0 && mark.End > marks[first].Start+snippetBytes-leadInBytes {
				break
			}
			sameTerm := func(other index.Mark) bool { return other.Term == mark.Term }
			switch {
			case slices.ContainsFunc(marks[first:first+i], sameTerm):
			case slices.ContainsFunc(inTitle, sameTerm):
				worth += repeatWorth * mark.Weight
			default:
				worth += mark.Weight
			}
		}
		if worth > best.worth {
			best.first, best.worth = first, worth
		}
	}
	return best
}

// spans cuts the snippet at spaces where it can, and puts it on one line.
func (p passage) spans() []Span {
	start, keep := 0, 0
	if len(p.marks) > 0 {
		mark := p.marks[p.first]
		start, keep = leadIn(p.text, mark.Start), mark.End
	}
	end := runeStart(p.text, min(len(p.text), start+snippetBytes))
	if space := strings.LastIndexAny(p.text[start:end], " \n"); end < len(p.text) && start+space >= keep && space > snippetBytes/2 {
		end = start + space
	}
	var inside []index.Mark
	for _, mark := range p.marks {
		if mark.Start >= start && mark.Start < end {
			inside = append(inside, index.Mark{Start: mark.Start - start, End: min(mark.End, end) - start})
		}
	}
	cut := spans(p.text[start:end], inside)
	for i := range cut {
		cut[i].Text = oneLine(cut[i].Text)
	}
	if start > 0 {
		cut = slices.Insert(cut, 0, Span{Text: ellipsis})
	}
	if end < len(p.text) {
		cut = append(cut, Span{Text: ellipsis})
	}
	return cut
}

// leadIn finds where to start so that a few words come before a match.
func leadIn(text string, match int) int {
	if match <= leadInBytes {
		return 0
	}
	start := runeStart(text, match-leadInBytes)
	before := text[start:match]
	if line := strings.LastIndexByte(before, '\n'); line >= 0 {
		return start + line + 1
	}
	return start + strings.IndexByte(before, ' ') + 1
}

func runeStart(text string, at int) int {
	for at > 0 && at < len(text) && !utf8.RuneStart(text[at]) {
		at--
	}
	return at
}

// oneLine makes each run of spaces and control characters one space, and drops Markdown's bold and code fences.
func oneLine(text string) string {
	var line strings.Builder
	line.Grow(len(text))
	spaced := false
	for _, r := range strings.ReplaceAll(strings.ReplaceAll(text, "```", ""), "**", "") {
		blank := unicode.IsSpace(r) || unicode.IsControl(r)
		if !blank {
			line.WriteRune(r)
		} else if !spaced {
			line.WriteByte(' ')
		}
		spaced = blank
	}
	return line.String()
}

func spans(text string, marks []index.Mark) []Span {
	var all []Span
	at := 0
	for _, mark := range marks {
		if mark.Start > at {
			all = append(all, Span{Text: text[at:mark.Start]})
		}
		all, at = append(all, Span{Text: text[mark.Start:mark.End], Match: true}), mark.End
	}
	if at < len(text) {
		all = append(all, Span{Text: text[at:]})
	}
	return all
}
