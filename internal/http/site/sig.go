package site

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/search"
	"github.com/mergedex/mergedex/internal/search/query"
	"github.com/mergedex/mergedex/web"
)

const urgentNotes = 4

func (s *site) sigs(v *visit) error {
	result, err := s.Searcher.Search(v.ctx(), search.Request{
		Query: v.Scope(v.Repo.Name), Strict: true, Limit: 1, Facets: []string{"sig"}, FacetLimit: allValues,
	})
	if err != nil {
		return err
	}
	var sigs []web.Count
	for _, sig := range facetValues(result, "sig") {
		sigs = append(sigs, web.Count{Link: web.Link{Label: sig.Value, Href: web.SIGPath(v.Repo.Name, sig.Value)}, Count: sig.Count})
	}
	v.Title, v.Path, v.Tab = "SIGs", "/"+v.Repo.Name+"/sigs", web.SIGsTab
	v.Description = "Special interest groups, by how much they merged."
	return v.show(web.SIGs(&v.Frame, sigs))
}

// sigName folds aliases, so that "/sig/Networking" finds "network".
func sigName(raw string) string {
	name, _ := change.CanonicalSIG(raw)
	return cmp.Or(name, strings.ToLower(raw))
}

func (s *site) sig(v *visit) error {
	repo, name := v.Repo.Name, sigName(v.segment("sig"))
	term := query.Term("sig", name)
	activity, result, err := s.activity(v, v.Scope(repo, term), "release", "folder", "author", "kind")
	if err != nil {
		return err
	}
	if activity.Total == 0 {
		v.offer("See all SIGs", "/"+repo+"/sigs")
		return change.Problemf(change.NotFound, "No pull request of %s belongs to sig/%s", repo, name)
	}
	v.Path = web.SIGPath(repo, name)
	if name != v.segment("sig") {
		return v.redirect(v.Path)
	}
	activity.Lists = []web.CountList{
		shippedList(result),
		countList("Top folders", facetValues(result, "folder"), toggled),
		countList("Top authors", facetValues(result, "author"), toggled),
		countList("Kinds", facetValues(result, "kind"), toggled),
	}
	statedQuery, urgentQuery := v.Scope(repo, query.Term("stated-sig", name)), v.Scope(repo, term, "is:action-required")
	stated, err := s.Searcher.Search(v.ctx(), search.Request{Query: statedQuery, Strict: true, Limit: 1})
	if err != nil {
		return err
	}
	urgent, err := s.Searcher.Search(v.ctx(), search.Request{Query: urgentQuery, Strict: true, Limit: urgentNotes})
	if err != nil {
		return err
	}
	page := web.SIGPage{
		Activity: activity, Name: name, Urgent: web.HitRows(urgent.Hits),
		Stated: web.Count{Link: web.Link{Href: web.SearchPath(statedQuery)}, Count: stated.Total},
	}
	if urgent.Total > urgentNotes {
		page.AllUrgent = web.Link{Label: "See all " + strconv.Itoa(urgent.Total), Href: web.SearchPath(urgentQuery)}
	}
	v.Title, v.Tab, v.Description = "sig/"+name, web.SIGsTab, web.PullCount(activity.Total)+" merged."
	v.follow(term)
	return v.show(web.SIG(&v.Frame, page))
}
