package site_test

import (
	"encoding/xml"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mergedex/mergedex/internal/http/api"
	"github.com/mergedex/mergedex/internal/sample"
)

func wellFormed(t *testing.T, p page) {
	t.Helper()
	decoder := xml.NewDecoder(strings.NewReader(p.Body.String()))
	for {
		if _, err := decoder.Token(); errors.Is(err, io.EOF) {
			return
		} else if err != nil {
			t.Fatalf("%s: %v", p.path, err)
		}
	}
}

func decode[T any](t *testing.T, p page) (document T) {
	t.Helper()
	if err := xml.Unmarshal(p.Body.Bytes(), &document); err != nil {
		t.Fatalf("%s: %v", p.path, err)
	}
	return document
}

type feed struct {
	XMLName xml.Name    `xml:"http://www.w3.org/2005/Atom feed"`
	Updated time.Time   `xml:"updated"`
	Entries []feedEntry `xml:"entry"`
}

type feedEntry struct {
	ID      string    `xml:"id"`
	Title   string    `xml:"title"`
	Updated time.Time `xml:"updated"`
}

func TestFeedIsExactAndNewestFirst(t *testing.T) {
	c := startSample(t)
	address := c.open("/search?q=job+sort:merged-asc").tagged("link", "rel", "alternate", "href")
	got := decode[feed](t, c.open(address))
	newestFirst := slices.IsSortedFunc(got.Entries, func(a, b feedEntry) int { return b.Updated.Compare(a.Updated) })
	if len(got.Entries) < 10 || !newestFirst || !got.Updated.Equal(got.Entries[0].Updated) || !strings.HasPrefix(got.Entries[0].ID, baseURL+skiff+"/pull/") {
		t.Errorf("feed: %+v", got)
	}
	if widened := decode[feed](t, c.open("/feed.atom?q=notifying+wathcers")); len(widened.Entries) != 0 {
		t.Errorf("the feed was widened to %+v", widened.Entries)
	}
	c.expect(http.StatusBadRequest, "/feed.atom?q=sort:sideways")
}

func TestCrawlersCanFindEveryPullRequest(t *testing.T) {
	c := startSample(t)
	type locations struct {
		Sitemaps []string `xml:"sitemap>loc"`
		Pages    []string `xml:"url>loc"`
	}
	_, address, _ := strings.Cut(c.open("/robots.txt").Body.String(), "Sitemap: "+baseURL)
	var pages []string
	for _, part := range decode[locations](t, c.open(strings.TrimSpace(address))).Sitemaps {
		pages = append(pages, decode[locations](t, c.open(strings.TrimPrefix(part, baseURL))).Pages...)
	}
	if !slices.Contains(pages, baseURL+skiff+"/releases/tag/v1.1.0") || !slices.Contains(pages, baseURL+samplePull(sample.Deadlock)) {
		t.Error("the sitemap lacks a release or a pull request")
	}
	if pulls := slices.DeleteFunc(pages, func(page string) bool { return !strings.Contains(page, "/pull/") }); len(pulls) != sample.Pulls {
		t.Errorf("the sitemap has %d pull requests", len(pulls))
	}
}

func TestAddressBarCanSearch(t *testing.T) {
	c := startSample(t)
	description := decode[struct {
		URL struct {
			Template string `xml:"template,attr"`
		} `xml:"Url"`
	}](t, c.open(c.open("/").tagged("link", "rel", "search", "href")))
	c.open(strings.Replace(description.URL.Template, "{searchTerms}", "notifying+watchers", 1)).says(".rows", "Release the lock")
}

func TestReferenceExamplesRunOnThisData(t *testing.T) {
	c := startSample(t)
	handler := api.New(api.Config{Reader: c.DB.Reader, Searcher: c.Searcher, Comparer: c.Comparer, BaseURL: baseURL})
	examples := c.open("/api").find(".example code")
	if len(examples) != len(api.Reference()) {
		t.Fatalf("%d examples for %d endpoints", len(examples), len(api.Reference()))
	}
	for _, example := range examples {
		address := strings.Trim(strings.TrimPrefix(textOf(example), "curl "), "'")
		answer := httptest.NewRecorder()
		handler.ServeHTTP(answer, httptest.NewRequestWithContext(t.Context(), http.MethodGet, address, nil))
		// Every record of the sample has a number, so there is no entry to show.
		if answer.Code != http.StatusOK && !strings.Contains(address, "/entries/") {
			t.Errorf("%s: %d %s", address, answer.Code, answer.Body)
		}
	}
}
