package excerpt

import (
	"slices"
	"strconv"
	"strings"

	"github.com/mergedex/mergedex/internal/search/analysis"
	"github.com/mergedex/mergedex/internal/search/index"
)

const (
	// A quotation is judged by the marks in its first quotationTokens, and may be shown for up to shownTokens.
	quotationTokens = 25
	shownTokens     = 120
	// A word that the title already shows is worth this much of one that it does not.
	repeatWorth = 0.25
)

// quotation is a place in one of a record's texts.
type quotation struct {
	field   index.Field
	ordinal int // Among the field's texts.
	codes   []index.Code
	skip    int // Tokens that only repeat the title.
	matches []occurrence
	worth   float32
}

// bestQuotation picks the text that adds most to the title or, with no match outside the title, the first.
func (m *Marker) bestQuotation(r *index.Record, title quotation) (best quotation) {
	titleCodes := title.codes[:len(title.codes)-1]
	for _, f := range []index.Field{index.Note, index.Body, index.Commits} {
		rest := r.Text(f)
		for ordinal := 0; len(rest) > 0; ordinal++ {
			end := slices.Index(rest, index.EndOfText)
			next := quotation{field: f, ordinal: ordinal, codes: rest[:end]}
			rest = rest[end+1:]
			repeatsTitle := len(titleCodes) <= end && slices.Equal(next.codes[:len(titleCodes)], titleCodes)
			if repeatsTitle && (f == index.Commits || len(titleCodes) == end) {
				next.skip = len(titleCodes)
				// A squash's subject ends in its number.
				if next.skip < end && next.codes[next.skip]&index.SameWord == m.numberOf(r) {
					next.skip++
				}
			}
			if next.skip == end {
				continue
			}
			if m.fields&f.Mask() != 0 {
				next.matches, next.worth = densest(m.words.occurrences(next.codes, next.skip), title.matches)
			}
			if best.codes == nil || next.worth > best.worth {
				best = next
			}
			if len(m.words.all) == 0 {
				return best
			}
		}
	}
	return best
}

// densest gives the matches from the start of the quotation that shows most of the query.
func densest(all, inTitle []occurrence) (from []occurrence, most float32) {
	for first := range all {
		var worth float32
		for i, next := range all[first:] {
			if next.start > all[first].start+quotationTokens {
				break
			}
			sameTerm := func(other occurrence) bool { return other.term == next.term }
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

// locate turns a quotation's tokens into bytes of the text. It marks nothing if Postgres has newer text than the index.
func (m *Marker) locate(text string, p quotation) (string, []Mark) {
	if p.skip == 0 && len(p.matches) == 0 {
		return text, nil
	}
	needed := p.skip + 1
	for i, each := range p.matches {
		if p.field != index.Title && each.start > p.matches[0].start+shownTokens {
			p.matches = p.matches[:i]
			break
		}
		needed = each.end
	}
	m.tokens = analysis.SplitFirst(m.tokens[:0], text, needed)
	if len(m.tokens) < needed ||
		m.lexicon.Code(analysis.NewTerm(m.tokens[needed-1].Text)) != p.codes[needed-1]&index.SameWord {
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

func (m *Marker) numberOf(r *index.Record) index.Code {
	return m.lexicon.Code(analysis.NewTerm(strconv.Itoa(r.Number)))
}
