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
		e.abbreviations[key] = e.meaning(e.find(f.pattern, false), e.find(f.long, false).InMessage())
	}
	return e.abbreviations[key]
}

// meaning keeps an abbreviation's postings where it stands for the long name: in prose, and in a repository
// whose own records show that it does.
func (e *evaluation) meaning(short *index.Postings, long Set) *index.Postings {
	type usage struct{ short, both int }
	byRepo := map[string]*usage{}
	for d := range long.EachSet() {
		if repo := e.Record(d).Repo; byRepo[repo] == nil {
			byRepo[repo] = &usage{}
		}
	}
	prose := index.InMessage &^ index.Paths.Mask()
	var kept []index.Posting
	for _, p := range short.List {
		p.Counts &= prose
		if used := byRepo[e.Record(p.Doc()).Repo]; used != nil && p.Counts != 0 {
			kept = append(kept, p)
			used.short++
			if long.Test(p.Doc()) {
				used.both++
			}
		}
	}
	return e.NewPostings(slices.DeleteFunc(kept, func(p index.Posting) bool {
		used := byRepo[e.Record(p.Doc()).Repo]
		return used.both < used.short/spelledOutIn
	}))
}
