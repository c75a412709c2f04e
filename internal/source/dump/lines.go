package dump

import (
	"iter"
	"strings"
)

type line struct {
	text       string
	next       string // The line below.
	number     int
	start, end int // Offsets in the text; end is past the line break.
}

func lines(text string) iter.Seq[line] {
	return func(yield func(line) bool) {
		current, rest, _ := strings.Cut(text, "\n")
		for start, number := 0, 1; start < len(text); number++ {
			end := len(text) - len(rest)
			var next string
			next, rest, _ = strings.Cut(rest, "\n")
			if !yield(line{text: current, next: next, number: number, start: start, end: end}) {
				return
			}
			current, start = next, end
		}
	}
}
