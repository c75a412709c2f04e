package match

import (
	"math/bits"
	"slices"

	"github.com/mergedex/mergedex/internal/search/index"
)

// Echo is a changed line, or a few in a row, that repeats runs of the query's words, as a format string does
// for the message that it printed. The values that were filled in break the runs, and cost nothing more.
type Echo struct {
	Doc           index.Doc
	Passage, Line int     // The line starts at that token of the passage.
	Words         int     // How many of the query's words it repeats.
	Worth         float32 // Their weights.
	Complete      bool    // It repeats them all.
	New           bool    // It was added, and no line as good was removed.
}

const (
	echoRun      = 3  // A line needs one run of this many words. Then any pair counts.
	maxEchoWords = 64 // One bit for each.
	// minEchoWords is the fewest that make a record a near match.
	minEchoWords = 4
)

// echoSearch compares lines with the query by shifting bit masks: bit i stands for the query's word i.
type echoSearch struct {
	*evaluation
	typed   []word
	weights []float32
	starts  Starts
	runs    [][]index.Clue
}

// findEchoes also makes a record an exact match if one line has the whole query, however long its diff.
func (e *evaluation) findEchoes() {
	s, complete := echoSearch{evaluation: e}, len(e.words) > 0
	for _, c := range e.Concepts {
		s.typed = append(s.typed, c.words...)
	}
	if len(s.typed) > maxEchoWords {
		s.typed, complete = s.typed[:maxEchoWords], false
	}
	if e.lone || len(s.typed) < echoRun || e.Fields&index.InCode == 0 || !e.HasCode() {
		return
	}
	for d := range s.prepare().Intersection(e.required).EachSet() {
		best := s.bestLine(d)
		if best.Words == 0 {
			continue
		}
		best.Complete = complete && best.Words == len(s.typed)
		e.Echoes = append(e.Echoes, best)
		if best.Complete {
			e.Exact.Set(d)
		}
	}
}

// prepare gives the records whose code has all the words of some run.
func (s *echoSearch) prepare() Set {
	candidates := s.None()
	for i, w := range s.typed {
		having := s.postingsOf(w.code)
		s.weights = append(s.weights, s.rarityOf(having.InCode()))
		s.starts.add(w.code)
		if i+1 < echoRun {
			continue
		}
		run := s.typed[i+1-echoRun : i+1]
		if slices.ContainsFunc(run, func(w word) bool { return !slices.Contains(fillers, w.Word) }) {
			atoms := spell(termsOf(run), anyForm)
			s.runs = append(s.runs, cluesOf(atoms))
			candidates.InPlaceUnion(s.candidates(single(atoms...), (*index.Postings).InCode))
		}
	}
	return candidates
}

func (s *echoSearch) bestLine(d index.Doc) Echo {
	var best [2]Echo // Added, and removed.
	record := s.Record(d)
	for n := range record.Passages {
		passage := &record.Passages[n]
		mayHave := slices.ContainsFunc(s.runs, func(clues []index.Clue) bool { return mayHaveAll(passage, clues) })
		if !mayHave || !s.mayRead(passage.Codes) {
			continue
		}
		var above uint64 // A long message is written over several lines.
		for start, first := 0, 0; start < len(passage.Codes); {
			repeated, end := s.compare(passage.Codes, start)
			if above == 0 || repeated&^above == 0 || passage.Codes[start] != passage.Codes[first] {
				above, first = 0, start
			}
			repeated |= above
			above = repeated
			side := &best[passage.Codes[start].Side()-index.Added]
			if worth := s.worth(repeated); worth > side.Worth {
				*side = Echo{Doc: d, Passage: n, Line: first, Words: bits.OnesCount64(repeated), Worth: worth}
			}
			start = end
		}
	}
	if best[1].Worth > best[0].Worth {
		return best[1]
	}
	best[0].New = best[0].Worth > best[1].Worth
	return best[0]
}

// compare gives the query's words that the line at start repeats, and the line's end.
func (s *echoSearch) compare(text []index.Code, start int) (repeated uint64, end int) {
	var last, lastPair, triples uint64
	for end = start + 1; end < len(text) && !text[end].IsBreak(); end++ {
		if text[end].Joint().IsPart() {
			continue
		}
		var same uint64
		if s.starts.Has(text[end]) {
			for i := range s.typed {
				if (s.typed[i].code^text[end])&index.SameStem == 0 {
					same |= 1 << i
				}
			}
		}
		pair := same & (last << 1)
		repeated, triples = repeated|pair|pair>>1, triples|same&(lastPair<<1)
		last, lastPair = same, pair
	}
	if triples == 0 {
		return 0, end
	}
	return repeated, end
}

func (s *echoSearch) worth(repeated uint64) (sum float32) {
	for ; repeated != 0; repeated &= repeated - 1 {
		sum += s.weights[bits.TrailingZeros64(repeated)]
	}
	return sum
}
