package site

import (
	"github.com/mergedex/mergedex/internal/search"
	"github.com/mergedex/mergedex/internal/search/query"
	"github.com/mergedex/mergedex/web"
)

const recentMerges = 15

// activity reads the newest merges that match a query of qualifiers, their histogram, and the facets for top lists.
func (s *site) activity(v *visit, text string, facets ...string) (web.Activity, search.Result, error) {
	q, err := query.Parse(text)
	if err != nil {
		return web.Activity{}, search.Result{}, err
	}
	result, err := s.Searcher.Search(v.ctx(), search.Request{
		Query: text, Strict: true, Limit: recentMerges, Facets: append(facets, "month"), FacetLimit: chartValues,
	})
	return web.Activity{
		Query: text, Total: result.Total, Recent: web.HitRows(result.Hits), Histogram: histogram(result, q, web.SearchPath),
	}, result, err
}

// follow gives the page a feed. Its query always names the repository, since a subscription outlives there being only one.
func (v *visit) follow(terms ...string) {
	v.Feed = web.FeedPath(joinTerms(append([]string{query.Term("repo", v.Repo.Name)}, terms...)...))
}
