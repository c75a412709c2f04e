package rank

import (
	"github.com/mergedex/mergedex/internal/search/index"
	"github.com/mergedex/mergedex/internal/search/match"
)

// unit is a concept or a piece of one, as the second look seeks it in a record's text.
type unit struct {
	*match.Concept
	worth  float32
	typed  match.Pattern // Exactly as written.
	starts match.Starts
	place  int // In the query. The pieces of a concept have a place each, and the concept spans them.
	span   int
}

// occurrence is a unit in a field, counted in words.
type occurrence struct {
	unit       int
	start, end int
	asTyped    bool
}

// closeReading is the second look. It lists where the query's words occur in each field of a message, and rewards
// each word for its best meeting with another: most when they are side by side, in the query's order, in the title.
// It also rewards the very form that was typed, a title that the query covers, and words that meet in the diff.
type closeReading struct {
	*match.Matches
	units  []unit
	starts match.Starts
	total  float32

	found          []occurrence // Reused, like the next two.
	near, sameForm []float32
}

// closeWithin is how many words may lie between two that count as close.
const closeWithin = 4

func newCloseReading(m *match.Matches) *closeReading {
	r := &closeReading{Matches: m}
	add := func(c *match.Concept, worth float32, place, span int) {
		u := unit{Concept: c, worth: worth, typed: c.AsTyped(), place: place, span: span}
		for _, f := range c.Forms {
			u.starts.Add(f.Pattern)
			r.starts.Add(f.Pattern)
		}
		r.units = append(r.units, u)
	}
	place := 0
	for _, c := range m.Concepts {
		span := max(1, len(c.Pieces))
		add(c, c.Weight(), place, span)
		for i, piece := range c.Pieces {
			add(piece.Concept, piece.Worth, place+i, 1)
		}
		place += span
		r.total += c.Weight()
	}
	r.near, r.sameForm = make([]float32, len(r.units)), make([]float32, len(r.units))
	return r
}

func (r *closeReading) bonus(d index.Doc) float32 {
	clear(r.near)
	clear(r.sameForm)
	var sum float32
	for f := range index.Added {
		if r.Fields&f.Mask() == 0 {
			continue
		}
		r.locate(r.Record(d).Text(f))
		r.credit(fieldTuning[f].closeness)
		if f == index.Title {
			sum += titleBonus * r.total * r.share(r.Lengths(d)[f])
		}
	}
	if !r.Exact.Test(d) && r.Fields&index.InCode != 0 && len(r.Concepts) >= minPriorWords {
		sum += codeBonus * r.densestCode(r.Record(d).Passages)
	}
	for i, u := range r.units {
		sum += u.worth * (closenessBonus*r.near[i] + sameFormBonus*r.sameForm[i])
	}
	return sum
}

// maxOccurrences bounds the work on a pasted log.
const maxOccurrences = 400

func (r *closeReading) locate(text []index.Code) {
	r.found = r.found[:0]
	words := 0
	for i, code := range text {
		if code.IsBreak() {
			words += closeWithin + 1
		} else if !code.Joint().IsPart() {
			words++
		}
		if !r.starts.Has(code) {
			continue
		}
		for n := range r.units {
			if u := &r.units[n]; u.starts.Has(code) {
				r.note(n, text, i, words)
			}
		}
		if len(r.found) > maxOccurrences {
			return
		}
	}
}

func (r *closeReading) note(n int, text []index.Code, i, words int) {
	u := &r.units[n]
	for form := range u.Forms {
		end := u.Forms[form].Pattern.MatchAt(text, i)
		if end == 0 {
			continue
		}
		at := occurrence{unit: n, start: words, end: words, asTyped: u.typed.MatchAt(text, i) > 0}
		for _, code := range text[i+1 : end] {
			if !code.Joint().IsPart() {
				at.end++
			}
		}
		r.found = append(r.found, at)
		return
	}
}

// credit gives each unit the best of its meetings with another.
func (r *closeReading) credit(weight float32) {
	for i, a := range r.found {
		first := &r.units[a.unit]
		if a.asTyped {
			r.sameForm[a.unit] = max(r.sameForm[a.unit], weight)
		}
		for _, b := range r.found[i+1:] {
			between := max(0, b.start-a.end-1)
			if between > closeWithin {
				break
			}
			second := &r.units[b.unit]
			if first.place < second.place+second.span && second.place < first.place+first.span {
				continue // One is the other, or a piece of it.
			}
			closeness := weight / float32(1+between)
			if second.place != first.place+first.span {
				closeness /= 2
			}
			r.near[a.unit] = max(r.near[a.unit], closeness*min(1, 0.25+second.worth/first.worth))
			r.near[b.unit] = max(r.near[b.unit], closeness*min(1, 0.25+first.worth/second.worth))
		}
	}
}

// densestCode is the most weight of the query that a few changed lines have together, as does a comment or a test
// that describes the fault. The best word earns nothing, since it met no other by itself.
func (r *closeReading) densestCode(passages []index.Passage) (most float32) {
	for i := range passages[:min(len(passages), codePassages)] {
		r.locate(passages[i].Codes)
		for first, from := range r.found {
			var sum, best float32
			var places uint64
			for _, at := range r.found[first:] {
				if at.start-from.start > codeWindow {
					break
				}
				u := &r.units[at.unit]
				if place := uint64(1) << (u.place % 64); places&place == 0 && !u.Filler {
					worth := u.worth * u.CodeShare()
					places, sum, best = places|place, sum+worth, max(best, worth)
				}
			}
			most = max(most, sum-best)
		}
	}
	return most
}

// share is how much of a field of that length the query accounts for.
func (r *closeReading) share(length uint32) float32 {
	matched, through := 0, 0
	for _, at := range r.found {
		if at.end > through {
			matched += at.end - max(at.start-1, through)
			through = at.end
		}
	}
	return float32(matched) / float32(max(1, length))
}
