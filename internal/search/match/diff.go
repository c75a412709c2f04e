package match

import "github.com/mergedex/mergedex/internal/search/index"

// DiffText is a value of diff:, added: or removed:.
type DiffText struct {
	Pattern Pattern
	Sides   index.Counts // A mask of the lines that show it.
}

// changing finds the changes with a text on a changed line (diff), or on more added lines than removed ones (added),
// or the reverse (removed).
func (e *evaluation) changing(qualifier, text string, excluded bool) Set {
	found, words := e.None(), e.wordsOf(text)
	if words == nil {
		return found
	}
	sought := DiffText{identifierPattern(words), index.InCode}
	meets := func(added, removed int) bool { return added+removed > 0 }
	switch qualifier {
	case "added":
		sought.Sides, meets = index.Added.Mask(), func(added, removed int) bool { return added > removed }
	case "removed":
		sought.Sides, meets = index.Removed.Mask(), func(added, removed int) bool { return added < removed }
	}
	if !excluded {
		e.DiffTexts = append(e.DiffTexts, sought)
	}
	seeker := NewSeeker(sought.Pattern)
	for d := range e.candidates(sought.Pattern, (*index.Postings).InCode).EachSet() {
		found.SetTo(d, meets(e.countInCode(seeker, e.Record(d))))
	}
	return found
}
