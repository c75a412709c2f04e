package site_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/mergedex/mergedex/internal/sample"
	"github.com/mergedex/mergedex/internal/search/query"
)

func searchBox(p page) string { return p.tagged("input", "id", "q", "value") }

func TestFacetsEditTheVisibleQuery(t *testing.T) {
	c := startSample(t)
	results := c.open("/search?q=job").says("mark", "job")
	for _, facet := range results.find("aside .counts a") {
		count := strings.Fields(textOf(facet))[1]
		if narrowed := c.open(attribute(facet, "href") + "&strict=true"); !strings.HasPrefix(narrowed.text("h1"), count+" pull") {
			t.Errorf("%q leads to %q", textOf(facet), narrowed.text("h1"))
		}
	}
	node := c.open(results.link("aside", "node"))
	either := c.open(node.link("aside", "apps"))
	released := c.open(node.link("aside", "node"))
	oldest := c.open(node.link(".toolbar", "Oldest"))
	for got, want := range map[string]string{
		searchBox(node): "job sig:node", searchBox(either): "job sig:node,apps", searchBox(released): "job", searchBox(oldest): "job sig:node sort:merged-asc",
	} {
		if got != want {
			t.Errorf("the box has %q, want %q", got, want)
		}
	}
}

func TestATypedAddressKeepsItsPunctuation(t *testing.T) {
	c := start(t)
	for typed, want := range map[string]string{"drain;node": "drain;node", "100%": "100%", "%v%20a%3Bb": "%v a;b"} {
		if got := searchBox(c.open("/search?q=" + typed)); got != want {
			t.Errorf("q=%s searches for %q, want %q", typed, got, want)
		}
	}
}

func TestHistogramFiltersByMonth(t *testing.T) {
	c := startSample(t)
	bar := c.open("/search?q=job").find(".histogram svg a")[3]
	month, count, _ := strings.Cut(textOf(bar), ": ")
	filtered := c.open(attribute(bar, "href")+"&strict=true").says("h1", count).says(".row time", month)
	if got := searchBox(c.open(attribute(filtered.find(".histogram a.selected")[0], "href"))); got != "job" {
		t.Errorf("a second click leaves %q", got)
	}
}

func TestPagingReachesEveryResultOnce(t *testing.T) {
	c := startSample(t)
	seen := map[string]int{}
	for next := "/search?q="; next != ""; {
		p := c.open(next)
		for _, link := range p.find(".row-title a") {
			seen[attribute(link, "href")]++
		}
		next = p.tagged("a", "rel", "next", "href")
	}
	for path, times := range seen {
		if times != 1 {
			t.Errorf("%s was listed %d times", path, times)
		}
	}
	if len(seen) != sample.Pulls {
		t.Errorf("%d listed, want %d", len(seen), sample.Pulls)
	}
}

func TestSearchHelpsWithMistakes(t *testing.T) {
	c := startSample(t)
	widened := c.open("/search?q=notifying+wathcers").says(".notice", "widened").says(".rows", "Release the lock")
	exact := c.open(widened.link(".notice", "Search exactly")).says("h1", "No pull request")
	c.open(exact.link("main", "Allow close matches")).says(".rows", "Release the lock")

	c.open("/search?q=sig:nod").links(".notice", "Search for", "/search?q=sig:node")
	c.open("/search?q=lock+author:nobody").links("main", "Search without author:nobody", "/search?q=lock")
	c.open("/search?q=%22watchers+lock%22").links("main", `Search for "watchers lock" in any order`, "/search?q=watchers+lock")
	c.open("/search?q=197&jump=no").says(".rows", "Release the lock")

	refused := c.expect(http.StatusBadRequest, "/search?q=merged:soonish").says("main", "takes a date")
	if searchBox(refused) != "merged:soonish" {
		t.Error("the refused query is gone from the box")
	}
	c.expect(http.StatusBadRequest, "/search?q="+strings.Repeat("x", 5000)).says("main", "2,000")
	for _, odd := range []string{`"`, "(", "*", "\x00", "\xff", "%", "调度", "OR OR", "-"} {
		c.open("/search?q=" + url.QueryEscape(odd))
		c.open("/feed.atom?q=" + url.QueryEscape(odd))
	}
}

func TestHelpListsEveryQualifierWithExamplesThatRun(t *testing.T) {
	c := startSample(t)
	help := c.open("/help")
	for _, qualifier := range query.Qualifiers() {
		help.says("tbody th", qualifier.Name+":")
	}
	for _, example := range help.find(".tries a") {
		c.open(attribute(example, "href") + "&jump=no")
	}
	for _, name := range []string{"repo", "author", "pr", "fixes", "batch", "commit", "backport-of", "release", "range"} {
		if len(c.open(help.link(".tries", name+":")).find(".row")) == 0 {
			t.Errorf("the example of %s: finds nothing", name)
		}
	}
}

func TestSIGAndAuthorPages(t *testing.T) {
	c := startSample(t)
	total := c.open("/search?q=sig:node").text("h1")
	stated := strings.Fields(c.open("/search?q=stated-sig:node").text("h1"))[0]
	c.open(skiff+"/sig/node").says(".heading", total, "stated in "+stated).
		says("aside", "Shipped in each release", "v1.1.0", "pkg/agent", "demo-otter").says(".histogram", "Merges from")
	c.open(skiff+"/sigs").says("tbody tr", fmt.Sprint("node", strings.Fields(total)[0]))

	urgent := c.open(samplePull(sample.ActionRequired))
	c.open(urgent.link(".evidence", "sig/")).says("main", "Notes that need action").says(".rows", "#192")
	c.open(skiff+"/author/DEMO-otter").says("h1", "demo-otter").says(".heading", "Demo Otter").says(".histogram", "Merges from")
}
