package site

import (
	"cmp"
	"encoding/xml"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/search/query"
	"github.com/mergedex/mergedex/web"
)

// sitemapPulls leaves room for a repository's other pages under the protocol's limit of 50,000 addresses.
const sitemapPulls = 25000

type openSearchDescription struct {
	XMLName       xml.Name `xml:"http://a9.com/-/spec/opensearch/1.1/ OpenSearchDescription"`
	ShortName     string
	Description   string
	InputEncoding string
	Image         string
	URL           struct {
		Type     string `xml:"type,attr"`
		Template string `xml:"template,attr"`
	} `xml:"Url"`
}

type location struct {
	URL string `xml:"loc"`
}

type sitemapIndex struct {
	XMLName  xml.Name   `xml:"http://www.sitemaps.org/schemas/sitemap/0.9 sitemapindex"`
	Sitemaps []location `xml:"sitemap"`
}

type sitemap struct {
	XMLName xml.Name   `xml:"http://www.sitemaps.org/schemas/sitemap/0.9 urlset"`
	Pages   []location `xml:"url"`
}

func (s *site) openSearch(v *visit) error {
	description := openSearchDescription{
		ShortName: "mergedex", Description: "Search merged pull requests", InputEncoding: "UTF-8", Image: s.BaseURL + s.assets.Icon.Path,
	}
	description.URL.Type, description.URL.Template = "text/html", s.BaseURL+"/search?q={searchTerms}"
	return sendXML(v.w, "application/opensearchdescription+xml; charset=utf-8", description)
}

// robots keeps crawlers out of searches and ranges, whose combinations have no end.
func (s *site) robots(w http.ResponseWriter, _ *http.Request) {
	rules := "User-agent: *\n"
	for _, path := range []string{
		"/search?", "/feed.atom", "/api/v1/", "/*/*/compare/", "/*/*/release-notes/", "/*/*/releases/*?", "/*/*/backports?",
	} {
		rules += "Disallow: " + s.subPath.address(path) + "\n"
	}
	send(w, http.StatusOK, textType, []byte(rules+"\nSitemap: "+s.BaseURL+"/sitemap.xml\n"))
}

func (s *site) sitemapIndex(v *visit) error {
	var index sitemapIndex
	for _, repo := range v.Repos {
		for part := range 1 + (repo.Counts.Pulls-1)/sitemapPulls {
			index.Sitemaps = append(index.Sitemaps, location{s.BaseURL + "/" + repo.Name + "/sitemap.xml?page=" + strconv.Itoa(part+1)})
		}
	}
	return sendXML(v.w, xmlType, index)
}

func (s *site) sitemap(v *visit) error {
	paths, err := s.pullPaths(v)
	if err != nil {
		return err
	}
	part, ok := change.ParseNumber(cmp.Or(v.param("page"), "1"))
	if !ok || part > 1+(len(paths)-1)/sitemapPulls {
		return change.Problemf(change.NotFound, "The sitemap has no such page")
	}
	paths = paths[(part-1)*sitemapPulls : min(len(paths), part*sitemapPulls)]
	if part == 1 {
		releases, err := s.Reader.Releases(v.ctx(), *v.Repo)
		if err != nil {
			return err
		}
		for _, release := range releases {
			paths = append(paths, web.ReleasePath(v.Repo.Name, release.Tag))
		}
	}
	pages := make([]location, len(paths))
	for i, path := range paths {
		pages[i] = location{s.BaseURL + path}
	}
	return sendXML(v.w, xmlType, sitemap{Pages: pages})
}

// pullPaths lists a repository's permalinks in number order. They follow from the IDs, so no record is read.
func (s *site) pullPaths(v *visit) ([]string, error) {
	ids, err := s.Searcher.Matching(v.ctx(), query.Term("repo", v.Repo.Name))
	paths := make([]string, 0, len(ids))
	for id := range ids {
		pull := change.Summary{Repo: v.Repo.Name}
		if ref, ok := change.ParseRef(string(id)); ok {
			pull.Number = ref.Number
		} else {
			_, pull.Entry, _ = strings.Cut(string(id), "@")
		}
		paths = append(paths, pull.Path())
	}
	slices.SortFunc(paths, func(a, b string) int { return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b)) })
	return paths, err
}
