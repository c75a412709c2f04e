package search

import (
	"context"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/search/analysis"
	"github.com/mergedex/mergedex/internal/search/index"
	"github.com/mergedex/mergedex/internal/search/query"
)

// MaxPastedBytes is the most text that Condense takes.
const MaxPastedBytes = 32 << 10

// The part of a pasted text that is searched.
const (
	partWords     = 16
	partBytes     = 400
	longestPasted = 160 // Of one word.
	numberWorth   = 0.3 // A line number or an address is seldom the same in the reader's copy.
)

// Condense cuts pasted text that is too long for a query down to its most telling part: the run of words
// whose terms are rarest among those that the index has. Text that fits is returned as it is.
func (s *Searcher) Condense(ctx context.Context, text string) (searched string, shortened bool, err error) {
	if len(text) > MaxPastedBytes {
		return "", false, change.Problemf(change.Invalid, "The pasted text has %d bytes; the limit is 32 KiB.", len(text))
	}
	if !query.IsTooLong(text) {
		return text, false, nil
	}
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	if len(words) == 0 {
		return "", false, nil
	}
	var kept []string
	for _, end := range []string{words[0], words[len(words)-1]} {
		if strings.HasPrefix(end, "repo:") && change.ValidRepoName(end[len("repo:"):]) && !slices.Contains(kept, end) {
			kept = append(kept, end)
		}
	}
	words = slices.DeleteFunc(words, func(word string) bool { return slices.Contains(kept, word) })
	err = s.inTurn(ctx, func(context.Context) error {
		return s.index.Read(func(snapshot *index.Snapshot) error {
			kept = append(kept, mostTelling(weighWords(snapshot.Lexicon, words))...)
			return nil
		})
	})
	return strings.Join(kept, " "), true, err
}

type pastedWord struct {
	text  string
	worth map[index.Code]float64 // Of each of its terms.
}

func weighWords(lexicon *index.Lexicon, words []string) []pastedWord {
	var weighed []pastedWord
	for _, written := range words {
		word := pastedWord{query.PlainWord(written, longestPasted), map[index.Code]float64{}}
		for _, term := range analysis.Words(word.text) {
			code := lexicon.Code(term)
			if !code.IsKnown() {
				continue
			}
			uses, among := lexicon.Uses(code)
			word.worth[code] = math.Log(float64(2+among) / float64(1+uses))
			if unicode.IsDigit(rune(term.Word[0])) {
				word.worth[code] *= numberWorth
			}
		}
		if word.text != "" {
			weighed = append(weighed, word)
		}
	}
	return weighed
}

// mostTelling gives the best run of words, the earliest among equals. A term counts once in a run.
func mostTelling(words []pastedWord) (best []string) {
	most := -1
	for start := range words {
		var run []string
		seen, size, worth := map[index.Code]bool{}, 0, 0
		for _, word := range words[start:min(len(words), start+partWords)] {
			size += len(word.text)
			if size > partBytes {
				break
			}
			run = append(run, word.text)
			for code, each := range word.worth {
				if !seen[code] {
					seen[code], worth = true, worth+int(100*each) // Whole numbers add up alike in any order.
				}
			}
		}
		if worth > most {
			best, most = run, worth
		}
	}
	return best
}
