package site_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/mergedex/mergedex/internal/testing/gittest"
)

func TestReleasePages(t *testing.T) {
	c := startSample(t)
	c.open(skiff+"/releases").says("summary h2", "1.4 1.3 1.2 1.1 1.0").links("main", "v1.0.2", skiff+"/releases/tag/v1.0.2")
	c.open(skiff+"/releases/tag/v1.0.2").says(".note-list", "#197", "via #203")

	release := c.open(skiff+"/releases/tag/v1.1.0").says("aside", "By SIG", "By kind").says(".notes h3", "sig/node")
	sections := release.find(".notes")
	if first, last := textOf(sections[0]), textOf(sections[len(sections)-1]); !strings.HasPrefix(first, "Action required") ||
		!strings.HasPrefix(last, "Merged and reverted") || !strings.Contains(last, "#181") {
		t.Errorf("the notes start with %.40q and end with %.200q", first, last)
	}
	c.open(release.link("main .tabs", "Pull requests")).links("main .tabs", "Release notes", release.path).says(".batch-group", "Batch of 2", "#196", "#197")
	c.open(skiff+"/release-notes/v1.0.0...v1.2.0").links("aside", "Markdown", "/api/v1/repos/example/skiff/release-notes/v1.0.0...v1.2.0?format=markdown")
}

func TestCompareNarrows(t *testing.T) {
	c := startSample(t)
	const across = skiff + "/compare/v1.0.2...v1.1.0"
	c.open(across+"?q=notifying+watchers").says(".rows", "Release the lock", "Already in v1.0.2 via #203").says(".notice", "Narrowed to 1 of")

	whole := c.open(across)
	for _, count := range whole.find("aside .counts a") {
		narrowed := c.open(attribute(count, "href")).says(".notice", "Narrowed to "+strings.Fields(textOf(count))[1]+" of")
		if undo := narrowed.tagged("aside a", "aria-current", "true", "href"); undo != across && undo != "" {
			t.Errorf("a second click on %q leads to %s", textOf(count), undo)
		}
	}
	c.open(across+"?sig=nothing").says(".notice", "Narrowed to 0 of")
	c.expect(http.StatusBadRequest, across+"?q=merged:soonish").links("main", "Show the whole range", across)
	c.open(skiff+"/compare/v1.0.2...v1.0.0").links("main", "Compare the other way", skiff+"/compare/v1.0.0...v1.0.2")
}

func TestUnknownRefsSuggestNearOnes(t *testing.T) {
	c := startSample(t)
	for path, want := range map[string]string{
		"/compare/relase-1.1...master":       "/compare/release-1.1...master",
		"/compare/v1.0.0..relase-1.1":        "/compare/v1.0.0...release-1.1",
		"/release-notes/v1.0.0...relase-1.1": "/release-notes/v1.0.0...release-1.1",
	} {
		c.expect(http.StatusNotFound, skiff+path).links("main", "Did you mean release-1.1", skiff+want)
	}
	c.expect(http.StatusNotFound, skiff+"/releases/tag/v1.3.9").links("main", "Did you mean v1.3.1", skiff+"/releases/tag/v1.3.1")
}

func TestRefsWithSlashesAndFirstRelease(t *testing.T) {
	c := start(t)
	repo := gittest.New(t)
	repo.Pull("master", 1, "Start the engine\n\n/sig node", nil)
	repo.Git("tag", "v1.0.0+build.1", "master")
	repo.Git("branch", "release/1.0", "master")
	repo.Pull("release/1.0", 2, "Mend the engine", nil)
	c.Ingest(repo.Dir, "acme/rocket")

	for _, to := range []string{"release/1.0", "release%2F1.0"} {
		c.open("/acme/rocket/compare/master..."+to).says(".rows", "Mend the engine").omits(".rows", "Start the engine")
	}
	first := c.open(c.open("/acme/rocket/releases").link("tbody", "v1.0.0")).says("main", "since the beginning", "Start the engine").says("aside", "By SIG")
	c.open(first.link("main .tabs", "Pull requests")).says(".rows", "Start the engine")
}
