package site

import (
	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/search"
	"github.com/mergedex/mergedex/web"
)

const latestReleases = 6

func (s *site) repo(v *visit) error {
	page, _, err := s.overview(v, *v.Repo, v.Scope(v.Repo.Name))
	if err != nil {
		return err
	}
	v.Title, v.Path, v.Tab = v.Repo.Name, "/"+v.Repo.Name, web.OverviewTab
	v.Description = "Search " + web.PullCount(v.Repo.Counts.Pulls) + " merged into " + v.Repo.Name + "."
	v.follow()
	return v.show(web.Repo(&v.Frame, page))
}

// overview is the activity within scope, and the latest releases of one repository.
func (s *site) overview(v *visit, releasesOf change.Repo, scope string) (web.OverviewPage, search.Result, error) {
	activity, result, err := s.activity(v, scope, "sig", "author", "folder", "kind", "release")
	if err != nil {
		return web.OverviewPage{}, result, err
	}
	releases, err := s.Reader.Releases(v.ctx(), releasesOf)
	if err != nil {
		return web.OverviewPage{}, result, err
	}
	sigHref, authorHref := toggled, toggled
	var allSIGs web.Link
	if repo := v.Repo; repo != nil {
		sigHref = func(sig search.FacetValue) string { return web.SIGPath(repo.Name, sig.Value) }
		authorHref = func(author search.FacetValue) string { return web.AuthorPath(repo.Name, author.Value) }
		allSIGs = web.Link{Label: "See all", Href: "/" + repo.Name + "/sigs"}
	}
	sigs := countList("SIGs", facetValues(result, "sig"), sigHref)
	sigs.All = allSIGs
	activity.Lists = []web.CountList{
		sigs,
		countList("Top authors", facetValues(result, "author"), authorHref),
		countList("Top folders", facetValues(result, "folder"), toggled),
	}
	return web.OverviewPage{Activity: activity, ReleasesOf: releasesOf.Name, Releases: headOfEachLine(releases)}, result, nil
}

// headOfEachLine is the highest version of each of the highest lines: what people run, and what comes next.
func headOfEachLine(releases []change.Release) []change.Release {
	var heads []change.Release
	for i, release := range releases {
		newLine := i == 0 || release.Line != releases[i-1].Line
		// A line's next patch is often tagged as a beta long before it exists. Its last stable release is the news.
		if !newLine && len(heads) > 0 && heads[len(heads)-1].Prerelease && !release.Prerelease {
			heads[len(heads)-1] = release
		}
		if newLine && len(heads) == latestReleases {
			break
		}
		if newLine {
			heads = append(heads, release)
		}
	}
	return heads
}

// forgePulls takes GitHub's list of pull requests, with its query, to the same search here.
func (s *site) forgePulls(v *visit) error {
	return v.redirect(web.SearchPath(joinTerms(v.Scope(v.Repo.Name), v.param("q"))))
}
