package site_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/sample"
)

func TestPullPages(t *testing.T) {
	c := startSample(t)
	deadlock := c.open(samplePull(sample.Deadlock)).
		says(".shipping", "Shipped in v1.0.2, v1.1.0", "release-1.0 #203", "Release note").
		says(".evidence", "sig/api-machinery", "Stated in the message").
		links(".shipping", "#190", skiff+"/issues/190").
		links("main", "See the batch", skiff+"/batch/196-197").
		omits("main", "submit-queue")
	if raw := c.open(deadlock.link("main", "Raw message")); !strings.HasPrefix(raw.Body.String(), "Merge pull request #197") ||
		!strings.HasPrefix(raw.Header().Get("Content-Type"), "text/plain") {
		t.Errorf("raw message: %s", raw.Body)
	}
	c.open(attribute(deadlock.find(".paths a")[0], "href")).says(".rows", "Release the lock")

	c.open(samplePull(sample.DeadlockBackport)).says(".heading", "Backport of #197, written by").says(".shipping", "From the original, #197")
	c.open(samplePull(sample.MissingBackport)).says(".verdict", "Missing from 1.1").says(".chart", "lacks this change")
	c.open(samplePull(sample.ActionRequired)).says(".shipping", "Action required")
	c.open(samplePull(sample.TitleOnly)).says("main", "Not recorded").says(".evidence", "OWNERS").says("aside .owners", "sig/node")
	c.open(samplePull(sample.Inferred)).says(".evidence", "Inferred: ").says("aside .inferred", "sig/instrumentation")
	c.open(samplePull(sample.Unreleased)).says(".verdict", "in no recorded release")
	c.open(skiff+"/issues/190").says(".verdict", "Fixed in v1.0.2, v1.1.0").says(".rows", "Release the lock")
}

func TestRevertsShowEverywhere(t *testing.T) {
	c := startSample(t)
	c.open(samplePull(sample.Reverted)).says(".notice", "This change was reverted by #187.").
		says(".verdict", "Merged and reverted in v1.1.0").omits(".shipping", "Shipped")
	c.open(samplePull(sample.Restored)).says(".notice", "restored by #268 on ").says(".verdict", "Shipped in v1.2.0")
	c.open("/search?q=pr:181").says(".row", "Reverted", "reverted in v1.1.0")
	c.open("/search?q=pr:254").says(".row", "Reverted, then restored")
	c.open(skiff+"/batch/179-181").says(".rows", "Reverted")
	c.open(samplePull(179)).says(".brief", "Reverted")
}

func TestBadges(t *testing.T) {
	c := startSample(t)
	for number, want := range map[int]string{
		sample.Deadlock:   "sample: shipped in v1.0.2, v1.1.0",
		sample.Reverted:   "sample: merged reverted",
		sample.Unreleased: "sample: merged no release recorded",
	} {
		badge := c.open(samplePull(number) + "/badge.svg")
		wellFormed(t, badge)
		if got := badge.text("title"); got != want || !strings.HasPrefix(badge.Header().Get("Content-Type"), "image/svg+xml") {
			t.Errorf("badge of #%d says %q, want %q", number, got, want)
		}
	}
}

func hugePull() change.Record {
	pull := firstPull("Move everything")
	pull.Body = "The log:\n\n```\n" + strings.Repeat("E0101 "+strings.Repeat("x", 293)+"\n", 200) + "```"
	for i := range 10_000 {
		pull.Paths = append(pull.Paths, fmt.Sprintf("vendor/example.org/module%d/file%d.go", i/100, i))
	}
	for i := range 250 {
		pull.Commits = append(pull.Commits, change.OwnCommit{SHA: fmt.Sprintf("%040x", i+1), Subject: fmt.Sprint("Step ", i)})
	}
	return pull
}

func TestHugeChangeStaysTidy(t *testing.T) {
	c := start(t)
	c.Save("acme/rocket", hugePull())
	p := c.open("/acme/rocket/pull/1").says("main", "10,000 changed files", "250 commits").says(".fold", "Show the whole description")
	if p.Body.Len() > 100_000 || len(p.find(".paths li")) > 50 {
		t.Errorf("the page has %d bytes and %d paths", p.Body.Len(), len(p.find(".paths li")))
	}
	for label, want := range map[string]int{"See all 10,000": 10_000, "See all 250": 250} {
		listed := map[string]bool{}
		for next := p.link("main", label); next != ""; {
			part := c.open(next)
			for _, line := range part.find(".lines li") {
				listed[textOf(line)] = true
			}
			next = part.tagged("a", "rel", "next", "href")
		}
		if len(listed) != want {
			t.Errorf("%s leads to %d", label, len(listed))
		}
	}
	c.expect(http.StatusBadRequest, "/acme/rocket/pull/1/files?cursor=10000")
}
