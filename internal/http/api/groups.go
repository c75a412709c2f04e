package api

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/http/wire"
	"github.com/mergedex/mergedex/internal/search"
	"github.com/mergedex/mergedex/internal/search/query"
)

const (
	latestInSummary = 5
	topInSummary    = 20
	allFacetValues  = -1
)

type sigParams struct {
	RepoParams
	SIG string `path:"sig" doc:"The SIG's name, or an alias of it."`
}

type authorParams struct {
	RepoParams
	Login string `path:"login" doc:"The author's login."`
}

func (h *handlers) routeGroups(r *registry) {
	get(r, operation{
		id: "list-sigs", path: repoPath + "/sigs", example: repoPath + "/sigs",
		summary:     "List SIGs",
		description: "Each with its number of pull requests, the largest first.",
	}, h.listSIGs)
	get(r, operation{
		id: "get-sig", path: repoPath + "/sigs/{sig}", example: repoPath + "/sigs/{sig}",
		summary:     "Summarise a SIG",
		description: "Its pull requests counted by month, release, kind, author and folder, and the newest of them.",
	}, h.getSIG)
	get(r, operation{
		id: "get-author", path: repoPath + "/authors/{login}", example: repoPath + "/authors/{author}",
		summary:     "Summarise an author",
		description: "Their pull requests counted by month, release, kind, SIG and folder, and the newest of them.",
	}, h.getAuthor)
}

func (h *handlers) listSIGs(ctx context.Context, in *repoListParams) (wire.List[wire.Group], error) {
	repo, err := h.repo(ctx, in.RepoParams)
	if err != nil {
		return wire.List[wire.Group]{}, err
	}
	result, err := h.Searcher.Search(ctx, search.Request{
		Query: query.Term("repo", repo.Name), Limit: 1, Facets: []string{"sig"}, FacetLimit: allFacetValues, Strict: true,
	})
	if err != nil {
		return wire.List[wire.Group]{}, err
	}
	sigs := wire.Map(facetCounts(result, "sig"), func(sig wire.Count) wire.Group { return newGroup(repo, "sig", sig) })
	return pageOf(sigs, in.PageParams, func(sig wire.Group) string { return sig.Name })
}

func (h *handlers) getSIG(ctx context.Context, in *sigParams) (wire.GroupSummary, error) {
	name := in.SIG
	if canonical, ok := change.CanonicalSIG(name); ok {
		name = canonical
	}
	return h.summarise(ctx, in.RepoParams, "sig", name)
}

func (h *handlers) getAuthor(ctx context.Context, in *authorParams) (wire.GroupSummary, error) {
	return h.summarise(ctx, in.RepoParams, "author", in.Login)
}

// summarise counts the pull requests with one value of a qualifier, which also names its facet and its page.
func (h *handlers) summarise(ctx context.Context, in RepoParams, qualifier, name string) (wire.GroupSummary, error) {
	repo, err := h.repo(ctx, in)
	if err != nil {
		return wire.GroupSummary{}, err
	}
	q := query.Term("repo", repo.Name) + " " + query.Term(qualifier, name)
	all, err := h.Searcher.Search(ctx, search.Request{
		Query: q, Limit: latestInSummary, Strict: true,
		Facets: []string{"sig", "kind", "author", "folder", "release", "month"}, FacetLimit: allFacetValues,
	})
	if change.IsProblem(err, change.Invalid) || err == nil && all.Total == 0 {
		err = change.Problemf(change.NotFound, "no pull request in %s has the %s %.60q", repo.Name, qualifier, name)
	}
	if err != nil {
		return wire.GroupSummary{}, err
	}
	urgent, err := h.Searcher.Search(ctx, search.Request{Query: q + " is:action-required", Limit: 1, Strict: true})
	if err != nil {
		return wire.GroupSummary{}, err
	}

	counts := func(facet string) []wire.Count {
		if facet != qualifier {
			return facetCounts(all, facet)
		}
		// A facet ignores its own filter, so its other values count pull requests outside this group.
		return []wire.Count{{Value: name, Count: all.Total}}
	}
	if at := slices.IndexFunc(all.Hits, func(hit search.Hit) bool { return strings.EqualFold(hit.Author, name) }); qualifier == "author" && at >= 0 {
		name = all.Hits[at].Author
	}
	months := counts("month")
	slices.SortFunc(months, func(a, b wire.Count) int { return cmp.Compare(a.Value, b.Value) })
	return wire.GroupSummary{
		Group: newGroup(repo, qualifier, wire.Count{Value: name, Count: all.Total}),
		Query: q, ActionRequired: urgent.Total,
		SIGs: counts("sig"), Kinds: counts("kind"), Authors: top(counts("author")), Folders: top(counts("folder")),
		Releases: counts("release"), Months: months,
		Latest: wire.Map(all.Hits, func(hit search.Hit) wire.Summary { return wire.NewSummary(hit.Summary) }),
	}, nil
}

func newGroup(repo change.Repo, page string, group wire.Count) wire.Group {
	return wire.Group{Repo: repo.Name, Name: group.Value, URL: "/" + repo.Name + "/" + page + "/" + url.PathEscape(group.Value), Total: group.Count}
}

func top(counts []wire.Count) []wire.Count { return counts[:min(len(counts), topInSummary)] }
