package index

import (
	"cmp"
	"math"
	"slices"
)

// fieldNorms uses each field's true mean length, among the records that have the field.
func fieldNorms(records []*record) [][fieldCount]float32 {
	norms := make([][fieldCount]float32, len(records))
	var words, having [fieldCount]int
	for _, r := range records {
		for f, length := range r.lengths {
			words[f] += int(length)
			having[f] += min(1, int(length))
		}
	}
	for d, r := range records {
		for f, length := range r.lengths {
			if length > 0 {
				tuning, relative := fieldTuning[f], float32(length)*float32(having[f])/float32(words[f])
				norms[d][f] = tuning.weight / (1 - tuning.dilution + tuning.dilution*relative)
			}
		}
	}
	return norms
}

func (t *table) strength(d doc, tally counts) float32 {
	norms := &t.norms[d]
	return norms[titleField]*float32(tally.in(titleField)) + norms[noteField]*float32(tally.in(noteField)) +
		norms[bodyField]*float32(tally.in(bodyField)) + norms[commitsField]*float32(tally.in(commitsField)) +
		norms[branchField]*float32(tally.in(branchField)) + norms[pathsField]*float32(tally.in(pathsField))
}

// byRelevance gives the first count of the records: those that the query names, those that have it to the letter,
// the other exact matches, those with a pasted message but for its names, then the rest.
func (e *evaluation) byRelevance(found bitset, count int) []doc {
	scores, giveBack := e.borrow()
	defer giveBack()
	for _, c := range e.wanted {
		e.score(c, c.weight(), found, scores)
		for _, piece := range c.pieces {
			e.score(piece.concept, piece.worth, found.clone().without(c.set), scores)
		}
	}
	closer := e.newCloseReading()
	var ranked []doc
	rest := found.clone()
	for _, first := range []bitset{e.named, e.literal(), e.exact, e.sameMessage(), e.all} {
		if len(ranked) >= count || rest.overlap(first) == 0 || e.stopped() {
			continue
		}
		tier := rest.clone().and(first)
		rest.without(tier)
		// The same records get the second look on every page, so pages fit together.
		for _, d := range best(tier, scores, secondLook) {
			scores[d] += closer.bonus(e.records[d])
		}
		e.demoteBackports(tier, scores)
		ranked = append(ranked, best(tier, scores, count-len(ranked))...)
	}
	return ranked
}

// literal finds a lone flag, path or version as it was typed, rather than its words.
func (e *evaluation) literal() bitset {
	found := e.nowhere.set
	if len(e.wanted) == 1 && len(e.loose) == 1 && len(e.loose[0].words) > 1 {
		found = e.none()
		e.find(literalPattern(e.loose[0].words)).each(e.exact, func(d doc, tally counts) {
			if tally&e.fields != 0 {
				found.add(d)
			}
		})
	}
	return found
}

// sameMessage finds the records with all of a pasted message except the names that it quotes, which are the reader's own.
func (e *evaluation) sameMessage() bitset {
	if !slices.ContainsFunc(e.loose, func(c *concept) bool { return c.quoted }) {
		return e.nowhere.set
	}
	found := e.all.clone()
	for _, c := range e.loose {
		if !c.filler && !c.quoted {
			found.and(c.set)
		}
	}
	return found
}

func (c *concept) weight() float32 {
	if c.filler {
		return fillerWeight * c.rarity * c.topical
	}
	return c.rarity * c.topical
}

// score adds a concept's BM25F to the scores of some records. Each counts its strongest form alone,
// since two forms often match the same words.
func (e *evaluation) score(c *concept, weight float32, among bitset, scores []float32) {
	strongest, giveBack := e.borrow()
	defer giveBack()
	for _, f := range c.forms {
		f.each(among, func(d doc, tally counts) {
			if strength := f.weight * e.strength(d, tally&e.fields); strength > strongest[d] {
				strongest[d] = strength
			}
		})
	}
	for d := range among.clone().and(c.set).docs() {
		scores[d] += weight * strongest[d] / (saturation + strongest[d])
	}
}

// demoteBackports puts each backport below the best of its originals that is also among the records.
func (t *table) demoteBackports(among bitset, scores []float32) {
	for _, pick := range t.backports {
		if !among.has(pick.doc) {
			continue
		}
		ceiling := float32(-1)
		for _, original := range pick.originals {
			if among.has(original) {
				ceiling = max(ceiling, scores[original])
			}
		}
		if ceiling >= 0 {
			scores[pick.doc] = min(scores[pick.doc], ceiling)
		}
		scores[pick.doc] *= backportWeight
	}
}

// best gives the count highest scores in order, the newest first among equals.
func best(among bitset, scores []float32, count int) []doc {
	// A score that is not negative orders as its bits do, so one number holds both keys.
	keys := make([]uint64, 0, min(2*count+64, among.count()))
	var floor uint64
	trim := func() {
		slices.SortFunc(keys, func(a, b uint64) int { return cmp.Compare(b, a) })
		if len(keys) >= count {
			keys, floor = keys[:count], keys[count-1]
		}
	}
	for d := range among.docs() {
		if key := uint64(math.Float32bits(scores[d]))<<32 | uint64(^uint32(d)); key > floor {
			if keys = append(keys, key); len(keys) == 2*count+64 {
				trim()
			}
		}
	}
	trim()
	docs := make([]doc, len(keys))
	for i, key := range keys {
		docs[i] = doc(^uint32(key))
	}
	return docs
}
