package search

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/search/query"
)

// maxRanges bounds the walks of the commit graph that one query can ask for.
const maxRanges = 16

// listed answers the qualifiers that need the commit graph, which the index does not hold.
func (s *Searcher) listed(ctx context.Context, parsed query.And) (map[string][]change.ID, error) {
	var filters []query.Filter
	ranges := 0
	query.Walk(parsed, func(leaf query.Node, _ bool) {
		if filter, ok := leaf.(query.Filter); ok && (filter.Name == "commit" || filter.Name == "range") {
			if filters = append(filters, filter); filter.Name == "range" {
				ranges += len(filter.Values)
			}
		}
	})
	if ranges > maxRanges {
		return nil, change.Problemf(change.Invalid, "The query has %d ranges; the limit is %d.", ranges, maxRanges)
	}
	if target, _ := parsed.Target(); target.Commit != "" {
		filters = append(filters, query.Filter{Name: "commit", Values: []string{target.Commit}})
	}
	listed := map[string][]change.ID{}
	for _, filter := range filters {
		for _, value := range filter.Values {
			var err error
			if term := query.Term(filter.Name, value); filter.Name == "commit" {
				listed[term], err = s.reader.PullsByCommit(ctx, value)
			} else {
				listed[term], err = s.inRange(ctx, value, parsed.Values("repo"))
			}
			if err != nil {
				return nil, err
			}
		}
	}
	return listed, nil
}

// inRange covers each repository that has both ends, among those named if any are.
func (s *Searcher) inRange(ctx context.Context, value string, named []string) ([]change.ID, error) {
	repos, err := s.reader.Repos(ctx)
	if err != nil {
		return nil, err
	}
	from, to, _ := query.ParseRange(value)
	var ids []change.ID
	var unknown *change.Problem
	compared := false
	for _, repo := range repos {
		if named != nil && !slices.ContainsFunc(named, func(name string) bool { return strings.EqualFold(name, repo.Name) }) {
			continue
		}
		between, err := s.comparer.Range(ctx, repo, from, to)
		if problem, ok := errors.AsType[*change.Problem](err); ok && problem.Kind != change.Unavailable {
			unknown = problem
			continue
		}
		if err != nil {
			return nil, err
		}
		ids, compared = append(ids, between.IDs...), true
	}
	if !compared && unknown != nil {
		message := "range: takes FROM..TO, each a tag, a branch or a commit: " + unknown.Message
		return nil, &change.Problem{Kind: change.Invalid, Message: message, Suggestions: unknown.Suggestions}
	}
	return ids, nil
}
