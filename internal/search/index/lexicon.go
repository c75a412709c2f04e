package index

import (
	"strings"
	"sync"

	"github.com/mergedex/mergedex/internal/search/analysis"
)

// Code is a token in 32 bits: the number of its stem, the number of its word among the forms of that stem, and its
// Joint. A record's text is kept as codes, so word order is checked by scanning an array, and no two words
// are confused.
type Code uint32

const (
	jointBits = 3
	formBits  = 6
	stemShift = jointBits + formBits

	unseenForm = 1<<formBits - 1       // No text has it.
	unseenStem = 1<<(32-stemShift) - 1 // Nor this.
)

// Masks for comparing codes.
const (
	SameStem = ^Code(1<<stemShift - 1)
	SameWord = ^Code(1<<jointBits - 1)
)

// These codes have no stem, so no phrase runs across one.
const (
	EndOfText   Code = 0
	AddedLine   Code = 1 << jointBits // Starts a line of a diff.
	RemovedLine Code = 2 << jointBits
)

// Joint says how the token follows the one before it.
func (c Code) Joint() analysis.Joint { return analysis.Joint(c &^ SameWord) }

// IsBreak reports a code that parts texts or lines.
func (c Code) IsBreak() bool { return c&SameStem == 0 }

func (c Code) stem() uint32 { return uint32(c >> stemShift) }
func (c Code) form() int    { return int(c>>jointBits) & unseenForm }

// Lexicon numbers every word that the index has met. It only grows, so all snapshots of a generation share it.
// Some of its words may be only in records that are gone.
type Lexicon struct {
	mu       sync.RWMutex
	words    []lexiconWord // In the order met.
	stems    []lexiconStem // By number, from 1.
	byWord   map[string]Code
	byStem   map[string]uint32
	byStart  map[[2]byte][]uint32 // Places in words.
	allUses  int
	recorded int // How many of the words the journal has.
}

type lexiconWord struct {
	text string
	code Code
	uses int32 // In the messages of live records.
}

type lexiconStem struct {
	text  string
	forms []uint32 // Places in words.
}

func newLexicon() *Lexicon {
	return &Lexicon{
		stems: make([]lexiconStem, 1), byWord: map[string]Code{}, byStem: map[string]uint32{},
		byStart: map[[2]byte][]uint32{},
	}
}

func startOf(word string) (start [2]byte) {
	copy(start[:], word)
	return start
}

// learn gives a term's code, making one if need be. It gives EndOfText for a new stem when there is no number left.
func (l *Lexicon) learn(term analysis.Term) Code {
	l.mu.Lock()
	defer l.mu.Unlock()
	if code, known := l.byWord[term.Word]; known {
		return code
	}
	stem, known := l.byStem[term.Stem]
	if known && len(l.stems[stem].forms) == unseenForm {
		term.Stem, known = " "+term.Word, false // A stem of its own, which no word could have.
	}
	if !known {
		if stem = uint32(len(l.stems)); stem == unseenStem {
			return EndOfText
		}
		l.byStem[term.Stem], l.stems = stem, append(l.stems, lexiconStem{text: term.Stem})
	}
	code, place := Code(stem<<stemShift)|Code(len(l.stems[stem].forms)<<jointBits), uint32(len(l.words))
	l.words = append(l.words, lexiconWord{text: term.Word, code: code})
	l.stems[stem].forms = append(l.stems[stem].forms, place)
	l.byWord[term.Word], l.byStart[startOf(term.Word)] = code, append(l.byStart[startOf(term.Word)], place)
	return code
}

// unrecorded lists the words learnt since the last call. Learning them again in that order gives the same codes.
func (l *Lexicon) unrecorded() []analysis.Term {
	l.mu.Lock()
	defer l.mu.Unlock()
	terms := make([]analysis.Term, 0, len(l.words)-l.recorded)
	for _, word := range l.words[l.recorded:] {
		terms = append(terms, analysis.Term{Word: word.text, Stem: l.stems[word.code.stem()].text})
	}
	l.recorded = len(l.words)
	return terms
}

// count adds step to the uses of each word of a text.
func (l *Lexicon) count(text []Code, step int32) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, code := range text {
		if !code.IsBreak() {
			l.words[l.stems[code.stem()].forms[code.form()]].uses += step
		}
	}
	l.allUses += int(step) * len(text)
}

// Code gives the code of a term. That of a new form of a known stem matches only under SameStem,
// and that of an unknown stem matches nothing.
func (l *Lexicon) Code(term analysis.Term) Code {
	l.mu.RLock()
	defer l.mu.RUnlock()
	if code, known := l.byWord[term.Word]; known {
		return code
	}
	stem, known := l.byStem[term.Stem]
	if !known {
		stem = unseenStem
	}
	return Code(stem<<stemShift | unseenForm<<jointBits)
}

// IsKnown reports whether some text has had the code's stem.
func (c Code) IsKnown() bool { return c.stem() != unseenStem }

func (l *Lexicon) stemText(code Code) string {
	l.mu.RLock()
	defer l.mu.RUnlock()
	return l.stems[code.stem()].text
}

// Has reports whether some text has had that very word.
func (l *Lexicon) Has(word []byte) bool {
	l.mu.RLock()
	defer l.mu.RUnlock()
	_, known := l.byWord[string(word)]
	return known
}

// Uses is how often messages have that very word, and how many tokens they have in all.
// During an update it may be ahead of a snapshot, so it suits guesses and not matching.
func (l *Lexicon) Uses(code Code) (uses, among int) {
	l.mu.RLock()
	defer l.mu.RUnlock()
	if code.form() == unseenForm {
		return 0, l.allUses
	}
	return int(l.words[l.stems[code.stem()].forms[code.form()]].uses), l.allUses
}

// Forms is how many words have the code's stem.
func (l *Lexicon) Forms(code Code) int {
	l.mu.RLock()
	defer l.mu.RUnlock()
	return len(l.stems[code.stem()].forms)
}

// EachStarting visits the words that start with some letters. The visitor must not call the lexicon.
func (l *Lexicon) EachStarting(letters string, visit func(word string, code Code)) {
	l.mu.RLock()
	defer l.mu.RUnlock()
	start := startOf(letters)
	for {
		for _, place := range l.byStart[start] {
			if word := &l.words[place]; strings.HasPrefix(word.text, letters) {
				visit(word.text, word.code)
			}
		}
		// One letter alone leaves the second open.
		if start[1]++; len(letters) > 1 || start[1] == 0 {
			return
		}
	}
}

// Group sorts stems into 2,048 groups, for quick tests that may have false hits.
func (c Code) Group() uint32 { return c.stem() % 2048 }
