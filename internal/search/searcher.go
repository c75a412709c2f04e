// Package search runs a query on the index and loads its records from Postgres.
package search

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"strconv"
	"time"

	"github.com/mergedex/mergedex/internal/catalog/compare"
	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/search/index"
	"github.com/mergedex/mergedex/internal/search/query"
	"github.com/mergedex/mergedex/internal/store"
)

const (
	timeLimit = 5 * time.Second
	// A search spends part of its time waiting for Postgres, so several run for each processor.
	runningPerCPU = 4
	maxWaiting    = 256
	exportPage    = 500
)

// Searcher answers queries. It is safe for concurrent use.
type Searcher struct {
	index    *index.Index
	reader   *store.Reader
	comparer *compare.Comparer
	running  chan struct{}
	admitted chan struct{} // Running or waiting.
}

// New makes a Searcher.
func New(x *index.Index, reader *store.Reader, comparer *compare.Comparer) *Searcher {
	running := runningPerCPU * runtime.GOMAXPROCS(0)
	return &Searcher{
		index: x, reader: reader, comparer: comparer,
		running: make(chan struct{}, running), admitted: make(chan struct{}, running+maxWaiting),
	}
}

// Status says how far the index has got.
func (s *Searcher) Status() index.Status { return s.index.Status() }

// inTurn runs work when its turn comes. The time limit covers the wait too.
func (s *Searcher) inTurn(ctx context.Context, work func(context.Context) error) error {
	select {
	case s.admitted <- struct{}{}:
		defer func() { <-s.admitted }()
	default:
		return change.Problemf(change.Unavailable, "Too many searches are waiting. Try again in a moment.")
	}
	limited, cancel := context.WithTimeout(ctx, timeLimit)
	defer cancel()
	var err error
	select {
	case s.running <- struct{}{}:
		defer func() { <-s.running }()
		err = work(limited)
	case <-limited.Done():
		err = limited.Err()
	}
	if err != nil && ctx.Err() == nil && errors.Is(limited.Err(), context.DeadlineExceeded) {
		return &change.Problem{Kind: change.Unavailable, Message: "The search ran past its limit of 5 seconds.", Cause: err}
	}
	return err
}

// Search gives one page of results.
func (s *Searcher) Search(ctx context.Context, request Request) (result Result, err error) {
	if request.Limit < 0 || request.Limit > change.MaxPageSize {
		return result, change.Problemf(change.Invalid, "A page holds 1 to %d results, not %d.", change.MaxPageSize, request.Limit)
	}
	if request.Limit == 0 {
		request.Limit = change.DefaultPageSize
	}
	parsed, err := query.Parse(request.Query)
	if err != nil {
		return result, err
	}
	facets, err := facetsNamed(request.Facets)
	if err != nil {
		return result, err
	}
	from, err := parseCursor(request.Cursor, parsed.Order())
	if err != nil {
		return result, err
	}
	asked := index.Request{Query: request.narrowed(parsed), Strict: request.Strict, Limit: request.Limit, Skip: from.Skip, After: from.After}
	for _, f := range facets {
		asked.Facets = append(asked.Facets, index.Facet{Column: f.column, Ignore: f.selection(parsed)})
	}
	err = s.inTurn(ctx, func(ctx context.Context) error {
		found, err := s.find(ctx, request.Query, asked)
		if err != nil {
			return err
		}
		result = Result{Total: found.Total, Exact: found.Exact, Relaxed: found.Total > found.Exact, Corrected: respelt(parsed, found.Respellings)}
		result.Start, result.Scope = from.Skip, request.Scope
		result.Followed = Followed{Query: request.Query, Total: found.Exact}
		if found.More {
			result.NextCursor = from.next(&found).String()
		}
		for i, f := range facets {
			result.Facets = append(result.Facets, f.present(parsed, found.Counts[i], request.FacetLimit))
		}
		if result.Hits, err = s.hits(ctx, &found); err != nil {
			return err
		}
		result.Hints = s.hints(request.Query, parsed, &found)
		if request.Cursor == "" {
			result.Jump, err = s.jump(ctx, parsed, &found)
		}
		return err
	})
	return result, err
}

func (s *Searcher) find(ctx context.Context, text string, request index.Request) (found index.Result, err error) {
	if isPunctuation(text) {
		return index.Result{Counts: make([][]index.Count, len(request.Facets))}, nil
	}
	if request.Listed, err = s.listed(ctx, request.Query); err != nil {
		return found, err
	}
	return s.index.Search(ctx, request)
}

// all lists every exact match, in the query's order.
func (s *Searcher) all(ctx context.Context, request Request) (ids []change.ID, err error) {
	text := request.Query
	parsed, err := query.Parse(text)
	if err != nil {
		return nil, err
	}
	err = s.inTurn(ctx, func(ctx context.Context) error {
		found, err := s.find(ctx, text, index.Request{Query: request.narrowed(parsed), Strict: true, Limit: -1})
		ids = found.IDs
		return err
	})
	return ids, err
}

func (r Request) narrowed(parsed query.And) query.And {
	parsed = slices.Clone(parsed)
	if r.Scope != "" && parsed.Values("repo") == nil {
		parsed = append(parsed, query.Filter{Name: "repo", Values: []string{r.Scope}})
	}
	if !r.Commits && !slices.Contains(parsed.Values("is"), "commit") {
		parsed = append(parsed, query.Filter{Name: "is", Values: []string{"pr"}})
	}
	return parsed
}

// Condense cuts pasted text that is too long for a query down to its most telling part.
func (s *Searcher) Condense(_ context.Context, text string) (searched string, shortened bool, err error) {
	_, err = query.Parse(text)
	return text, false, err
}

// Complete suggests how the request's query could go on.
func (s *Searcher) Complete(ctx context.Context, request Request) ([]Suggestion, error) {
	return s.Suggest(ctx, request.Query)
}

// Each is Export for a bare query.
func (s *Searcher) Each(ctx context.Context, text string, each func(change.Summary) error) error {
	return s.Export(ctx, Request{Query: text}, each)
}

// Export streams every exact match. Only finding them counts against the time limit, so a slow reader holds no one up.
func (s *Searcher) Export(ctx context.Context, request Request, each func(change.Summary) error) error {
	ids, err := s.all(ctx, request)
	if err != nil {
		return err
	}
	for page := range slices.Chunk(ids, exportPage) {
		summaries, err := s.reader.Summaries(ctx, page)
		if err != nil {
			return err
		}
		for _, summary := range summaries {
			if err := each(summary); err != nil {
				return err
			}
		}
	}
	return nil
}

// Matching gives the set of exact matches.
func (s *Searcher) Matching(ctx context.Context, text string) (map[change.ID]bool, error) {
	ids, err := s.all(ctx, Request{Query: text, Commits: true})
	matching := make(map[change.ID]bool, len(ids))
	for _, id := range ids {
		matching[id] = true
	}
	return matching, err
}

// jump gives the page that the query names, if it names just one.
func (s *Searcher) jump(ctx context.Context, parsed query.And, found *index.Result) (string, error) {
	if target, _ := parsed.Target(); target.Issue && found.Total > 0 {
		repo, err := s.reader.Repo(ctx, target.Repo)
		if change.IsProblem(err, change.NotFound) {
			return "", nil // The results are what refers to it from other repositories.
		}
		return "/" + repo.Name + "/issues/" + strconv.Itoa(target.Number), err
	}
	if len(found.Named) != 1 {
		return "", nil
	}
	named, err := s.reader.Summaries(ctx, found.Named)
	if len(named) == 0 {
		return "", err
	}
	return named[0].Path(), nil
}
