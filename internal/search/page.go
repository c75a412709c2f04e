package search

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"strconv"

	"golang.org/x/sync/errgroup"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/search/excerpt"
	"github.com/mergedex/mergedex/internal/search/index"
	"github.com/mergedex/mergedex/internal/search/match"
	"github.com/mergedex/mergedex/internal/search/query"
	"github.com/mergedex/mergedex/internal/search/rank"
)

// page is a Result in the making. The index fills most of it, and Postgres the hits.
type page struct {
	Result
	request  Request
	question *question
	facets   []facet
	from     cursor

	marker *excerpt.Marker
	near   map[change.ID]bool
	named  []change.ID
}

// Search gives one page of results.
func (s *Searcher) Search(ctx context.Context, request Request) (Result, error) {
	p, err := newPage(request)
	if err != nil {
		return Result{}, err
	}
	err = s.inTurn(ctx, func(ctx context.Context) (err error) {
		var reading errgroup.Group
		var quotes []change.Quote
		err = s.match(ctx, p.question, request.Strict, func(m *match.Matches) error {
			if err := p.choose(m); err != nil {
				return err
			}
			// Postgres reads the page's records while the rest is counted.
			reading.Go(func() (err error) { quotes, err = s.reader.Quotes(ctx, p.marker.Citations); return err })
			runtime.Gosched() // So that the query is sent first.
			p.count(m)
			return nil
		})
		if err := cmp.Or(err, reading.Wait()); err != nil {
			return err
		}
		p.Hits = hitsOf(quotes, p.marker, p.near)
		if p.Followed, err = s.followed(ctx, p); err != nil || request.Cursor != "" {
			return err
		}
		p.Jump, err = s.jump(ctx, p)
		return err
	})
	return p.Result, err
}

func newPage(request Request) (p *page, err error) {
	if request.Limit < 0 || request.Limit > change.MaxPageSize {
		return nil, change.Problemf(change.Invalid,
			"A page holds 1 to %d results, not %d.", change.MaxPageSize, request.Limit)
	}
	request.Limit = cmp.Or(request.Limit, change.DefaultPageSize)
	p = &page{request: request, near: map[change.ID]bool{}}
	if p.question, err = newQuestion(request); err != nil {
		return nil, err
	}
	if p.facets, err = facetsNamed(request.Facets); err != nil {
		return nil, err
	}
	p.question.byRepo = slices.ContainsFunc(p.facets, func(f facet) bool { return f.name == "repo" })
	p.from, err = parseCursor(request.Cursor, p.question.typed.Order())
	return p, err
}

// inOrder gives the count records from a cursor on, and how many come before them.
func inOrder(m *match.Matches, from cursor, count int) (docs []index.Doc, start int) {
	skip := min(from.Skip, int(m.Found.Count()))
	if from.Order == query.ByRelevance {
		docs = rank.ByRelevance(m, skip+count)
	} else {
		docs, start = rank.ByDate(m, from.Order == query.OldestFirst, from.After, skip+count)
	}
	return docs[skip:], start + skip
}

// count fills in what is said of all the results.
func (p *page) count(m *match.Matches) {
	typed := p.question.typed
	p.Total, p.Exact = int(m.Found.Count()), int(m.Found.IntersectionCardinality(m.Exact))
	p.Pulls = p.Total - int(m.Found.IntersectionCardinality(m.With(index.States, "commit")))
	p.Relaxed, p.Scope, p.Filters, p.Hints = p.Total > p.Exact, p.question.scope, filtersOf(typed), hints(p.question, m)
	for _, f := range p.facets {
		limit := cmp.Or(p.request.FacetLimits[f.name], p.request.FacetLimit)
		p.Facets = append(p.Facets, f.present(typed, f.count(p.question, m), limit))
	}
	p.named = idsOf(m, slices.Collect(m.Named.Intersection(m.Found).EachSet()))
}

// choose picks the page's records, and the cursors to either side.
func (p *page) choose(m *match.Matches) (err error) {
	limit := p.request.Limit
	docs, start := inOrder(m, p.from, limit+1)
	// One past the page, so that a page of exact matches can still say how the rest were respelt.
	if first := slices.IndexFunc(docs, func(d index.Doc) bool { return !m.Exact.Test(d) }); first >= 0 {
		p.Corrected = respelt(p.question.typed, m.Respellings(docs[first]))
	}
	p.Start = start
	if start > limit {
		p.PreviousCursor = cursor{Order: p.from.Order, Skip: start - limit}.String()
	}
	if len(docs) > limit {
		docs = docs[:limit]
		next := cursor{Order: p.from.Order, Skip: start + limit}
		if next.Order != query.ByRelevance {
			next.Skip, next.After = 0, new(rank.PlaceOf(m, docs[limit-1]))
		}
		p.NextCursor = next.String()
	}
	for _, d := range docs {
		if !m.Exact.Test(d) {
			p.near[m.Record(d).ID] = true
		}
	}
	p.marker, err = excerpt.New(m, docs)
	return err
}

// followed takes the corrected query if that finds more than the one typed.
func (s *Searcher) followed(ctx context.Context, p *page) (Followed, error) {
	followed := Followed{Query: p.question.withScope(p.question.text), Total: p.Exact}
	request := p.request
	request.Query = p.Corrected
	corrected, err := newQuestion(request)
	if p.Corrected == "" || err != nil {
		return followed, nil
	}
	err = s.match(ctx, corrected, true, func(m *match.Matches) error {
		if total := int(m.Found.Count()); total > followed.Total {
			followed = Followed{Query: corrected.withScope(p.Corrected), Total: total}
		}
		return nil
	})
	return followed, err
}

// jump gives the page that the query names, if it names just one and says no more.
func (s *Searcher) jump(ctx context.Context, p *page) (string, error) {
	target, _ := p.question.typed.Target()
	if target.Alone && target.Issue && p.Total > 0 {
		repo, err := s.reader.Repo(ctx, target.Repo)
		if change.IsProblem(err, change.NotFound) {
			return "", nil // The results are what refers to it from other repositories.
		}
		return "/" + repo.Name + "/issues/" + strconv.Itoa(target.Number), err
	}
	if !target.Alone || len(p.named) != 1 {
		return "", nil
	}
	named, err := s.reader.Summaries(ctx, p.named)
	if len(named) == 0 {
		return "", err
	}
	return named[0].Path(), nil
}
