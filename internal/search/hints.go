package search

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/search/analysis"
	"github.com/mergedex/mergedex/internal/search/index"
	"github.com/mergedex/mergedex/internal/search/query"
)

const maxHints = 3

// otherNames are what people call a qualifier when they guess.
var otherNames = map[string]string{
	"branch": "base", "by": "author", "user": "author", "from": "author", "year": "merged", "date": "merged", "created": "merged",
	"closed": "merged", "version": "release", "tag": "release", "file": "path", "folder": "path", "dir": "path", "issue": "fixes",
	"closes": "fixes", "sha": "commit", "hash": "commit", "type": "is", "state": "is", "number": "pr", "order": "sort",
}

// isPunctuation reports a query with nothing to search for. A blank one, or a star, asks for everything.
func isPunctuation(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }) &&
		strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsSpace(r) && r != '*' })
}

// hints points out likely slips: a word that is nearly a qualifier, and a name that no record has.
func (s *Searcher) hints(text string, parsed query.And, found *index.Result) []Hint {
	if isPunctuation(text) {
		return []Hint{{Text: "Punctuation alone matches nothing. Add a word."}}
	}
	var hints []Hint
	query.Walk(parsed, func(leaf query.Node, _ bool) {
		if len(hints) >= maxHints {
			return
		}
		switch leaf := leaf.(type) {
		case query.Word:
			if meant, ok := nearQualifier(leaf); ok {
				hints = append(hints, Hint{
					Text:  fmt.Sprintf("%s was searched as text. Did you mean %s?", leaf, meant),
					Query: replacing(parsed, leaf, meant),
				})
			}
		case query.Filter:
			// With one value and some results, the value exists.
			if found.Exact == 0 || len(leaf.Values) > 1 {
				hints = append(hints, s.unknownValues(parsed, leaf)...)
			}
		}
	})
	if found.Total == 0 && len(hints) == 0 {
		return asPlainWords(parsed)
	}
	return hints[:min(len(hints), maxHints)]
}

// asPlainWords is for a pasted line whose quotes and dashes were read as syntax, which is never relaxed.
func asPlainWords(parsed query.And) []Hint {
	var plain query.And
	for _, node := range parsed {
		switch node := node.(type) {
		case query.Phrase:
			for _, term := range analysis.Words(string(node)) {
				plain = append(plain, query.Word(term.Word))
			}
		case query.Not:
			if _, isWord := node.Node.(query.Word); !isWord {
				plain = append(plain, node)
			}
		default:
			plain = append(plain, node)
		}
	}
	if len(plain) == 0 || plain.String() == parsed.String() {
		return nil
	}
	return []Hint{{Text: "Quoted words must match exactly, and a leading dash excludes a word. Try without them.", Query: plain.String()}}
}

func replacing(parsed query.And, old, with query.Node) string {
	return parsed.Replace(func(leaf query.Node) query.Node {
		if leaf.String() == old.String() {
			return with
		}
		return leaf
	}).String()
}

// nearQualifier reads sgi:node as sig:node, if that is a valid qualifier.
func nearQualifier(word query.Word) (query.Node, bool) {
	typed, value, _ := strings.Cut(string(word), ":")
	if typed = strings.ToLower(typed); value == "" || strings.HasPrefix(value, "/") || strings.HasPrefix(value, ":") {
		return nil, false
	}
	for _, qualifier := range query.Qualifiers() {
		if typed == qualifier.Name {
			continue // Spelt right, so it is part of a pasted message.
		}
		if otherNames[typed] == qualifier.Name || len(typed) > 2 && change.OneSlipApart(typed, qualifier.Name) {
			if meant, err := query.Parse(qualifier.Name + ":" + value); err == nil && len(meant) == 1 {
				return meant[0], true
			}
		}
	}
	return nil, false
}

func (s *Searcher) unknownValues(parsed query.And, filter query.Filter) []Hint {
	column, takesName := index.ColumnOf(filter.Name)
	// These three match more than their columns list.
	if !takesName || filter.Name == "path" || filter.Name == "release" || filter.Name == "label" {
		return nil
	}
	known, err := s.index.Values(column)
	if err != nil {
		return nil // The results stand without a hint.
	}
	slices.SortFunc(known, commonestFirst)
	var hints []Hint
	for i, value := range filter.Values {
		name := index.Canonical(filter.Name, value)
		if slices.ContainsFunc(known, func(c index.Count) bool { return strings.EqualFold(c.Value, name) }) {
			continue
		}
		hint := Hint{Text: fmt.Sprintf("No pull request has %s.", query.Term(filter.Name, value))}
		if near := nearValue(name, known); near != "" {
			meant := query.Filter{Name: filter.Name, Values: slices.Clone(filter.Values)}
			meant.Values[i] = near
			hint.Text += fmt.Sprintf(" Did you mean %s?", query.Term(filter.Name, near))
			hint.Query = replacing(parsed, filter, meant)
		}
		hints = append(hints, hint)
	}
	return hints
}

func nearValue(typed string, known []index.Count) string {
	for _, near := range []func(string, string) bool{change.OneSlipApart, strings.HasPrefix, strings.Contains} {
		for _, c := range known {
			if near(strings.ToLower(c.Value), typed) {
				return c.Value
			}
		}
	}
	return ""
}

// respelt writes the query with its corrections, or gives nothing if there are none.
func respelt(parsed query.And, corrections map[string]string) string {
	if len(corrections) == 0 {
		return ""
	}
	corrected := slices.Clone(parsed)
	for i, node := range parsed {
		word, ok := node.(query.Word)
		// sgi:node is searched as text, so showing sig:node would claim a filter. A hint offers that one.
		if _, mistyped := nearQualifier(word); !ok || mistyped {
			continue
		}
		for _, token := range slices.Backward(analysis.Split(nil, string(word))) {
			if meant := corrections[token.Text]; meant != "" && !token.Joint.IsPart() {
				word = word[:token.Start] + query.Word(meant) + word[token.End:]
			}
		}
		corrected[i] = word
	}
	if text := corrected.String(); text != parsed.String() {
		return text
	}
	return ""
}
