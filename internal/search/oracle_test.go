package search_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/search"
	"github.com/mergedex/mergedex/internal/search/query"
	"github.com/mergedex/mergedex/internal/testing/apptest"
)

// The words have no other forms and no abbreviations, so a scan with strings.Contains is the whole truth.
var (
	randomWords = strings.Fields("amber birch cedar delta ember flint grain heron ivory joust")
	randomNames = []string{"ana", "bo", "cy", "dee"}
	randomRepos = []string{"acme/pump", "acme/rocket"}
	randomPaths = []string{"x/y/z.c", "x/y/w.c", "x/yy/z.c", "q/r/s/t.c"}
)

type dice struct{ *rand.Rand }

func pick[T any](d dice, from []T) T { return from[d.IntN(len(from))] }

func several[T any](d dice, from []T, most int) []T {
	var all []T
	for _, i := range d.Perm(len(from))[:d.IntN(most+1)] {
		all = append(all, from[i])
	}
	return all
}

func (d dice) pull(repo string, number int) change.Record {
	p := pull(number, strings.Join(several(d, randomWords, 4), " ")+"\n"+strings.Join(several(d, randomWords, 6), " "))
	p.Repo, p.Author, p.Branch = repo, pick(d, randomNames), pick(d, []string{"master", "release-1.0"})
	p.Kinds, p.Paths = several(d, []string{"bug", "feature"}, 2), several(d, randomPaths, 2)
	// Few distinct times, so that ties are common.
	p.MergedAt = time.Date(2017+d.IntN(2), time.Month(1+d.IntN(3)), 1, 0, 0, 0, 0, time.UTC)
	if d.IntN(10) == 0 {
		p.MergedAt = time.Time{}
	}
	for _, name := range several(d, []string{"node", "apps", "cli"}, 2) {
		p.SIGs = append(p.SIGs, change.SIG{
			Name: name, Source: pick(d, []change.SIGSource{change.Declared, change.Inferred}),
		})
	}
	for _, version := range several(d, []string{"v1.0.0", "v1.0.1", "v1.1.0"}, 2) {
		p.ShippedIn = append(p.ShippedIn, change.Shipment{Version: version, Reverted: d.IntN(4) == 0})
	}
	if d.IntN(5) == 0 {
		p.Links, p.OriginalAuthors = links(change.BackportOf, 1+d.IntN(3)), []string{pick(d, randomNames)}
	}
	return p
}

// valuesOf is what a record has for a qualifier, worked out afresh.
func valuesOf(p *change.Record, qualifier string) (values []string) {
	switch qualifier {
	case "repo":
		return []string{p.Repo}
	case "author":
		return append([]string{p.Author}, p.OriginalAuthors...)
	case "base":
		return []string{p.Branch}
	case "kind":
		return p.Kinds
	case "sig", "stated-sig":
		for _, sig := range p.SIGs {
			if qualifier == "sig" || sig.Source == change.Declared {
				values = append(values, sig.Name)
			}
		}
	case "merged":
		if year := p.MergedAt.Year(); year > 1 {
			values = []string{
				strconv.Itoa(year), p.MergedAt.Format("2006-01"), fmt.Sprint(">", year-1), fmt.Sprint(">", year-2),
			}
		}
	case "release":
		for _, shipment := range p.ShippedIn {
			if !shipment.Reverted {
				values = append(values, shipment.Version, shipment.Version[1:4])
			}
		}
	case "path":
		for _, path := range p.Paths {
			for parts := strings.Split(path, "/"); len(parts) > 0; parts = parts[:len(parts)-1] {
				values = append(values, strings.Join(parts, "/"))
			}
		}
	case "backport-of":
		for _, number := range p.LinkedNumbers(change.BackportOf) {
			values = append(values, strconv.Itoa(number), p.Repo+"#"+strconv.Itoa(number))
		}
	}
	return values
}

