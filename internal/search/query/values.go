package query

import (
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/mergedex/mergedex/internal/change"
)

var (
	hashPattern    = regexp.MustCompile(`^[0-9a-fA-F]{7,64}$`)
	versionPattern = regexp.MustCompile(`^[vV]?[0-9]+(\.[0-9]+)*([-+.]?[0-9A-Za-z][0-9A-Za-z.+-]*)?$`)
	// linkPattern covers the paths of GitHub, GitLab, Gitea and this site.
	linkPattern = regexp.MustCompile(`^/([^/]+/[^/]+)/(?:-/)?(pulls?|merge_requests|issues|commits?)/([0-9a-fA-F]+)(?:[/.]|$)`)
)

// IsHash reports whether text could be a commit's hash, or enough of one.
func IsHash(text string) bool { return hashPattern.MatchString(text) }

func isVersion(text string) bool { return versionPattern.MatchString(text) }

// ParseRef reads N, #N, !N, OWNER/NAME#N or a link to an issue or a pull request. Repo may be empty.
func ParseRef(text string) (change.Ref, bool) {
	if number, ok := change.ParseNumber(text); ok {
		return change.Ref{Number: number}, true
	}
	if target, ok := parseLink(text); ok {
		return target.Ref, target.Number != 0
	}
	ref, ok := change.ParseRef(text)
	return ref, ok && (ref.Repo == "" || change.ValidRepoName(ref.Repo))
}

func isRef(text string) bool {
	_, ok := ParseRef(text)
	return ok
}

func isBatch(text string) bool {
	_, ok := change.ParseBatch(text)
	return ok || isRef(text)
}

// Target is the record that a word names. A word of seven or more digits is both a number and a hash.
type Target struct {
	change.Ref
	Commit string
	Issue  bool // The word is a link to an issue.
}

// Target reports what the query names, if its only text is a number, a hash or a link, perhaps after "PR".
func (a And) Target() (Target, bool) {
	var word Word
	for _, node := range a {
		if _, isFilter := node.(Filter); isFilter {
			continue
		}
		next, isWord := node.(Word)
		if !isWord || word != "" && !strings.EqualFold(string(word), "pr") {
			return Target{}, false
		}
		word = next
	}
	// What is copied from a sentence or an email brings its punctuation along.
	word = Word(strings.TrimRight(strings.TrimLeft(string(word), "<"), ">.,"))
	if target, ok := parseLink(string(word)); ok {
		return target, true
	}
	var target Target
	if ref, ok := ParseRef(string(word)); ok {
		target.Ref = ref
	}
	if IsHash(string(word)) {
		target.Commit = strings.ToLower(string(word))
	}
	return target, target != Target{}
}

func parseLink(text string) (Target, bool) {
	if strings.HasPrefix(text, "github.com/") {
		text = "https://" + text
	}
	if !strings.HasPrefix(text, "http") {
		return Target{}, false
	}
	link, err := url.Parse(text)
	if err != nil {
		return Target{}, false
	}
	match := linkPattern.FindStringSubmatch(link.Path)
	if match == nil || !change.ValidRepoName(match[1]) {
		return Target{}, false
	}
	repo, section, name := match[1], match[2], match[3]
	if strings.HasPrefix(section, "commit") {
		return Target{Ref: change.Ref{Repo: repo}, Commit: strings.ToLower(name)}, IsHash(name)
	}
	number, ok := change.ParseNumber(name)
	ref := change.Ref{Repo: repo, Number: number, MergeRequest: section == "merge_requests"}
	return Target{Ref: ref, Issue: section == "issues"}, ok
}

// ParseRange reads FROM..TO, or the FROM...TO of a compare page. An empty FROM is the start of history.
func ParseRange(text string) (from, to string, ok bool) {
	from, to, _ = strings.Cut(text, "..")
	to = strings.TrimPrefix(to, ".")
	return from, to, to != ""
}

func isRange(text string) bool {
	_, _, ok := ParseRange(text)
	return ok
}

// Period is the time from Start up to but not including End.
type Period struct{ Start, End time.Time }

// ParsePeriod reads a value of merged:.
func ParsePeriod(text string) (Period, bool) {
	always, _ := parseDate("*")
	if from, to, isRange := strings.Cut(text, ".."); isRange {
		first, firstOK := parseDate(from)
		last, lastOK := parseDate(to)
		return Period{first.Start, last.End}, firstOK && lastOK && first.Start.Before(last.End)
	}
	date := strings.TrimLeft(text, "<>=")
	period, ok := parseDate(date)
	ok = ok && date != "*"
	switch text[:len(text)-len(date)] {
	case "":
		return period, ok
	case ">":
		return Period{period.End, always.End}, ok
	case ">=":
		return Period{period.Start, always.End}, ok
	case "<":
		return Period{always.Start, period.Start}, ok
	case "<=":
		return Period{always.Start, period.End}, ok
	}
	return Period{}, false
}

func parseDate(text string) (Period, bool) {
	if text == "*" {
		return Period{End: time.Date(10000, 1, 1, 0, 0, 0, 0, time.UTC)}, true
	}
	if start, err := time.Parse("2006", text); err == nil {
		return Period{start, start.AddDate(1, 0, 0)}, true
	}
	if start, err := time.Parse("2006-01", text); err == nil {
		return Period{start, start.AddDate(0, 1, 0)}, true
	}
	if start, err := time.Parse(time.DateOnly, text); err == nil {
		return Period{start, start.AddDate(0, 0, 1)}, true
	}
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05"} {
		if start, err := time.Parse(layout, strings.ToUpper(text)); err == nil {
			return Period{start, start.Add(time.Second)}, true
		}
	}
	return Period{}, false
}

func isPeriod(text string) bool {
	_, ok := ParsePeriod(text)
	return ok
}
