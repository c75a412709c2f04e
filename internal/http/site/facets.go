package site

import (
	"slices"
	"strings"

	"github.com/mergedex/mergedex/internal/search"
	"github.com/mergedex/mergedex/internal/search/query"
	"github.com/mergedex/mergedex/web"
)

// allValues asks for every value of a facet.
const allValues = -1

// listLength is the most values in a facet or a top list.
const listLength = 30

func count(value search.FacetValue, href func(search.FacetValue) string) web.Count {
	return web.Count{Link: web.Link{Label: value.Value, Href: href(value), Current: value.Selected}, Count: value.Count}
}

// countList links the first values, and any that is selected, to where href says.
func countList(title string, values []search.FacetValue, href func(search.FacetValue) string) web.CountList {
	list := web.CountList{Title: title}
	for i, value := range values {
		if i < listLength || value.Selected {
			list.Counts = append(list.Counts, count(value, href))
		}
	}
	return list
}

// versionLists has a list for each repository, of its release lines with their versions folded under them.
func (v *visit) versionLists(values []search.FacetValue, href func(search.FacetValue) string) []web.CountList {
	var lists []web.CountList
	for i, value := range values {
		if i == 0 || value.Repo != values[i-1].Repo {
			title := "Release"
			if v.Repo == nil || !strings.EqualFold(value.Repo, v.Repo.Name) {
				title += " of " + value.Repo
			}
			lists = append(lists, web.CountList{Title: title})
		}
		list := &lists[len(lists)-1]
		if value.Line || len(list.Counts) == 0 {
			list.Counts = append(list.Counts, count(value, href))
		} else {
			line := &list.Counts[len(list.Counts)-1]
			line.Within = append(line.Within, count(value, href))
		}
	}
	return lists
}

// histogram draws the month facet. A click on a bar makes it the query's only period, or lets go of it.
func histogram(months []search.FacetValue, q query.And, address func(q string) string) web.Histogram {
	merges := map[string]int{}
	for _, month := range months {
		merges[month.Value] = month.Count
	}
	chosen, undated := q.Values("merged"), without(q, "merged").String()
	return web.NewHistogram(merges, func(period string) web.Link {
		if len(chosen) == 1 && chosen[0] == period {
			return web.Link{Href: address(undated), Current: true}
		}
		overlaps := slices.ContainsFunc(chosen, func(other string) bool { return overlap(period, other) })
		return web.Link{Href: address(web.JoinTerms(undated, query.Term("merged", period))), Current: overlaps}
	})
}

func overlap(period, other string) bool {
	a, _ := query.ParsePeriod(period)
	b, _ := query.ParsePeriod(other)
	return a.Start.Before(b.End) && b.Start.Before(a.End)
}

// removals has a link for each filter of a query, to the same list without it.
func removals(text string, address func(q string) string) []web.Link {
	parsed, _ := query.Parse(text) // The list has been made, so it parses.
	var links []web.Link
	for i, node := range parsed {
		excluded, _ := node.(query.Not)
		if _, ok := excluded.Node.(query.Filter); ok {
			rest := slices.Delete(slices.Clone(parsed), i, i+1)
			links = append(links, web.Link{Label: node.String(), Href: address(rest.String())})
		}
		filter, _ := node.(query.Filter)
		for _, value := range filter.Values {
			rest := withoutValue(parsed, filter.Name, value)
			links = append(links, web.Link{Label: query.Term(filter.Name, value), Href: address(rest.String())})
		}
	}
	return links
}

// without drops the qualifiers of that name that the whole query requires.
func without(q query.And, name string) query.And {
	return slices.DeleteFunc(slices.Clone(q), func(node query.Node) bool {
		filter, ok := node.(query.Filter)
		return ok && filter.Name == name
	})
}

// withoutValue drops one value from those qualifiers.
func withoutValue(q query.And, name, value string) query.And {
	var rest query.And
	for _, node := range q {
		filter, ok := node.(query.Filter)
		if !ok || filter.Name != name {
			rest = append(rest, node)
			continue
		}
		filter.Values = slices.DeleteFunc(slices.Clone(filter.Values), func(v string) bool {
			return strings.EqualFold(v, value)
		})
		if len(filter.Values) > 0 {
			rest = append(rest, filter)
		}
	}
	return rest
}