var randomFilters = []query.Filter{
	{
		Name:   "repo",
		Values: randomRepos,
	},
	{Name: "author", Values: randomNames},
	{Name: "base", Values: []string{"master", "none"}},
	{Name: "kind", Values: []string{"bug", "feature"}},
	{Name: "sig", Values: []string{"node", "apps", "cli"}},
	{
		Name:   "stated-sig",
		Values: []string{"node", "apps"},
	},
	{Name: "merged", Values: []string{"2017", "2018", "2018-02", ">2017"}},
	{
		Name:   "release",
		Values: []string{"v1.0.1", "v1.1.0", "1.0"},
	},
	{Name: "path", Values: []string{"x", "x/y", "x/y/z.c", "q/r/s"}},
	{Name: "backport-of", Values: []string{"1", "acme/pump#2"}},
}

func (d dice) node(depth int) query.Node {
	switch roll := d.IntN(6 + 3*min(depth, 1)); roll {
	case 0, 1:
		return query.Word(pick(d, randomWords))
	case 2:
		return pick(d, []query.Node{
			query.Phrase(pick(d, randomWords) + " " + pick(d, randomWords)),
			query.Word(pick(d, randomWords)[:3] + "*"),
		})
	case 3, 4, 5:
		from := pick(d, randomFilters)
		return query.Filter{Name: from.Name, Values: append(several(d, from.Values, 1), pick(d, from.Values))}
	case 6:
		return query.Not{Node: query.And{d.node(depth - 1)}}
	default:
		return query.Or{d.node(depth - 1), query.And{d.node(depth - 1), d.node(depth - 1)}}
	}
}

func (d dice) query() query.And {
	var all query.And
	for range d.IntN(4) {
		all = append(all, d.node(2))
	}
	return all
}

func meets(p *change.Record, node query.Node) bool {
	switch node := node.(type) {
	case query.And:
		return !slices.ContainsFunc(node, func(child query.Node) bool { return !meets(p, child) })
	case query.Or:
		return slices.ContainsFunc(node, func(child query.Node) bool { return meets(p, child) })
	case query.Not:
		return !meets(p, node.Node)
	case query.Filter:
		return slices.ContainsFunc(
			valuesOf(p, node.Name),
			func(value string) bool { return slices.Contains(node.Values, value) },
		)
	}
	return strings.Contains(p.Title+"\n"+p.Body, strings.Trim(node.String(), `"*`))
}

// scan lists the matches newest first.
func scan(records []change.Record, q query.And) []change.ID {
	matches := slices.DeleteFunc(slices.Clone(records), func(p change.Record) bool { return !meets(&p, q) })
	slices.SortFunc(matches, func(a, b change.Record) int {
		return cmp.Or(b.MergedAt.Compare(a.MergedAt), cmp.Compare(a.Repo, b.Repo), b.Number-a.Number)
	})
	var ids []change.ID
	for _, p := range matches {
		ids = append(ids, p.ID())
	}
	return ids
}

// pages follows the cursors, asking each server in turn.
func pages(t *testing.T, request search.Request, servers ...*apptest.App) (ids []change.ID) {
	t.Helper()
	for turn := 0; ; turn++ {
		page := run(t, servers[turn%len(servers)], request)
		for _, hit := range page.Hits {
			ids = append(ids, hit.ID())
		}
		request.Cursor = page.NextCursor
		if page.NextCursor == "" {
			return ids
		}
	}
}

func checkFacets(t *testing.T, records []change.Record, q query.And, facets []search.Facet) {
	t.Helper()
	qualifiers := map[string]string{"branch": "base", "year": "merged", "month": "merged", "folder": "path"}
	for _, facet := range facets {
		name := cmp.Or(qualifiers[facet.Name], facet.Name)
		if q.Values(name) != nil || name == "version" {
			continue // TestFacetsEditTheQuery covers a facet with a choice made, and TestVersionFacet that one.
		}
		for _, value := range facet.Values {
			clicked := append(slices.Clone(q), query.Filter{Name: name, Values: []string{value.Value}})
			if want := len(scan(records, clicked)); value.Count != want || value.Query != clicked.String() {
				t.Fatalf("%q: %s has %+v, want %d by %q", q, facet.Name, value, want, clicked)
			}
		}
		for _, p := range records {
			listed := func(v search.FacetValue) bool { return v.Value == valuesOf(&p, name)[0] }
			if name == facet.Name && len(valuesOf(&p, name)) > 0 && meets(&p, q) &&
				!slices.ContainsFunc(facet.Values, listed) {
				t.Fatalf("%q: %s lacks the value of %s", q, facet.Name, p.ID())
			}
		}
	}
}

