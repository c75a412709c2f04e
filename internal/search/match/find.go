package match

import (
	"slices"

	"github.com/mergedex/mergedex/internal/search/index"
)

func (e *evaluation) postingsOf(code index.Code) *index.Postings {
	code &= index.SameStem
	if e.postings[code] == nil {
		found, err := e.Postings(code)
		if e.err == nil {
			e.err = err
		}
		e.postings[code] = found
	}
	return e.postings[code]
}

func (e *evaluation) postingsOfAtom(a atom) *index.Postings {
	if a.prefix != nil {
		return a.prefix.postings
	}
	return e.postingsOf(a.code)
}

// find gives the records that hold a pattern. One word in any form is read from its postings. Anything else
// is sought in the texts that have all of its stems; in diffs, only if inCode says so.
func (e *evaluation) find(p Pattern, inCode bool) *index.Postings {
	if p.isOneStem() {
		return e.postingsOf(p.words[0][0][0].code)
	}
	if first := p.words[0][0][0]; p.isOneAtom() && first.prefix != nil {
		return first.prefix.postings
	}
	messages, diffs := e.candidates(p, (*index.Postings).InMessage), e.nothing
	if inCode && e.Fields&index.InCode != 0 && e.HasCode() {
		diffs = e.candidates(p, (*index.Postings).InCode)
	}
	either := messages
	if diffs.Any() {
		either = messages.Union(diffs)
	}
	seeker := NewSeeker(p)
	var found []index.Posting
	for d := range either.EachSet() {
		var counts index.Counts
		record := e.Record(d)
		if messages.Test(d) && e.mayRead(record.Message) {
			seeker.Each(record.Message, func(start, _ int) { counts = counts.PlusOne(record.FieldAt(start)) })
		}
		if diffs.Test(d) {
			added, removed := e.countInCode(seeker, record)
			counts |= index.Added.Counts(added) | index.Removed.Counts(removed)
		}
		if counts != 0 {
			found = append(found, index.NewPosting(d, counts))
		}
	}
	return e.NewPostings(found)
}

// candidates are the records that have the pattern's stems, in any order, in their message or in their code.
// The set may be shared.
func (e *evaluation) candidates(p Pattern, having func(*index.Postings) Set) Set {
	unknown := func(a atom) bool { return a.prefix == nil && !a.code.IsKnown() }
	all := e.read
	for _, word := range p.words {
		some := e.nothing
		for _, written := range word {
			if slices.ContainsFunc(written, unknown) {
				continue
			}
			each := all.Clone()
			for i := 0; i < len(written) && each.Any(); i++ {
				each.InPlaceIntersection(having(e.postingsOfAtom(written[i])))
			}
			each.InPlaceUnion(some)
			some = each
		}
		all = some
	}
	return all
}

// expansion is the words that start with some letters.
type expansion struct {
	postings *index.Postings
	words    map[index.Code]bool
}

const maxExpansions = 30_000 // Words that all the stars of a query may stand for.

// startingWith matches any word that starts with the letters.
func (e *evaluation) startingWith(letters string) atom {
	if e.expansions[letters] != nil {
		return atom{prefix: e.expansions[letters]}
	}
	found := &expansion{words: map[index.Code]bool{}}
	byStem := map[index.Code][]spelling{}
	e.Lexicon.EachStarting(letters, func(_ string, code index.Code) {
		found.words[code] = true
		byStem[code&index.SameStem] = append(byStem[code&index.SameStem], spelling{{code: code, mask: index.SameWord}})
	})
	e.expanded += len(found.words)
	var lists []*index.Postings
	for stem, forms := range byStem {
		if e.expanded > maxExpansions || e.stopped() {
			break
		}
		// The letters may run past the stem, as "draini" does, and then only some of its forms count.
		if len(forms) == e.Lexicon.Forms(stem) {
			lists = append(lists, e.postingsOf(stem))
		} else {
			lists = append(lists, e.find(Pattern{words: [][]spelling{forms}}, true))
		}
	}
	found.postings, e.expansions[letters] = e.Union(lists), found
	return atom{prefix: found}
}
