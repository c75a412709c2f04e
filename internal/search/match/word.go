package match

import (
	"strings"
	"unicode/utf8"

	"github.com/mergedex/mergedex/internal/search/analysis"
	"github.com/mergedex/mergedex/internal/search/index"
)

// term is a term of the query with its code in this index.
type term struct {
	analysis.Term
	code index.Code
}

// word is a word of the query, between punctuation.
type word struct {
	term
	written string
	joint   analysis.Joint
	parts   []term
}

func (e *evaluation) coded(t analysis.Term) term { return term{t, e.Lexicon.Code(t)} }

func (e *evaluation) termOf(text string) term { return e.coded(analysis.NewTerm(text)) }

func (e *evaluation) allCoded(terms []analysis.Term) []term {
	all := make([]term, len(terms))
	for i, t := range terms {
		all[i] = e.coded(t)
	}
	return all
}

func (e *evaluation) wordsOf(text string) []word {
	var words []word
	for _, token := range analysis.Split(nil, text) {
		if token.Joint.IsPart() {
			last := &words[len(words)-1]
			last.parts = append(last.parts, e.termOf(token.Text))
		} else {
			words = append(words, word{term: e.termOf(token.Text), written: token.Text, joint: token.Joint})
		}
	}
	return words
}

func termsOf(words []word) []term {
	terms := make([]term, len(words))
	for i, w := range words {
		terms[i] = w.term
	}
	return terms
}

// joined writes several terms as one word.
func (e *evaluation) joined(terms []term) term {
	if len(terms) == 1 {
		return terms[0]
	}
	var text strings.Builder
	for _, t := range terms {
		text.WriteString(t.Word)
	}
	return e.termOf(text.String())
}

func isNumber(text string) bool { return strings.Trim(text, "0123456789") == "" }

func isASCII(text string) bool { return utf8.RuneCountInString(text) == len(text) }

func isIdeograph(w word) bool {
	first, _ := utf8.DecodeRuneInString(w.Word)
	return analysis.IsIdeographic(first)
}
