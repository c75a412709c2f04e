package site

import (
	"cmp"
	"strings"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/search/query"
	"github.com/mergedex/mergedex/web"
)

func (s *site) author(v *visit) error {
	repo, login := v.Repo.Name, v.segment("login")
	activity, result, err := s.activity(v, v.Scope(repo, query.Term("author", login)), "sig", "folder", "release")
	if err != nil {
		return err
	}
	if activity.Total == 0 {
		v.offer("Search for “"+web.Shorten(login, titleLength)+"”", v.SearchIn(repo, login))
		return change.Problemf(change.NotFound, "No pull request by %s is recorded in %s", login, repo)
	}
	var name string
	for _, hit := range result.Hits {
		// The rest are other people's backports of this author's work.
		if strings.EqualFold(hit.Author, login) {
			login, name = hit.Author, cmp.Or(name, hit.AuthorName)
		}
	}
	activity.Lists = []web.CountList{
		countList("SIGs", facetValues(result, "sig"), toggled),
		countList("Top folders", facetValues(result, "folder"), toggled),
		shippedList(result),
	}
	v.Title, v.Path, v.Description = login, web.AuthorPath(repo, login), web.PullCount(activity.Total)+" merged."
	v.follow(query.Term("author", login))
	return v.show(web.Author(&v.Frame, login, name, activity))
}