// TestAgainstAScan changes the records round by round. The index that has followed every change must agree with
// a scan of the records, and in every detail with one that was built afresh.
func TestAgainstAScan(t *testing.T) {
	d, followed := dice{rand.New(rand.NewPCG(1, 2))}, apptest.Start(t)
	byRepo := map[string][]change.Record{}
	for round := range 4 {
		var records []change.Record
		for _, name := range randomRepos {
			kept := slices.DeleteFunc(byRepo[name], func(change.Record) bool { return d.IntN(5) == 0 })
			for i := range kept {
				if d.IntN(4) == 0 {
					kept[i] = d.pull(name, kept[i].Number)
				}
			}
			for i := range 30 {
				kept = append(kept, d.pull(name, 1+30*round+i))
			}
			followed.Save(name, kept...)
			byRepo[name], records = kept, append(records, kept...)
		}
		fresh := apptest.On(t, followed.DB)
		for range 40 {
			q, err := query.Parse(d.query().String())
			if err != nil {
				t.Fatal(err)
			}
			want := scan(records, q)
			byDate := search.Request{Query: q.String() + " sort:merged-desc", Strict: true, Limit: 37}
			if diff := gocmp.Diff(want, pages(t, byDate, followed, fresh)); diff != "" {
				t.Fatalf("%q by date:\n%s", q, diff)
			}
			request := search.Request{Query: q.String(), Strict: true, Limit: 23, Facets: search.FacetNames(), FacetLimit: -1}
			first, ranked := run(t, followed, request), pages(t, request, followed, fresh)
			if first.Total != len(want) ||
				!slices.Equal(slices.Sorted(slices.Values(ranked)), slices.Sorted(slices.Values(want))) {
				t.Fatalf("%q: a total of %d and pages of %d, want %d", q, first.Total, len(ranked), len(want))
			}
			checkFacets(t, records, q, first.Facets)

			request.Query, request.Strict, request.Limit = q.String()+pick(d,
				[]string{"", " brich", " joust amber flint heron"}), false, 100
			if diff := gocmp.Diff(run(t, fresh, request), run(t, followed, request)); diff != "" {
				t.Fatalf("%q differs from a fresh index:\n%s", request.Query, diff)
			}
		}
	}
}

// TestNoTwoWordsAreConfused has so many words that codes of 20 bits would collide some thousand times. Each title
// holds all the words of its group, so only the check of their order can tell one pair from another.
func TestNoTwoWordsAreConfused(t *testing.T) {
	const groups, size = 4, 15_000
	word := func(n int) string { return "w" + strconv.Itoa(n) }
	app := apptest.Start(t)
	var records []change.Record
	for group := range groups {
		var text strings.Builder
		for n := group * size; n < (group+1)*size; n++ {
			// Even words come before "build", and odd ones before "other".
			text.WriteString(word(n) + []string{" build ", " other "}[n%2])
		}
		records = append(records, pull(group+1, "Words\n"+text.String()))
	}
	app.Save(repo, records...)
	for first := 0; first < groups*size; first += 20 * query.MaxTerms {
		var wrong, right query.Or
		for n := first; n < min(groups*size, first+2*query.MaxTerms); n += 2 {
			right, wrong = append(right, query.Phrase(word(n)+" build")), append(wrong, query.Phrase(word(n+1)+" build"))
		}
		if got := run(t, app, search.Request{Query: wrong[:100].String()}); got.Total != 0 {
			t.Fatalf("some phrase from %s on matches words that no record has in a row", wrong[0])
		}
		if got := run(t, app, search.Request{Query: query.And(right[:20]).String()}); got.Total != 1 {
			t.Fatalf("the phrases from %s on find %d records", right[0], got.Total)
		}
	}
}
