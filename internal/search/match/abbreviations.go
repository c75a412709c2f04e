package match

import (
	"slices"

	"github.com/mergedex/mergedex/internal/search/index"
)

const (
	// A name this short means different things in different projects: rs is a replica set, or Rust.
	ambiguousLetters = 3
	// A repository uses it for the long name if one in this many of the records that have it spell that out too.
	spelledOutIn = 50
)

// otherNames gives the forms in which the vocabulary's other names stand for some words.
func (e *evaluation) otherNames(typed []term) []form {
	name := e.joined(typed)
	var forms []form
	for _, names := range e.request.Vocabulary.Others(name.Term) {
		other := e.allCoded(names)
		f := form{pattern: single(spell(other, anyForm)...), weight: otherNameWeight}
		if len(other) == 1 && len(other[0].Word) <= ambiguousLetters && len(other[0].Word) < len(name.Word) {
			f.long = e.longPattern(name, typed)
			f.pattern.words[0][0][0].refused = attached // As in main.rs.
		}
		forms = append(forms, f)
		if len(other) > 1 {
			forms = append(forms, form{pattern: single(anyForm(e.joined(other))), weight: otherNameWeight})
		}
	}
	return forms
}

// longPattern matches a name of the vocabulary as one word, as it was typed, or as the vocabulary spaces it.
func (e *evaluation) longPattern(name term, typed []term) Pattern {
	spellings := []spelling{{anyForm(name)}, spell(typed, anyForm)}
	if spaced := e.request.Vocabulary.Spelling(name.Term); len(spaced) > len(typed) {
		spellings = append(spellings, spell(e.allCoded(spaced), anyForm))
	}
	return Pattern{words: [][]spelling{spellings}}
}

func (e *evaluation) postingsOfForm(f form) *index.Postings {
	if f.long.words == nil {
		return e.find(f.pattern, f.inCode)
	}
	// Each word of a long name asks for the same abbreviation.
	key := [2]index.Code{f.pattern.words[0][0][0].code, f.long.words[0][0][0].code}
	if e.abbreviations[key] == nil {
		long := e.None()
		for _, written := range f.long.words[0] {
			long.InPlaceUnion(e.find(single(written...), false).InMessage()) // Apart, one word needs no text read.
		}
		e.abbreviations[key] = e.meaning(e.findInProse(f.pattern), long)
	}
	return e.abbreviations[key]
}

// findInProse is find for one word, anywhere in a message but its paths. It reads only the fields with its stem.
func (e *evaluation) findInProse(word Pattern) (found []index.Posting) {
	seeker := NewSeeker(word)
	for _, p := range e.postingsOfAtom(word.words[0][0][0]).List {
		var counts index.Counts
		for f := range index.Paths {
			if p.Counts.In(f) > 0 && e.read.Test(p.Doc()) {
				seeker.Each(e.Record(p.Doc()).Text(f), func(int, int) { counts = counts.PlusOne(f) })
			}
		}
		if counts != 0 {
			found = append(found, index.NewPosting(p.Doc(), counts))
		}
	}
	return found
}

// meaning keeps an abbreviation's postings in the repositories whose own records show that it stands for the long name.
func (e *evaluation) meaning(short []index.Posting, long Set) *index.Postings {
	type usage struct {
		short, both int
		spelledOut  bool
	}
	byRepo := map[string]*usage{}
	for _, p := range short {
		repo := e.Record(p.Doc()).Repo
		if byRepo[repo] == nil {
			byRepo[repo] = &usage{spelledOut: e.With(index.Repos, repo).IntersectionCardinality(long) > 0}
		}
		byRepo[repo].short++
		if long.Test(p.Doc()) {
			byRepo[repo].both++
		}
	}
	return e.NewPostings(slices.DeleteFunc(short, func(p index.Posting) bool {
		used := byRepo[e.Record(p.Doc()).Repo]
		return !used.spelledOut || used.both < used.short/spelledOutIn
	}))
}
