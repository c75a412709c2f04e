package site

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/mergedex/mergedex/internal/search"
	"github.com/mergedex/mergedex/internal/search/query"
	"github.com/mergedex/mergedex/web"
)

const (
	titleLength     = 120
	mostSuggestions = 7
	fewestCharted   = 6 // Fewer results show their dates better as a list.
	mostNextSteps   = 6
)

func (s *site) search(v *visit) error {
	text := v.param("q")
	if scope := v.param("within"); scope != "" {
		return v.redirect(web.SearchPath(joinTerms(scope, text)))
	}
	v.Query, v.Tab = text, web.PullsTab
	q, err := query.Parse(text)
	if err != nil {
		return err
	}
	if repos := q.Values("repo"); len(repos) == 1 {
		v.Repo = cmp.Or(v.Find(repos[0]), v.Repo)
	}
	strict := v.param("strict") == "true"
	address := func(q string) string {
		if strict {
			return exactSearchPath(q)
		}
		return web.SearchPath(q)
	}
	cursor := v.param("cursor")
	if cursor != "" {
		v.offer("Start from the first page", address(text))
	}
	result, err := s.Searcher.Search(v.ctx(), search.Request{
		Query: text, Cursor: cursor, Strict: strict, FacetLimit: chartValues,
		Facets: []string{"repo", "sig", "kind", "release", "area", "author", "branch", "year", "month"},
	})
	if err != nil {
		return err
	}
	if result.Jump != "" && cursor == "" && v.param("jump") != "no" {
		return v.redirect(result.Jump)
	}

	page := web.SearchPage{
		Query: text, Total: result.Total, Rows: web.HitRows(result.Hits), Hints: result.Hints, WouldJump: result.Jump != "",
		Filters: v.filters(result, address), Histogram: histogram(result, q, address), Sorts: sorts(q, address),
		Pager: v.pager(address(text), result.NextCursor),
	}
	if result.Total < fewestCharted && len(q.Values("merged")) == 0 {
		page.Histogram = web.Histogram{}
	}
	if result.Relaxed {
		page.Widening = &web.Widening{Exact: result.Exact, ExactPath: exactSearchPath(text), Corrected: result.Corrected}
	}
	if strict {
		page.Loosened = web.SearchPath(text)
	}
	if result.Total == 0 {
		page.NextSteps = nextSteps(q, page.Loosened)
	}
	v.Title = cmp.Or(web.Shorten(text, titleLength), "Pull requests")
	v.Description = web.PullCount(result.Total) + " in the merge history."
	v.Path, v.Feed, v.NoIndex = address(text), web.FeedPath(text), true
	return v.show(web.Search(&v.Frame, page))
}

func exactSearchPath(q string) string { return web.WithParam(web.SearchPath(q), "strict", "true") }

func (v *visit) filters(result search.Result, address func(string) string) []web.CountList {
	href := func(value search.FacetValue) string { return address(value.Query) }
	var lists []web.CountList
	if len(v.Repos) > 1 {
		lists = append(lists, countList("Repository", facetValues(result, "repo"), href))
	}
	return append(lists,
		countList("SIG", facetValues(result, "sig"), href),
		countList("Kind", facetValues(result, "kind"), href),
		countList("Release", facetValues(result, "release"), href),
		countList("Author", facetValues(result, "author"), href),
		countList("Area", facetValues(result, "area"), href),
		countList("Branch", facetValues(result, "branch"), href),
		countList("Year", facetValues(result, "year"), href),
	)
}

func sorts(q query.And, address func(string) string) []web.Link {
	var links []web.Link
	add := func(label string, order query.Order) {
		// Without words there is no relevance to order by.
		if sorted := q.Sorted(order); sorted.Order() == order {
			links = append(links, web.Link{Label: label, Href: address(sorted.String()), Current: q.Order() == order})
		}
	}
	add("Best match", query.ByRelevance)
	add("Newest", query.NewestFirst)
	add("Oldest", query.OldestFirst)
	return links
}

// nextSteps offers the query with one part less, qualifiers and phrases first, since widening never drops those.
func nextSteps(q query.And, loosened string) []web.Link {
	var rigid, words []web.Link
	for i, node := range q {
		rest := slices.Delete(slices.Clone(q), i, i+1)
		if phrase, ok := node.(query.Phrase); ok {
			rigid = append(rigid, web.Link{
				Label: "Search for " + web.Shorten(phrase.String(), titleLength) + " in any order",
				Href:  web.SearchPath(joinTerms(rest.String(), string(phrase))),
			})
			continue
		}
		if len(rest) == 0 {
			continue
		}
		link := web.Link{Label: "Search without " + web.Shorten(node.String(), titleLength), Href: web.SearchPath(rest.String())}
		if _, ok := node.(query.Word); ok {
			words = append(words, link)
		} else {
			rigid = append(rigid, link)
		}
	}
	steps := slices.Concat([]web.Link{{Label: "Allow close matches", Href: loosened}}, rigid, words)
	return append(steps[:min(len(steps), mostNextSteps)],
		web.Link{Label: "Browse every pull request", Href: web.SearchPath("")},
		web.Link{Label: "Read the search help", Href: "/help"})
}

// suggestions is the fragment under the search box. Having none is no error to someone who is typing.
func (s *site) suggestions(w http.ResponseWriter, r *http.Request) {
	// A trailing space matters: it ends the word being completed.
	found, err := s.Searcher.Suggest(r.Context(), strings.ToValidUTF8(r.URL.Query().Get("q"), ""))
	if err == nil {
		v := &visit{w: w, r: r, subPath: s.subPath}
		err = v.render(http.StatusOK, htmlType, web.Suggestions(found[:min(len(found), mostSuggestions)]))
	}
	if err != nil {
		s.Log.DebugContext(r.Context(), "no suggestions", "error", err)
		w.WriteHeader(http.StatusNoContent)
	}
}
