package match

import (
	"slices"

	"github.com/mergedex/mergedex/internal/search/index"
)

// loneWord is the query's only text, if that is one word as typed.
func (e *evaluation) loneWord() *Concept {
	if e.lone && len(e.Concepts) == 1 && !e.Concepts[0].star {
		return e.Concepts[0]
	}
	return nil
}

// introducers finds, in each repository, the oldest change that added a lone name. A plain word is taken
// for a name only if no message has it.
func (e *evaluation) introducers() Set {
	if !e.HasCode() {
		return e.nothing
	}
	c := e.loneWord()
	if c == nil {
		return e.firstToSayAll()
	}
	if e.Fields&index.InCode == 0 || !c.isName() && c.InMessage.IntersectionCardinality(e.Found) > 0 {
		return e.nothing
	}
	return e.firstToAdd(c, c.Set)
}

// firstToAdd finds, in each repository, the oldest of some records to raise the number of places that have a name.
func (e *evaluation) firstToAdd(c *Concept, among Set) Set {
	found, whole := e.None(), namePattern(c.words)
	adders := slices.Collect(e.candidates(whole, (*index.Postings).InCode).Intersection(among).EachSet())
	slices.SortFunc(adders, func(a, b index.Doc) int { return e.Record(b).Compare(&e.Record(a).Key) })
	seeker, settled := NewSeeker(whole), map[string]bool{}
	for _, d := range adders {
		record := e.Record(d)
		if settled[record.Repo] {
			continue
		}
		if added, removed := e.countInCode(seeker, record); added > removed {
			settled[record.Repo] = true
			found.Set(e.originalAmong(d, among))
		}
	}
	return found
}

// originalAmong gives a backport's original in its place, since a backport can merge first.
func (e *evaluation) originalAmong(d index.Doc, among Set) index.Doc {
	for original := range e.Originals(d) {
		if among.Test(original) {
			return original
		}
	}
	return d
}

// literal finds a lone flag, path or version as it was typed, rather than its words.
func (e *evaluation) literal() Set {
	c := e.loneWord()
	if c == nil || len(e.words) == 0 || len(c.words) == 1 && !c.isFlag() {
		return e.nothing
	}
	found := e.None()
	e.addRecords(e.find(literalPattern(c.words), false), found, found)
	found.InPlaceIntersection(e.Exact)
	return found
}

// firstToSayAll finds the oldest changes that added a line with the whole query. If a title has all of its words,
// the query is more likely a description than a line of code.
func (e *evaluation) firstToSayAll() Set {
	found, first := e.None(), map[string]index.Doc{}
	for _, echo := range e.Echoes {
		record := e.Record(echo.Doc)
		earlier, seen := first[record.Repo]
		if echo.Complete && echo.New && (!seen || record.Compare(&e.Record(earlier).Key) > 0) {
			first[record.Repo] = echo.Doc
		}
	}
	if len(first) == 0 {
		return found
	}
	titled := e.Found.Clone()
	for _, c := range e.words {
		if !c.Filler {
			titled.InPlaceIntersection(e.inTitle(c))
		}
	}
	for d := range titled.EachSet() {
		delete(first, e.Record(d).Repo)
	}
	for _, d := range first {
		found.Set(e.originalAmong(d, e.Exact))
	}
	return found
}

func (e *evaluation) inTitle(c *Concept) Set {
	found := e.None()
	for _, form := range c.Forms {
		for _, p := range form.Postings.List {
			if p.Counts.In(index.Title) > 0 {
				found.Set(p.Doc())
			}
		}
	}
	return found
}
