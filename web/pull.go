package web

import (
	"path"
	"strings"

	"github.com/mergedex/mergedex/internal/change"
)

// What one pull request's page shows of each list. The rest is a link away.
const (
	pullPaths     = 40
	pullCommits   = 15
	pullReferrers = 10
	pullRefs      = 30
	pullBatches   = 5

	commitBodyLength = 4000

	// A description past either of these is folded.
	foldBytes = 3000
	foldLines = 45
)

// PullPage is one pull request.
type PullPage struct {
	Pull        *change.Record
	Description string           // Markdown, without banner and template.
	Related     []change.Summary // The records of its batch neighbours, originals, backports and reverts.
	Referrers   []change.Summary
}

// RelatedNumbers lists the pull requests whose records a pull request's page needs.
func RelatedNumbers(pull *change.Summary) []int {
	var numbers []int
	batches, _ := head(pull.Batches(), pullBatches)
	for _, batch := range batches {
		numbers = append(numbers, batch...)
	}
	for _, list := range [][]int{pull.CherryPickOf, backportNumbers(pull), pull.Reverts, pull.RevertedBy, pull.RestoredBy} {
		shown, _ := head(list, pullRefs)
		numbers = append(numbers, shown...)
	}
	return numbers
}

func backportNumbers(pull *change.Summary) []int {
	numbers := make([]int, len(pull.Backports))
	for i, backport := range pull.Backports {
		numbers[i] = backport.Number
	}
	return numbers
}

// related gives the rows of those of the numbers that have a record.
func (p PullPage) related(numbers []int) []Row {
	var rows []Row
	for _, number := range numbers {
		if pull := findPull(p.Related, number); pull != nil {
			rows = append(rows, Row{Pull: pull})
		}
	}
	return rows
}

func (p PullPage) folded() bool {
	return len(p.Description) > foldBytes || strings.Count(p.Description, "\n") > foldLines
}

// restoredOn gives the date of the first restoring merge, with a leading " on ", if it is known.
func (p PullPage) restoredOn() string {
	for _, row := range p.related(p.Pull.RestoredBy) {
		if !row.Pull.MergedAt.IsZero() {
			return " on " + day(row.Pull.MergedAt)
		}
	}
	return ""
}

func badgeMarkdown(baseURL string, pull *change.Summary) string {
	return "[![Where it shipped](" + baseURL + pull.Path() + "/badge.svg)](" + baseURL + pull.Path() + ")"
}

// allOf links to the whole of a list that the page has cut.
func allOf(hidden, total int, href string) Link {
	if hidden == 0 {
		return Link{}
	}
	return Link{Label: "See all " + grouped(total), Href: href}
}

func folderOf(file string) string { return strings.TrimSuffix(file, path.Base(file)) }

func cutBody(body string) string {
	if len(body) <= commitBodyLength {
		return body
	}
	return strings.ToValidUTF8(body[:commitBodyLength], "") + "…"
}
