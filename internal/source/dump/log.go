package dump

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/mergedex/mergedex/internal/change"
)

const messageIndent = "    "

var (
	commitLine = regexp.MustCompile(`^commit ([0-9a-f]{7,64})(?:\s|$)`)
	colourCode = regexp.MustCompile("\x1b\\[[0-9;]*m")
)

// commitHash reads "commit HASH", whatever decorates it. With -z, a NUL comes first.
func commitHash(text string) (string, bool) {
	text = strings.TrimPrefix(text, "\x00")
	if strings.HasPrefix(text, "\x1b[") {
		text = colourCode.ReplaceAllString(text, "")
	}
	if !strings.HasPrefix(text, "commit ") {
		return "", false
	}
	match := commitLine.FindStringSubmatch(text)
	if match == nil {
		return "", false
	}
	return match[1], true
}

func startsCommit(l line) bool {
	if _, ok := commitHash(l.text); !ok {
		return false
	}
	key, _, _ := strings.Cut(l.next, " ")
	return key == "tree" || strings.HasSuffix(key, ":") || strings.Contains(l.next, "ignature")
}

// logEntry is one commit of a log while it is being read.
type logEntry struct {
	change.Commit
	line       int
	date       string
	body       strings.Builder
	pastHeader bool
	ended      bool // Notes, statistics or a patch have begun.
}

func readLog(text string, found *collector) {
	var entry *logEntry
	warned := false
	finish := func() {
		if entry == nil {
			return
		}
		entry.Message, entry.Time = entry.body.String(), parseDate(entry.date)
		if found.addCommit(entry.line, entry.Commit) && entry.Time.IsZero() && entry.date != "" && !warned {
			found.warnf(entry.line,
				"dates such as %.40q are left unknown; make the dump again with --date=iso", entry.date)
			warned = true
		}
	}
	for l := range lines(text) {
		if startsCommit(l) {
			finish()
			entry = &logEntry{line: l.number}
			// A record's commit is a full hash or unknown.
			if hash, _ := commitHash(l.text); len(hash) == 40 || len(hash) == 64 {
				entry.SHA = hash
			}
		} else if entry != nil {
			entry.read(l.text)
		}
	}
	finish()
}

func (e *logEntry) read(text string) {
	unindented, indented := strings.CutPrefix(text, messageIndent)
	switch {
	case e.ended:
	case !e.pastHeader && !indented:
		e.readHeader(text)
	case indented || text == "":
		e.pastHeader = true
		e.body.WriteString(unindented + "\n")
	case text != "---" && !strings.HasSuffix(e.body.String(), "\n\n"):
		// git sets what follows a message apart, so this is the rest of a line that held a carriage return.
		e.body.WriteString(text + "\n")
	default:
		e.ended = true
	}
}

func (e *logEntry) readHeader(text string) {
	key, value, _ := strings.Cut(change.CleanText(text), " ")
	value = strings.TrimSpace(value)
	name, afterName, _ := strings.Cut(value, "<")
	switch key {
	case "Merge:", "parent":
		e.Parents = append(e.Parents, strings.Fields(value)...)
	case "Author:", "author":
		e.AuthorName = strings.TrimSpace(name)
	case "Date:", "AuthorDate:", "CommitDate:": // The committer's comes last, and wins.
		e.date = value
	case "Notes:", "Notes", "diff": // After an empty message.
		e.ended = true
	case "committer":
		_, e.date, _ = strings.Cut(afterName, "> ")
	}
}

// dateLayouts are git's --date formats: default, local, iso, iso-strict, rfc and short. With no zone, UTC is assumed.
var dateLayouts = [...]string{
	"Mon Jan 2 15:04:05 2006 -0700", "Mon Jan 2 15:04:05 2006", "2006-01-02 15:04:05 -0700", time.DateTime,
	time.RFC3339, "Mon, 2 Jan 2006 15:04:05 -0700", time.DateOnly,
}

// parseDate gives the zero time for a date that it cannot read, such as "3 weeks ago".
func parseDate(text string) time.Time {
	for _, layout := range dateLayouts {
		if date, err := time.Parse(layout, text); err == nil {
			return date.UTC()
		}
	}
	// The raw and unix formats count seconds.
	const year2001, year2286 = 1e9, 1e10
	digits, _, _ := strings.Cut(text, " ")
	if seconds, err := strconv.ParseInt(digits, 10, 64); err == nil && seconds >= year2001 && seconds < year2286 {
		return time.Unix(seconds, 0).UTC()
	}
	return time.Time{}
}
