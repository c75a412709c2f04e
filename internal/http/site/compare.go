package site

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/mergedex/mergedex/internal/catalog/compare"
	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/search"
	"github.com/mergedex/mergedex/internal/search/query"
	"github.com/mergedex/mergedex/web"
)

const comparePageSize = 50

func (s *site) compareForm(v *visit) error {
	from, to := v.param("from"), v.param("to")
	if from == "" && to == "" {
		return v.redirect("/" + v.Repo.Name + "/releases")
	}
	return v.redirect(web.ComparePath(v.Repo.Name, from, cmp.Or(to, v.Repo.DefaultBranch)))
}

func (s *site) compare(v *visit) error {
	whole, err := s.rangeInPath(v, web.ComparePath)
	if err != nil {
		return err
	}
	path := web.ComparePath(v.Repo.Name, whole.From, whole.To)
	narrowing := web.Narrowing{Text: v.param("q"), SIG: v.param("sig"), Path: v.param("path")}
	v.offer("Show the whole range", path)
	narrowed := whole
	if narrowing != (web.Narrowing{}) {
		keep, err := s.Searcher.Matching(v.ctx(), narrowingQuery(v.Repo.Name, narrowing))
		if err != nil {
			return err
		}
		narrowed = whole.Only(keep)
	}
	list, err := s.Comparer.List(v.ctx(), narrowed, v.param("cursor"), comparePageSize)
	if err != nil {
		return err
	}
	v.Path = narrowing.Address(path)
	page := web.ComparePage{
		Range: web.Range{From: whole.From, To: whole.To}, Narrowing: narrowing,
		Total: len(whole.IDs), Matching: list.Total, AlreadyHad: len(whole.AlreadyHad),
		Rows: web.Rows(list.Items), Pager: v.pager(v.Path, list.NextCursor),
	}
	for i, row := range page.Rows {
		if number := whole.AlreadyHad[row.Pull.ID()]; number != 0 {
			page.Rows[i].AlreadyHad = "Already in " + web.ShortRef(whole.From) + " via " + v.Repo.Forge.PullSign() + strconv.Itoa(number)
		}
	}
	if page.Releases, err = s.Reader.Releases(v.ctx(), *v.Repo); err != nil {
		return err
	}
	if at := slices.IndexFunc(page.Releases, func(r change.Release) bool { return r.Previous == whole.From && r.Tag == whole.To }); at >= 0 {
		page.Release = &page.Releases[at]
	}
	if page.Lists, err = s.rangeLists(v, whole, narrowing); err != nil {
		return err
	}
	v.Title, v.Tab, v.NoIndex = page.Title(), web.ReleasesTab, true
	v.Description = web.PullCount(list.Total) + ", in merge order."
	return v.show(web.Compare(&v.Frame, page))
}

// rangeInPath reads FROM...TO. For an unknown ref it offers the same page, at address, with each near one in its place.
func (s *site) rangeInPath(v *visit, address func(repo, from, to string) string) (*compare.Range, error) {
	from, to := splitRange(strings.TrimSuffix(v.segment("*"), "/"), v.Repo.DefaultBranch)
	found, err := s.Comparer.Range(v.ctx(), *v.Repo, from, to)
	if !change.IsProblem(err, change.NotFound) {
		return found, err
	}
	_, fromErr := s.Comparer.Range(v.ctx(), *v.Repo, from, cmp.Or(from, to))
	for _, near := range nearNames(err) {
		if from != "" && fromErr != nil {
			v.offer("Did you mean "+near+"?", address(v.Repo.Name, near, to))
		} else {
			v.offer("Did you mean "+near+"?", address(v.Repo.Name, from, near))
		}
	}
	v.offer("See all releases", "/"+v.Repo.Name+"/releases")
	return nil, err
}

// splitRange reads a range as GitHub does: two dots or three, and a lone ref is compared with the default branch.
func splitRange(text, defaultBranch string) (from, to string) {
	for _, dots := range []string{"...", ".."} {
		if from, to, ok := strings.Cut(text, dots); ok {
			return from, cmp.Or(to, defaultBranch)
		}
	}
	return defaultBranch, text
}

func narrowingQuery(repo string, narrowing web.Narrowing) string {
	terms := []string{query.Term("repo", repo)}
	if narrowing.SIG != "" {
		terms = append(terms, query.Term("sig", narrowing.SIG))
	}
	if narrowing.Path != "" {
		terms = append(terms, query.Term("path", narrowing.Path))
	}
	// The text goes last, so that a stray quote in it cannot swallow a qualifier.
	return joinTerms(append(terms, narrowing.Text)...)
}

// rangeLists counts a range by SIG, kind and folder. Each count narrows the comparison, or lets go if it already does.
func (s *site) rangeLists(v *visit, changes *compare.Range, narrowing web.Narrowing) ([]web.CountList, error) {
	result, err := s.Searcher.Search(v.ctx(), search.Request{
		Query:  joinTerms(query.Term("range", changes.From+".."+changes.To), narrowingQuery(v.Repo.Name, narrowing)),
		Strict: true, Limit: 1, Facets: []string{"sig", "kind", "folder"}, FacetLimit: listLength,
	})
	if change.IsProblem(err, change.Unavailable) {
		return nil, nil // The range itself needs no index, and is worth showing without the counts.
	}
	if err != nil {
		return nil, err
	}
	path := web.ComparePath(v.Repo.Name, changes.From, changes.To)
	list := func(title, facet string, narrow func(n *web.Narrowing, value string)) web.CountList {
		return countList(title, facetValues(result, facet), func(value search.FacetValue) string {
			next := narrowing
			if value.Selected {
				narrow(&next, "")
			} else {
				narrow(&next, value.Value)
			}
			return next.Address(path)
		})
	}
	text, err := query.Parse(narrowing.Text)
	return []web.CountList{
		list("By SIG", "sig", func(n *web.Narrowing, sig string) { n.Text, n.SIG = without(text, "sig").String(), sig }),
		list("By kind", "kind", func(n *web.Narrowing, kind string) {
			if n.Text = without(text, "kind").String(); kind != "" {
				n.Text = joinTerms(n.Text, query.Term("kind", kind))
			}
		}),
		list("By folder", "folder", func(n *web.Narrowing, folder string) { n.Text, n.Path = without(text, "path").String(), folder }),
	}, err
}
