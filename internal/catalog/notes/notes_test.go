package notes_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mergedex/mergedex/internal/catalog/notes"
	"github.com/mergedex/mergedex/internal/change"
)

func noted(number int, text string) change.Summary {
	return change.Summary{Number: number, Author: "ana", Title: "Title", Note: &change.Note{Text: text}}
}

// write takes the range oldest first.
func write(originals []change.Summary, had map[int]int, merged ...change.Summary) *notes.Notes {
	slices.Reverse(merged)
	return notes.Write(notes.Input{Repo: change.Repo{Name: "acme/rocket"}, From: "v1.0.0", To: "v1.0.1", Merged: merged, Originals: originals, AlreadyHad: had})
}

func numbers(entries []notes.Entry) (all []int) {
	for _, entry := range entries {
		all = append(all, entry.Pull.Number)
	}
	return all
}

func TestChangelog(t *testing.T) {
	urgent, feature, bug := noted(1, "Rename the flag."), noted(2, "* Adds a probe."), noted(3, "Fixes a deadlock.")
	urgent.Note.ActionRequired = true
	feature.Kinds = []string{"bug", "feature"}
	bug.Kinds, bug.SIGs = []string{"bug"}, []change.SIG{{Name: "node"}, {Name: "apps"}}
	bug.WebURL = "https://forge.example/acme/rocket"
	got := write([]change.Summary{bug}, nil,
		change.Summary{Number: 4, Author: "bo", Title: "Tidy *all* of `a*b`"},
		feature, urgent,
		change.Summary{Number: 5, CherryPickOf: []int{3}},
		noted(6, "Faster pumps."),
		change.Summary{Number: 7, Title: `Revert "Pumps"`, Reverts: []int{6}},
	).Markdown()
	want := `# acme/rocket v1.0.1

Changes since v1.0.0.

## Action required

- Rename the flag. (#1, @ana)

## Features

- Adds a probe. (#2, @ana)

## Bug fixes

### SIG node

- Fixes a deadlock. ([#3](https://forge.example/acme/rocket/pull/3), @ana, via [#5](https://forge.example/acme/rocket/pull/5))

## Changes with no release note

- Tidy \*all\* of ` + "`a*b`" + ` (#4, @bo)

## Merged, then reverted

- Faster pumps. (#6, @ana)
`
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestEachChangeOnce(t *testing.T) {
	pick := func(number int, of ...int) change.Summary { return change.Summary{Number: number, CherryPickOf: of} }
	revert := func(number, of int) change.Summary {
		return change.Summary{Number: number, Title: "Revert it", Reverts: []int{of}}
	}
	originals := []change.Summary{noted(1, "One"), noted(2, "Two"), pick(3, 1), revert(4, 1)}
	for name, c := range map[string]struct {
		merged         []change.Summary
		had            map[int]int
		kept, reverted []int
	}{
		"two picks of one change":     {merged: []change.Summary{pick(10, 1), pick(11, 3)}, kept: []int{1}},
		"one pick of two":             {merged: []change.Summary{pick(10, 1, 2)}, kept: []int{1, 2}},
		"a pick of nothing on record": {merged: []change.Summary{pick(10, 99)}, kept: []int{10}},
		"had by the older side":       {merged: []change.Summary{pick(10, 1, 2)}, had: map[int]int{1: 8}, kept: []int{2}},
		"the pick reverted":           {merged: []change.Summary{pick(10, 1), revert(11, 10)}, reverted: []int{1}},
		"the revert picked":           {merged: []change.Summary{pick(10, 1, 2), pick(11, 4)}, kept: []int{2}, reverted: []int{1}},
		"restored":                    {merged: []change.Summary{pick(10, 1), revert(11, 10), revert(12, 11)}, kept: []int{1}},
		"replaced by a better change": {merged: []change.Summary{pick(10, 1), {Number: 11, Title: "Do it properly", Reverts: []int{10}}}, kept: []int{11}, reverted: []int{1}},
		"picked again":                {merged: []change.Summary{pick(10, 1), revert(11, 10), pick(12, 1)}, kept: []int{1}},
		"a revert of an older change": {merged: []change.Summary{revert(11, 1)}, kept: []int{11}},
	} {
		written := write(originals, c.had, c.merged...)
		if diff := cmp.Diff([][]int{c.kept, c.reverted}, [][]int{numbers(written.Entries()), numbers(written.Reverted)}); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestEntryStaysOneListItemOfText(t *testing.T) {
	for text, want := range map[string]string{
		"Bumps it:\n- one\n- two":             "Bumps it: (#1, @ana)\n- one\n- two",
		"- one\n- two":                        "Title (#1, @ana)\n- one\n- two",
		"Use <img src=x> or `<b>` ![a](x)":    "Use \\<img src=x> or `<b>` !\\[a](x) (#1, @ana)",
		"Run:\n```\nfoo <bar>":                "Run: (#1, @ana)\n```\nfoo <bar>\n```",
		"See <https://example.org>\nand more": "See <https://example.org>\nand more (#1, @ana)",
	} {
		if got := write(nil, nil, noted(1, text)).Entries()[0].Markdown(); got != want {
			t.Errorf("%q:\n got %q\nwant %q", text, got, want)
		}
	}
}

func TestEmptyRangeSaysSo(t *testing.T) {
	if got := write(nil, nil).Markdown(); !strings.Contains(got, "No pull request") {
		t.Error(got)
	}
}
