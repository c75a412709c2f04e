package web

import (
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/mergedex/mergedex/internal/change"
)

// Quantity gives "1 batch" or "1,200 batches".
func Quantity(count int, singular, plural string) string {
	if count == 1 {
		return "1 " + singular
	}
	return grouped(count) + " " + plural
}

// PullCount gives "1,200 pull requests".
func PullCount(count int) string { return Quantity(count, "pull request", "pull requests") }

// TitleOf is a pull request's title, or says that it has none on record.
func TitleOf(pull *change.Summary) string {
	if strings.TrimSpace(pull.Title) == "" {
		return "Title not recorded"
	}
	return pull.Title
}

// NumberOf gives "#12", or "!12" on GitLab.
func NumberOf(pull *change.Summary) string {
	if pull.Number == 0 {
		return "(number unknown)"
	}
	return numbered(pull.Forge, pull.Number)
}

// Shorten puts text on one line of at most limit characters.
func Shorten(text string, limit int) string {
	text = strings.Join(strings.Fields(text), " ")
	if utf8.RuneCountInString(text) <= limit {
		return text
	}
	return string([]rune(text)[:limit-1]) + "…"
}

// ShortRef abbreviates a ref that is a full hash.
func ShortRef(ref string) string {
	if len(ref) >= 40 && strings.Trim(ref, "0123456789abcdef") == "" {
		return ref[:10]
	}
	return ref
}

func numbered(forge change.Forge, number int) string { return forge.PullSign() + strconv.Itoa(number) }

func numberList(forge change.Forge, numbers []int) string {
	labels := make([]string, len(numbers))
	for i, number := range numbers {
		labels[i] = numbered(forge, number)
	}
	return strings.Join(labels, ", ")
}

// refLabel leaves out the repository that the page is about.
func (f *Frame) refLabel(ref change.Ref) string {
	if !f.foreign(ref.Repo) {
		ref.Repo = ""
	}
	return ref.String()
}

func (f *Frame) pullLabel(pull *change.Summary) string {
	switch {
	case pull.Number != 0:
		return f.refLabel(pull.Ref())
	case f.foreign(pull.Repo):
		return pull.Repo + " " + NumberOf(pull)
	}
	return NumberOf(pull)
}

func grouped(count int) string {
	digits := strconv.Itoa(count)
	for at := len(digits) - 3; at > 0; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

func day(t time.Time) string { return t.UTC().Format("2 Jan 2006") }

func minute(t time.Time) string { return t.UTC().Format("2 Jan 2006, 15:04 UTC") }

// span words a duration in its largest whole unit.
func span(d time.Duration) string {
	const day = 24 * time.Hour
	switch {
	case d < time.Minute:
		return Quantity(int(d/time.Second), "second", "seconds")
	case d < time.Hour:
		return Quantity(int(d/time.Minute), "minute", "minutes")
	case d < 2*day:
		return Quantity(int(d/time.Hour), "hour", "hours")
	}
	return Quantity(int(d/day), "day", "days")
}

func ago(t time.Time) string {
	if age := time.Since(t); age >= time.Minute {
		return span(age) + " ago"
	}
	return "just now"
}

// head gives the first limit items, and how many it left out.
func head[T any](items []T, limit int) (shown []T, hidden int) {
	if len(items) <= limit {
		return items, 0
	}
	return items[:limit], len(items) - limit
}
