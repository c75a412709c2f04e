package site

import (
	"net/url"
	"strconv"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/search"
	"github.com/mergedex/mergedex/internal/search/query"
	"github.com/mergedex/mergedex/web"
)

// ownerAndName serves a path of two segments: a repository if there is one of that name, else a short link.
func (s *site) ownerAndName(v *visit) error {
	if v.Find(v.repoName()) != nil {
		return inRepo(s.repo)(v)
	}
	name := v.segment("name")
	_, isNumber := change.ParseNumber(name)
	_, isBatch := change.ParseBatch(name)
	switch kind := v.segment("owner"); {
	case kind == "pr" && isNumber:
		return s.shortPull(v, name)
	case kind == "issue" && isNumber:
		return s.shortLink(v, "issues/"+name, "fixes:"+name+" OR mentions:"+name+" OR pr:"+name, "the issue #"+name)
	case kind == "batch" && isBatch:
		return s.shortLink(v, "batch/"+name, query.Term("batch", name), "the batch "+name)
	case kind == "sig":
		return s.shortLink(v, "sig/"+url.PathEscape(sigName(name)), query.Term("sig", sigName(name)), "sig/"+sigName(name))
	}
	return v.unknownRepo()
}

func (s *site) shortPull(v *visit, name string) error {
	number, _ := change.ParseNumber(name)
	if len(v.Repos) == 1 {
		return v.redirect(web.PullPath(v.Repo.Name, number))
	}
	ids := make([]change.ID, len(v.Repos))
	for i, repo := range v.Repos {
		ids[i] = change.NumberID(repo.Name, number)
	}
	pulls, err := s.Reader.Summaries(v.ctx(), ids)
	switch {
	case err != nil:
		return err
	case len(pulls) == 0:
		return change.Problemf(change.NotFound, "No repository here has a merged pull request numbered %d", number)
	case len(pulls) == 1:
		return v.redirect(pulls[0].Path())
	}
	v.Title, v.NoIndex = "Which pull request "+strconv.Itoa(number)+"?", true
	return v.show(web.Choice(&v.Frame, pulls))
}

// shortLink leads to a page of whichever repositories have a pull request that matches q.
func (s *site) shortLink(v *visit, page, q, what string) error {
	if len(v.Repos) == 1 {
		return v.redirect("/" + v.Repo.Name + "/" + page)
	}
	result, err := s.Searcher.Search(v.ctx(), search.Request{Query: q, Strict: true, Limit: 1, Facets: []string{"repo"}, FacetLimit: allValues})
	if err != nil {
		return err
	}
	var choices []web.Link
	for _, value := range facetValues(result, "repo") {
		if repo := v.Find(value.Value); repo != nil {
			choices = append(choices, web.Link{Label: repo.Name, Href: "/" + repo.Name + "/" + page})
		}
	}
	switch len(choices) {
	case 0:
		return change.Problemf(change.NotFound, "No repository here has a record of %s", what)
	case 1:
		return v.redirect(choices[0].Href)
	}
	v.Title, v.NoIndex = "Which repository?", true
	return v.show(web.Message(v.Title, "Several have a record of "+what+".", choices))
}
