package site_test

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/testing/apptest"
	"github.com/mergedex/mergedex/internal/testing/gittest"
)

const (
	// markup is legal in a title, a branch name and a path. If it ever becomes markup, an <evil> element appears.
	markup       = `"'></title></text></script><evil/onclick=alert(1)>&amp;`
	hostileTitle = "Breakout " + markup + " ]]> [x](javascript:alert(1))"
	hostileBody  = "Breakout <script>alert(1)</script> <img src=//evil.example/x onerror=alert(1)> " +
		"[link](javascript:alert(1)) \x1b[31m\n\n" +
		"![image](https://evil.example/x.png) <a href=\"data:text/html,x\" style=\"position:fixed\">x</a> " + markup +
		"\n\nFixes #9\n\n/sig node\n/kind " + markup + "\n\n```release-note\naction required: " + markup + "\n```"
)

// ingestHostile puts markup in every part of a history that its contributors control.
func ingestHostile(t *testing.T, app *apptest.App) {
	repo := gittest.New(t)
	repo.Commit("master", "Start", gittest.Files{"x" + markup + "/OWNERS": "labels:\n- sig/storage\n"})
	repo.Git("tag", "v1.0.0", "master")
	repo.Git("branch", "release-1.0"+markup, "master")
	files := gittest.Files{"x" + markup + "/" + markup + ".go": "package x // " + markup + "\n"}
	banner := "Automatic merge from submit-queue (batch tested with PRs 1, 2)\n\n"
	repo.Merge("master", "Merge pull request #1 from ana/"+markup+"\n\n"+banner+hostileTitle+"\n\n"+hostileBody,
		hostileTitle+"\n\n"+markup, files)
	repo.Pull("master", 2, banner+hostileTitle, nil)
	repo.Pull("release-1.0"+markup, 3, "Automated cherry pick of #1: "+hostileTitle, files)
	repo.Git("tag", "v1.1.0", "master")
	app.Ingest(repo.Dir, "acme/rocket")

	labelled := firstPull(hostileTitle)
	labelled.Author, labelled.AuthorName, labelled.Milestone, labelled.Priority = markup, "A"+markup, markup, markup
	labelled.Labels, labelled.Kinds, labelled.Areas, labelled.Assignees = []string{markup}, []string{markup},
		[]string{markup}, []string{markup}
	labelled.Upstream = change.Upstream{Forge: change.GitHub, WebURL: "javascript://%0aalert(1)"}
	app.Save("acme/labels", labelled)
}

func TestHostileTextStaysText(t *testing.T) {
	c := start(t)
	ingestHostile(t, c.App)
	q := url.QueryEscape(markup)
	shown := 0
	c.crawl(func(p page) {
		if p.Code >= http.StatusInternalServerError {
			t.Errorf("%s: status %d", p.path, p.Code)
		}
		switch contentType := p.Header().Get("Content-Type"); {
		case strings.Contains(contentType, "xml"):
			wellFormed(t, p)
		case !strings.HasPrefix(contentType, "text/html"):
			return
		}
		for node := range p.root.Descendants() {
			if fault := faultIn(node); fault != "" {
				t.Errorf("%s: %s", p.path, fault)
			}
		}
		if strings.Contains(p.text("body"), markup) {
			shown++
		}
	}, "/", "/search?q=breakout", "/search?q="+q, "/feed.atom?q="+q, "/-/suggestions?q=breako",
		"/-/suggestions?q=base:", "/pr/1",
		"/acme/rocket/backports", "/acme/rocket/backports?q="+q+"&line="+q, "/acme/rocket/releases?series="+q,
		"/search?q=&repo="+q,
		"/"+url.PathEscape(markup), "/acme/rocket/compare/"+url.PathEscape(markup),
		"/acme/rocket/compare/v1.0.0...master?q="+q+"&sig="+q+"&path="+q,
		"/acme/rocket/compare/v1.0.0...release-1.0"+url.PathEscape(markup))
	if shown < 20 {
		t.Errorf("only %d pages show the text", shown)
	}

	pull := c.open("/acme/rocket/pull/1").says("h1", hostileTitle).says(".paths", markup+".go").says(".facts", markup)
	c.open(attribute(pull.find(".paths a")[1], "href")).says("h1", "2 changes")
	c.open(c.open("/acme/rocket/pull/3").link(".facts", "release-1.0")).says("h1", "1 change")
	c.open(c.open("/acme/labels/pull/1").link(".heading", markup)).says("h1", markup)
	if got := decode[feed](t, c.open("/feed.atom?q=repo:acme/labels")).Entries[0].Title; got != hostileTitle+" #1" {
		t.Errorf("the feed has the title %q", got)
	}
}

func faultIn(node *html.Node) string {
	if node.Type != html.ElementNode {
		return ""
	}
	source := attribute(node, "src")
	if slices.Contains([]string{"evil", "style", "iframe"}, node.Data) ||
		node.Data == "script" && !strings.HasPrefix(source, "/-/assets/") || strings.Contains(source, "//") {
		return "the element " + node.Data + " " + source
	}
	for _, a := range node.Attr {
		if strings.HasPrefix(a.Key, "on") || a.Key == "style" ||
			a.Key == "href" && (strings.HasPrefix(a.Val, "javascript:") || strings.HasPrefix(a.Val, "data:")) {
			return "the attribute " + a.Key + "=" + a.Val
		}
	}
	return ""
}
