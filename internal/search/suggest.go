package search

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/search/index"
	"github.com/mergedex/mergedex/internal/search/query"
)

const (
	maxQualifierSuggestions = 3
	maxValueSuggestions     = 8
	maxPullSuggestions      = 6
)

// Suggest completes the last term of what is being typed. Half a query is often not valid, and is no error here.
func (s *Searcher) Suggest(ctx context.Context, text string) (suggestions []Suggestion, err error) {
	if utf8.RuneCountInString(text) > query.MaxLength {
		_, err := query.Parse(text)
		return nil, err
	}
	start := strings.LastIndexAny(text, " (") + 1
	if strings.HasPrefix(text[start:], "-") && !strings.HasPrefix(text[start:], "--") {
		start++
	}
	before, last := text[:start], text[start:]
	err = s.inTurn(ctx, func(ctx context.Context) error {
		name, values, hasColon := strings.Cut(last, ":")
		for _, qualifier := range query.Qualifiers() {
			if hasColon && strings.EqualFold(name, qualifier.Name) {
				chosen := strings.LastIndexByte(values, ',') + 1
				suggestions, err = s.suggestValues(qualifier, before+qualifier.Name+":"+values[:chosen], values[chosen:])
				return err
			}
			if last != "" && strings.HasPrefix(qualifier.Name, strings.ToLower(last)) && len(suggestions) < maxQualifierSuggestions {
				label := qualifier.Name + ":"
				suggestions = append(suggestions, Suggestion{Kind: "qualifier", Label: label, Detail: qualifier.Help, Query: before + label})
			}
		}
		pulls, err := s.suggestPulls(ctx, text)
		suggestions = append(suggestions, pulls...)
		return err
	})
	return suggestions, err
}

func (s *Searcher) suggestValues(qualifier query.Qualifier, before, typed string) ([]Suggestion, error) {
	known, err := s.valuesOf(qualifier, typed)
	typed = strings.ToLower(strings.TrimLeft(typed, `"@`))
	var starting, containing []Suggestion
	for _, c := range known {
		at := strings.Index(strings.ToLower(c.Value), typed)
		if at < 0 || len(starting) == maxValueSuggestions {
			continue
		}
		term := query.Term(qualifier.Name, c.Value)
		suggestion := Suggestion{Kind: "value", Label: term, Detail: pullCount(c.Records), Query: before + term[len(qualifier.Name)+1:] + " "}
		if at == 0 {
			starting = append(starting, suggestion)
		} else {
			containing = append(containing, suggestion)
		}
	}
	all := slices.Concat(starting, containing)
	return all[:min(len(all), maxValueSuggestions)], err
}

// pullCount is empty for a value that is not counted.
func pullCount(count int) string {
	switch count {
	case 0:
		return ""
	case 1:
		return "1 pull request"
	}
	digits := strconv.Itoa(count)
	for at := len(digits) - 3; at > 0; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits + " pull requests"
}

// valuesOf lists what a qualifier could take, likeliest first.
func (s *Searcher) valuesOf(qualifier query.Qualifier, typed string) ([]index.Count, error) {
	var known []index.Count
	for _, value := range qualifier.Values {
		known = append(known, index.Count{Value: value})
	}
	if qualifier.Name == "merged" {
		dates := index.Years
		if len(typed) >= len("2018-") {
			dates = index.Months
		}
		known, err := s.index.Values(dates)
		slices.SortFunc(known, func(a, b index.Count) int { return strings.Compare(b.Value, a.Value) })
		return known, err
	}
	column, takesName := index.ColumnOf(qualifier.Name)
	if !takesName {
		return known, nil
	}
	known, err := s.index.Values(column)
	if qualifier.Name == "label" && err == nil {
		known, err = s.withImpliedLabels(known)
	}
	slices.SortFunc(known, commonestFirst)
	return known, err
}

// withImpliedLabels adds sig/node and the like, which label: takes whether or not GitHub's labels are known.
func (s *Searcher) withImpliedLabels(labels []index.Count) ([]index.Count, error) {
	for _, group := range []string{"sig", "kind", "area", "priority"} {
		column, _ := index.ColumnOf(group)
		names, err := s.index.Values(column)
		if err != nil {
			return nil, err
		}
		labels = slices.DeleteFunc(labels, func(c index.Count) bool { return strings.HasPrefix(c.Value, group+"/") })
		for _, c := range names {
			labels = append(labels, index.Count{Value: group + "/" + c.Value, Records: c.Records})
		}
	}
	return labels, nil
}

// suggestPulls offers the titles that have the words so far, the last of them perhaps unfinished.
func (s *Searcher) suggestPulls(ctx context.Context, text string) ([]Suggestion, error) {
	parsed, err := query.Parse(text)
	if err != nil || parsed.Order() != query.ByRelevance {
		return nil, nil
	}
	last := len(parsed) - 1
	if _, names := parsed.Target(); !names && !strings.HasSuffix(text, " ") {
		if word, ok := parsed[last].(query.Word); ok {
			parsed[last] = query.Or{word, word + "*"}
		}
	}
	if parsed.Values("in") == nil {
		parsed = append(parsed, query.Filter{Name: "in", Values: []string{"title"}})
	}
	found, err := s.find(ctx, text, index.Request{Query: parsed, Strict: true, Limit: maxPullSuggestions})
	if change.IsProblem(err, change.Invalid) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	pulls, err := s.reader.Summaries(ctx, found.IDs)
	suggestions := make([]Suggestion, len(pulls))
	for i, pull := range pulls {
		suggestions[i] = Suggestion{Kind: "pull", Label: pull.Title, Detail: pull.Repo, Path: pull.Path()}
		if pull.Number != 0 {
			suggestions[i].Detail = pull.Ref().String()
		}
	}
	return suggestions, err
}
