package e2e

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mergedex/mergedex/internal/ingest"
	"github.com/mergedex/mergedex/internal/search"
	"github.com/mergedex/mergedex/internal/testing/apptest"
	"github.com/mergedex/mergedex/internal/testing/gittest"
)

var oddSeed = flag.Uint64("odd.seed", 1, "seed for the odd commits and refs")

// oddHistory puts values that git accepts, but nobody expects, into every place that an ingest reads.
type oddHistory struct {
	*gittest.Repo
	t      *testing.T
	random *rand.Rand
	number int
}

// letters are random because Postgres compresses an index's rows, and so takes any length of one letter.
func (h *oddHistory) letters(count int) string {
	text := make([]byte, count)
	for i := range text {
		text[i] = byte('a' + h.random.IntN(26))
	}
	return string(text)
}

// oddKinds is how many kinds of text there are. Each fits in a ref's name and a path.
const oddKinds = 7

func (h *oddHistory) text(kind int) string {
	return [oddKinds]string{
		h.letters(3400 + h.random.IntN(600)), h.letters(40_000), h.letters(249),
		"caf\xe9\xff" + h.letters(3), "\u202e\u0085é'$%s", "99999999999999999999", fmt.Sprint(1<<31 + h.random.IntN(9)),
	}[kind]
}

// Each ? takes an odd text, and each N the next number.
var (
	oddMessages = []string{
		"Merge pull request #N from ?/?\n\n?\n\nFixes a/?#5\nSee ?/b#6 and #? and https://github.com/a/?/issues/7",
		"? (#N)\n\n/sig ?\n/kind ?\n/area ?\n/cc @?\n/assign @?\n```release-note\n?\n```\nCVE-2026-? GHSA-?",
		"fix(?)!: ?\n\nCo-authored-by: ? <?@users.noreply.github.com>\nChange-Id: I?\nReviewed-on: https://?/c/?/+/N",
		"Revert \"?\" (#?)\n\nThis reverts commit ?.\n(cherry picked from commit ?)\nCherry pick of #? on ?",
		"Merge branch '?' into '?'\n\n?\n\nCloses a/?#8\nSee merge request ?/?!N",
		"Merge pull request #? from a/b\n\nAutomatic merge from submit-queue (batch tested with PRs ?, N)\n\n?",
	}
	oddFiles = map[string]string{
		"?/file.go":    "package ?\n",
		"a/OWNERS":     "labels:\n- sig/?\napprovers:\n- ?\n",
		"CHANGELOG.md": "## ?\n\n## 1.0.?\n\n### ?\n\n- ? (#1) (#?)\n",
		"go.mod":       "module ?\n\nrequire example.org/? v1.?.0\n",
		"package.json": `{"dependencies": {"?": "?"}}`,
		".mailmap":     "? <?> <ana@example.org>\n",
	}
	oddRefs = []string{"tags/?", "tags/v1.?.0", "tags/?-v1.0.0", "tags/v1.0.0-?", "heads/release-?", "pull/?/head"}
	// Headers follow "author " and "committer ".
	oddHeaders = []string{
		"? <?> 1 +0000", "A <a@b> ? +0000", "<> -5 +9999", "A <a@b> 253402300800 -1400", "?", "A <a@b> 0 +0000",
	}
)

func (h *oddHistory) fill(form string, kind int) string {
	h.number++
	form = strings.NewReplacer("#N", fmt.Sprint("#", h.number), "!N", fmt.Sprint("!", h.number),
		"/N", fmt.Sprint("/", h.number), " N)", fmt.Sprint(" ", h.number, ")")).Replace(form)
	return strings.ReplaceAll(form, "?", h.text(kind))
}

// add puts one kind of odd text in every place.
func (h *oddHistory) add(kind int) {
	paths := slices.Sorted(maps.Keys(oddFiles))
	for i, message := range oddMessages {
		files := gittest.Files{h.fill(paths[i], kind): h.fill(oddFiles[paths[i]], kind)}
		if strings.HasPrefix(message, "Merge") {
			h.Merge("master", h.fill(message, kind), h.fill("?\x00?", kind), files)
		} else {
			h.Commit("master", h.fill(message, kind), files)
		}
		h.writeCommit(h.fill(oddHeaders[(i+kind)%len(oddHeaders)], kind))
	}
	// No file system takes such names, but a packed ref needs no file.
	packed, err := os.OpenFile(filepath.Join(h.Dir, "packed-refs"), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	must(h.t, err)
	tip := h.Git("rev-parse", "master")
	for _, ref := range oddRefs {
		fmt.Fprintf(packed, "%s refs/%s\n", tip, h.fill(ref, kind))
	}
	must(h.t, packed.Close())
}

// writeCommit adds a commit that git itself would not write.
func (h *oddHistory) writeCommit(person string) {
	tree, parent, _ := strings.Cut(h.Git("rev-parse", "master^{tree}", "master"), "\n")
	object := fmt.Sprintf("tree %s\nparent %s\nauthor %[3]s\ncommitter %[3]s\nencoding %s\n\n%s",
		tree, parent, person, h.letters(5), []string{"", "\n", h.fill("Tidy (#N)", 0)}[h.random.IntN(3)])
	file := filepath.Join(h.t.TempDir(), "commit")
	must(h.t, os.WriteFile(file, []byte(object), 0o600))
	h.Git("update-ref", "refs/heads/master", h.Git("hash-object", "-t", "commit", "-w", "--literally", file))
}

func TestNoCommitOrRefBlocksARepository(t *testing.T) {
	t.Parallel()
	for kind := range oddKinds {
		t.Run(fmt.Sprint(kind), func(t *testing.T) {
			t.Parallel()
			h := &oddHistory{Repo: gittest.New(t), t: t, random: rand.New(rand.NewPCG(*oddSeed, uint64(kind))), number: 10}
			app := apptest.Start(t)
			ingester := ingest.Ingester{DB: app.DB, DataDir: t.TempDir()}
			mergeAndFind := func(number int, word string) {
				t.Helper()
				h.Pull("master", number, "Calibrate the "+word, gittest.Files{"README": word})
				for repo, source := range map[string]string{"acme/local": h.Dir, "acme/mirrored": "file://" + h.Dir} {
					if _, err := ingester.Ingest(t.Context(), ingest.Request{Sources: []string{source}, Repo: repo}); err != nil {
						t.Fatalf("%s, with #%d: %.400s", repo, number, err)
					}
				}
				app.CatchUp()
				found, err := app.Searcher.Search(t.Context(), search.Request{Query: word, Strict: true})
				if err != nil || found.Total != 2 {
					t.Fatalf("#%d is found in %d of 2 repositories, %v", number, found.Total, err)
				}
			}
			mergeAndFind(1, "gyroscope")
			h.add(kind)
			mergeAndFind(2, "altimeter")
			mergeAndFind(3, "compass")
		})
	}
}
