package index

import (
	"fmt"
	"slices"

	segment "github.com/blevesearch/scorch_segment_api/v2"
)

type termKey struct{ field, term string }

// A term in at least one record of this many stays decoded for the life of the snapshot.
const commonShare = 256

// lexicon reads bleve's terms for one search. Deleted records are in none of its answers,
// so statistics do not depend on how the index came to be. The first error sticks.
type lexicon struct {
	*snapshot
	dictionaries map[string][]segment.TermDictionary
	frequencies  map[termKey]int
	decoded      map[termKey]*postings
	list         segment.PostingsList // Reused.
	iterator     segment.PostingsIterator
	err          error
}

func newLexicon(s *snapshot) *lexicon {
	return &lexicon{
		snapshot: s, dictionaries: map[string][]segment.TermDictionary{},
		frequencies: map[termKey]int{}, decoded: map[termKey]*postings{},
	}
}

func (l *lexicon) failed(err error) bool {
	if err != nil && l.err == nil {
		l.err = fmt.Errorf("%w: %w", errDamaged, err)
	}
	return err != nil
}

func (l *lexicon) dictionariesOf(field string) []segment.TermDictionary {
	all, opened := l.dictionaries[field]
	if !opened {
		for _, part := range l.reader.Segments() {
			dictionary, err := part.Segment().Dictionary(field)
			if l.failed(err) {
				return nil
			}
			all = append(all, dictionary)
		}
		l.dictionaries[field] = all
	}
	return all
}

func (l *lexicon) eachList(key termKey, visit func(part int, list segment.PostingsList)) {
	term := []byte(key.term)
	for i, dictionary := range l.dictionariesOf(key.field) {
		list, err := dictionary.PostingsList(term, l.reader.Segments()[i].Deleted(), l.list)
		if l.failed(err) {
			return
		}
		l.list = list
		visit(i, list)
	}
}

func (l *lexicon) cached(key termKey) *postings {
	if found := l.decoded[key]; found != nil {
		return found
	}
	shared, _ := l.common.Load(key)
	found, _ := shared.(*postings)
	return found
}

// frequency is how many records have the term.
func (l *lexicon) frequency(key termKey) int {
	total, known := l.frequencies[key]
	if known {
		return total
	}
	if found := l.cached(key); found != nil {
		return len(found.counts)
	}
	l.eachList(key, func(_ int, list segment.PostingsList) { total += int(list.Count()) })
	l.frequencies[key] = total
	return total
}

func (l *lexicon) appendPostings(all []posting, key termKey) []posting {
	if found := l.cached(key); found != nil {
		found.each(l.all, func(d doc, tally counts) { all = append(all, posting{d, tally}) })
		return all
	}
	l.eachList(key, func(part int, list segment.PostingsList) {
		size := int(list.Count())
		if size == 0 {
			return
		}
		all = slices.Grow(all, size)
		l.iterator = list.Iterator(true, true, false, l.iterator)
		for {
			next, err := l.iterator.Next()
			if l.failed(err) || next == nil {
				return
			}
			all = append(all, posting{l.docs[part][next.Number()], counts(next.Frequency())})
		}
	})
	return all
}

func (l *lexicon) postingsOf(key termKey) *postings {
	if found := l.cached(key); found != nil {
		return found
	}
	found := l.newPostings(l.appendPostings(nil, key))
	l.decoded[key] = found
	if len(found.counts) > len(l.records)/commonShare && l.err == nil {
		l.common.Store(key, found)
	}
	return found
}

// termsOf lists in order the terms of a field that start with prefix and, if there is one, pass the automaton.
// Some may be only in deleted records.
func (l *lexicon) termsOf(field, prefix string, automaton segment.Automaton) []string {
	var terms []string
	for part := range l.reader.Segments() {
		l.eachTerm(field, part, prefix, automaton, func(term string) { terms = append(terms, term) })
	}
	slices.Sort(terms)
	return slices.Compact(terms)
}

// countless is a dictionary that can list its terms without reading their postings.
type countless interface {
	AutomatonIteratorOmitCount(a segment.Automaton, start, end []byte) segment.DictionaryIterator
}

func (l *lexicon) eachTerm(field string, part int, prefix string, automaton segment.Automaton, visit func(string)) {
	dictionaries := l.dictionariesOf(field)
	if dictionaries == nil {
		return
	}
	var start, end []byte
	if prefix != "" {
		start, end = []byte(prefix), []byte(prefix+"\xff")
	}
	list := dictionaries[part].AutomatonIterator
	if quicker, ok := dictionaries[part].(countless); ok {
		list = quicker.AutomatonIteratorOmitCount
	}
	for entries := list(automaton, start, end); ; {
		entry, err := entries.Next()
		if l.failed(err) || entry == nil {
			return
		}
		visit(entry.Term)
	}
}
