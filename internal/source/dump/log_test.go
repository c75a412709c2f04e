package dump_test

import (
	"strings"
	"testing"
	"time"

	"github.com/mergedex/mergedex/internal/source/dump"
	"github.com/mergedex/mergedex/internal/testing/gittest"
)

const mixedOutline = "4 Tidy; 3 Paint; 2 Add fins"

// mixedHistory has a queue's merge, a hand merge and a squash, among ordinary commits.
func mixedHistory(t *testing.T) (r *gittest.Repo, queueMerge string) {
	t.Helper()
	r = gittest.New(t)
	queueMerge = r.Merge("master",
		"Merge pull request #2 from ana/fins\n\n"+queued+"\n\nAdd fins\n\nFixes #1\r\n\r\n    code\r\n/sig node",
		"Draw fins\n", gittest.Files{"fins": "1"})
	r.Merge("master", "Merge pull request #3 from ana/paint\n\nPaint", "Mix paint\n\nFixes #77\n",
		gittest.Files{"paint": "1"})
	r.Commit("master", "Tidy (#4)\n", gittest.Files{"fins": "2"})
	r.Git("tag", "v1.0.0", queueMerge)
	r.Git("-c", "user.name=Ana", "-c", "user.email=ana@example.org", "notes", "add", "-m", "Fixes #88", queueMerge)
	return r, queueMerge
}

func TestLogsGiveTheSameRecordsWithAnyOptions(t *testing.T) {
	r, queueMerge := mixedHistory(t)
	want := records(read(t, r.Git("log", "--no-notes")))
	equal(t, "commit", want[2].Commit, queueMerge)
	equal(t, "time", want[2].MergedAt, time.Date(2018, 1, 1, 3, 0, 0, 0, time.UTC))
	equal(t, "body", want[2].Body, "Fixes #1\n\n    code\n/sig node")
	equal(t, "author of a squash", want[0].AuthorName, "Ana Lima")
	for _, options := range []string{
		"--notes", "--format=fuller", "--format=raw", "--decorate", "--decorate --color=always", "--stat", "--patch",
		"--name-status",
		"--diff-merges=first-parent --stat --notes", "--parents", "-z", "--date=iso", "--date=iso-strict", "--date=rfc",
		"--date=raw", "--date=unix",
	} {
		got := read(t, "$ git log\n"+r.Git(append([]string{"log"}, strings.Fields(options)...)...))
		equal(t, options, outline(got), mixedOutline)
		equal(t, options, records(got), want)
		equal(t, options, got.Unattributed, 3)
	}
}

func TestDates(t *testing.T) {
	const log = "commit abc1234\nAuthor: Ana <a@example.org>\nDATES\n\n    Tidy (#4)\n"
	for dates, want := range map[string]string{
		"Date:   Tue Jan 2 23:30:00 2018 -0800":          "2018-01-03T07:30:00Z",
		"Date:   Tue Jan 2 23:30:00 2018":                "2018-01-02T23:30:00Z",
		"AuthorDate: 2017-05-05\nCommitDate: 2018-01-02": "2018-01-02T00:00:00Z",
		"Date:   3 weeks ago":                            "0001-01-01T00:00:00Z",
	} {
		got := read(t, strings.Replace(log, "DATES", dates, 1))
		equal(t, dates, got.Messages[0].Time.Format(time.RFC3339), want)
		equal(t, "a warning for "+dates, len(got.Warnings) == 1, got.Messages[0].Time.IsZero())
		equal(t, "a short hash", got.Messages[0].SHA, "")
	}
}

func TestWholeMessages(t *testing.T) {
	r, _ := mixedHistory(t)
	for _, options := range []string{"--format=%B", "-z --format=%B"} {
		got := read(t, r.Git(append([]string{"log"}, strings.Fields(options)...)...))
		equal(t, options, outline(got), mixedOutline)
		equal(t, options+": the next commit's claim is not the merge's", records(got)[1].Fixes, nil)
	}
	const forges = "Merge #5 #6\n\n5: One r=bo a=ana\n6: Two r=bo a=ana\n\nMerge branch 'a' into 'b'\n\nThree\n\n" +
		"See merge request !7\n" +
		"Merge branch 'main' into a\n\nFour (#8)\n\n* Part (#2)\n\n"
	equal(t, "other forges", outline(read(t, forges)), "5 One; 6 Two; 7 Three; 8 Four")
}

func TestGraphIsRefused(t *testing.T) {
	r, _ := mixedHistory(t)
	for _, option := range []string{"--graph", "--oneline"} {
		if _, err := dump.Read("log.txt", strings.NewReader(r.Git("log", option))); err == nil ||
			!strings.Contains(err.Error(), option) {
			t.Errorf("%s gave %v", option, err)
		}
	}
}

func TestAForksSquashIsNoPullRequest(t *testing.T) {
	got := read(t, "Merge pull request #9000 from ana/x\n\nOurs\nTheirs (#12)\n\nAlso ours (#8999)\n\n"+
		"Ours again (#9000)\n")
	equal(t, "records", outline(got), "9000 Ours; 8999 Also ours")
	equal(t, "unattributed", got.Unattributed, 2)
}

func TestALongLineOfADiffIsPassedOver(t *testing.T) {
	r, _ := mixedHistory(t)
	r.Commit("master", "Bundle (#5)", gittest.Files{"bundle.js": strings.Repeat("x", 2<<20)})
	got := read(t, r.Git("log", "--patch"))
	equal(t, "records", outline(got), "5 Bundle; "+mixedOutline)
	equal(t, "warnings", got.Warnings, nil)
}

func TestACarriageReturnInsideAMessageLosesNothing(t *testing.T) {
	r := gittest.New(t)
	r.Commit("master", "Tidy (#4)\n\nOne\rTwo\n\nThree", gittest.Files{"fins": "1"})
	for _, options := range []string{"--patch", "--patch --stat", "--name-only"} {
		got := read(t, r.Git(append([]string{"log"}, strings.Fields(options)...)...))
		equal(t, options, got.Messages[0].Message, "Tidy (#4)\n\nOne\nTwo\n\nThree")
	}
}
