// Package rank puts matches in order, by relevance or by date.
//
// Results fall in tiers: what the query names, then exact matches, then near ones. Within a tier the score is BM25F
// over a record's message and diff. The best few then get a second look, for what counting words cannot see.
package rank

import (
	"math"
	"sync"

	"github.com/mergedex/mergedex/internal/search/index"
	"github.com/mergedex/mergedex/internal/search/match"
)

// ranking scores the matches of one search.
type ranking struct {
	*match.Matches
	scores    []float32 // By record.
	strongest []float32 // Likewise, for the concept at hand. All zero between concepts.
	// A field's length weakens a word in it by the factor base + slope × length.
	base, slope [len(fieldTuning)]float32
	priors      *priors // Nil if they do not apply.
}

var scratch = sync.Pool{New: func() any { return new([]float32) }}

// ByRelevance gives the first count of the records found. Every count gives the same order, so pages fit together.
func ByRelevance(m *match.Matches, count int) []index.Doc {
	kept, _ := scratch.Get().(*[]float32)
	defer scratch.Put(kept)
	*kept = append((*kept)[:0], make([]float32, 2*m.Docs())...)
	r := &ranking{Matches: m, scores: (*kept)[:m.Docs()], strongest: (*kept)[m.Docs():]}
	for f, tuning := range fieldTuning {
		r.base[f], r.slope[f] = 1-tuning.dilution, tuning.dilution/m.MeanLength(index.Field(f))
	}
	for _, c := range m.Concepts {
		r.score(c, c.Weight(), m.Found)
		for _, piece := range c.Pieces {
			r.score(piece.Concept, piece.Worth, m.Found.Difference(c.InMessage))
		}
	}
	r.scoreEchoes()
	for _, removal := range m.Removals {
		for d := range removal.Changes.EachSet() {
			r.scores[d] += removal.Worth
		}
	}
	r.findPriors()
	r.weighRecords()

	closer := newCloseReading(m)
	var ranked []index.Doc
	rest := m.Found.Clone()
	for _, first := range []match.Set{m.Named, m.Introducers, m.Literal, m.Exact, m.SameMessage, m.Found} {
		if len(ranked) >= count || rest.IntersectionCardinality(first) == 0 {
			continue
		}
		tier := rest.Intersection(first)
		rest.InPlaceDifference(tier)
		for _, d := range r.best(tier, secondLook) {
			r.scores[d] += closer.bonus(d) * r.prior(d)
		}
		r.demoteBackports(tier)
		ranked = append(ranked, r.best(tier, count-len(ranked))...)
	}
	return ranked
}

// score adds a concept's BM25F to the scores of some records. Each counts its strongest form alone,
// since two forms often match the same words.
func (r *ranking) score(c *match.Concept, weight float32, among match.Set) {
	codeShare := c.CodeShare()
	for _, form := range c.Forms {
		for _, p := range form.Postings.List {
			if d := p.Doc(); among.Test(d) {
				strength := r.strength(d, p.Counts&r.Fields, codeShare)
				r.strongest[d] = max(r.strongest[d], form.Weight*strength/(saturation+strength))
			}
		}
	}
	for d := range among.EachSet() {
		r.scores[d] += weight * r.strongest[d]
		r.strongest[d] = 0
	}
}

// strength is a word's counts, each weighed by its field and weakened by the field's length.
func (r *ranking) strength(d index.Doc, counts index.Counts, codeShare float32) (sum float32) {
	lengths := r.Lengths(d)
	inField := func(f index.Field, count float32) float32 {
		return fieldTuning[f].weight * count / (r.base[f] + r.slope[f]*float32(lengths[f]))
	}
	for f := range index.Added {
		if count := counts.In(f); count > 0 {
			sum += inField(f, float32(count))
		}
	}
	if counts&index.InCode != 0 {
		count := float32(counts.In(index.Added) + counts.In(index.Removed))
		sum += codeShare * inField(index.Added, count)
	}
	return sum
}

// demoteBackports puts each backport below the best of its originals that is also among the records.
func (r *ranking) demoteBackports(among match.Set) {
	// All are worked out before any is changed, so that a pick of a pick does not depend on which came first.
	type demotion struct {
		doc   index.Doc
		score float32
	}
	var demotions []demotion
	for d := range r.Backports(among).EachSet() {
		ceiling := float32(-1)
		for original := range r.Originals(d) {
			if among.Test(original) {
				ceiling = max(ceiling, r.scores[original])
			}
		}
		if ceiling < 0 {
			ceiling = r.scores[d]
		}
		demotions = append(demotions, demotion{d, backportWeight * min(r.scores[d], ceiling)})
	}
	for _, each := range demotions {
		r.scores[each.doc] = each.score
	}
}

// best gives the count highest scores in order, the newest first among equals.
func (r *ranking) best(among match.Set, count int) []index.Doc {
	// A score that is not negative orders as its bits do, so one number holds it and the time.
	value := func(d index.Doc) int64 {
		return int64(math.Float32bits(r.scores[d]))<<32 | min(max(0, r.Merged(d)), math.MaxUint32)
	}
	return top(r.Snapshot, among, count, ordering{value, func(int) int64 { return math.MaxInt64 }, 1})
}
