package site

import (
	"slices"
	"strings"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/search"
	"github.com/mergedex/mergedex/internal/search/query"
	"github.com/mergedex/mergedex/web"
)

// allValues asks for every value of a facet.
const allValues = -1

// chartValues is enough months for any histogram, and spares counting out thousands of authors.
const chartValues = 500

// listLength is the most values in a facet or a top list.
const listLength = 30

func facetValues(result search.Result, name string) []search.FacetValue {
	for _, facet := range result.Facets {
		if facet.Name == name {
			return facet.Values
		}
	}
	return nil
}

// countList links the first values, and any that is selected, to where href says.
func countList(title string, values []search.FacetValue, href func(search.FacetValue) string) web.CountList {
	list := web.CountList{Title: title}
	for i, value := range values {
		if i < listLength || value.Selected {
			link := web.Link{Label: value.Value, Href: href(value), Current: value.Selected}
			list.Counts = append(list.Counts, web.Count{Link: link, Count: value.Count})
		}
	}
	return list
}

func toggled(value search.FacetValue) string { return web.SearchPath(value.Query) }

// shippedList has every release, unlike a top list.
func shippedList(result search.Result) web.CountList {
	list := web.CountList{Title: "Shipped in each release"}
	for _, release := range newestFirst(facetValues(result, "release")) {
		list.Counts = append(list.Counts, web.Count{Link: web.Link{Label: release.Value, Href: toggled(release)}, Count: release.Count})
	}
	return list
}

// newestFirst orders versions.
func newestFirst(values []search.FacetValue) []search.FacetValue {
	sorted := slices.Clone(values)
	slices.SortStableFunc(sorted, func(a, b search.FacetValue) int { return change.CompareVersions(b.Value, a.Value) })
	return sorted
}

// histogram draws the month facet. A click on a bar makes it the query's only period, or lets go of it if it already is.
func histogram(result search.Result, q query.And, address func(q string) string) web.Histogram {
	months := map[string]int{}
	for _, value := range facetValues(result, "month") {
		months[value.Value] = value.Count
	}
	chosen := q.Values("merged")
	undated := without(q, "merged").String()
	return web.NewHistogram(months, func(period string) web.Link {
		if len(chosen) == 1 && chosen[0] == period {
			return web.Link{Href: address(undated), Current: true}
		}
		within := slices.ContainsFunc(chosen, func(other string) bool { return strings.HasPrefix(period, other) })
		return web.Link{Href: address(joinTerms(undated, query.Term("merged", period))), Current: within}
	})
}

// without drops the qualifiers of that name that the whole query requires.
func without(q query.And, name string) query.And {
	return slices.DeleteFunc(slices.Clone(q), func(node query.Node) bool {
		filter, ok := node.(query.Filter)
		return ok && filter.Name == name
	})
}

func joinTerms(terms ...string) string {
	return strings.Join(slices.DeleteFunc(terms, func(term string) bool { return term == "" }), " ")
}
