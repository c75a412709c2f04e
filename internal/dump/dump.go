// Package dump reads pull requests from the saved output of git log.
package dump

import (
	"fmt"
	"io"
	"strings"

	"github.com/mergedex/mergedex/internal/history"
	"github.com/mergedex/mergedex/internal/message"
)

// Dump is what one file holds.
type Dump struct {
	Messages     []history.DumpMessage // Pull requests only, in file order.
	Unattributed int                   // Commits and stretches of text that belong to no pull request.
	Warnings     []string
}

const howToMake = "make a dump with `git log > FILE`, or give the repository itself"

// Read reads a dump in any supported format and encoding. The name is for messages only.
// On an error it gives nothing, so that no part of a bad file is stored.
func Read(name string, r io.Reader) (Dump, error) {
	text, err := decode(name, r)
	if err != nil {
		return Dump{}, err
	}
	if strings.TrimSpace(text) == "" {
		return Dump{}, history.Problemf(history.Invalid, "%s is empty; %s", name, howToMake)
	}
	found := collector{name: name}
	kind := detectFormat(text)
	switch kind {
	case logFormat:
		readLog(text, &found)
	case bodiesFormat:
		readBodies(text, &found)
	case messagesFormat:
		readMessages(text, &found)
	}
	found.dropDoubtfulSquashes()
	switch {
	case len(found.Messages) > 0:
		return found.Dump, nil
	case kind == logFormat:
		return Dump{}, history.Problemf(history.Invalid,
			"%s is a git log, but no commit in it names a pull request (%d read); "+
				"make it again from the branch that pull requests are merged into, without --no-merges", name, found.Unattributed)
	default:
		return Dump{}, history.Problemf(history.Invalid,
			"%s has no merge message in a format that mergedex reads: plain `git log` (not --oneline or --graph), "+
				"--format=%%B, or --format=%%b with submit-queue banners; %s", name, howToMake)
	}
}

type format int

const (
	messagesFormat format = iota // --format=%B
	bodiesFormat                 // --format=%b
	logFormat                    // The default, and its longer forms.
)

// detectFormat weighs the whole text, since a message can quote any format.
func detectFormat(text string) format {
	subjects, banners := 0, 0
	afterSubject := false
	for line := range lines(text) {
		_, isBanner := bannerAt(line)
		switch {
		case line.text == "":
			continue
		case subjects+banners == 0 && startsCommit(line):
			return logFormat
		case isBanner && !afterSubject:
			banners++
		}
		if afterSubject = subjectAt(line) == mergeSubject; afterSubject {
			subjects++
		}
	}
	if banners > subjects {
		return bodiesFormat
	}
	return messagesFormat
}

// collector gathers the messages that a format's reader finds.
type collector struct {
	Dump
	name    string
	numbers []numbering // One for each message.
}

type numbering struct {
	number int
	squash bool
}

func (c *collector) warnf(line int, format string, args ...any) {
	c.Warnings = append(c.Warnings, fmt.Sprintf("%s, line %d: ", c.name, line)+fmt.Sprintf(format, args...))
}

// clean makes a message fit to store. The line is where it starts.
func (c *collector) clean(line int, text string) string {
	text, cut := history.CutMessage(history.CleanText(strings.Trim(text, "\n")))
	if cut {
		c.warnf(line, "the message is longer than 1 MiB, so its description was cut")
	}
	return text
}

// addCommit keeps a commit if it merges a pull request, and reports whether it does.
func (c *collector) addCommit(line int, commit history.Commit) bool {
	statements := message.Parse("", commit.Message)
	if len(statements) == 0 {
		c.Unattributed++
		return false
	}
	commit.Message = c.clean(line, commit.Message)
	c.Messages = append(c.Messages, history.DumpMessage{Commit: commit})
	c.numbers = append(c.numbers, numbering{statements[0].Number, statements[0].Squash})
	return true
}

// dropDoubtfulSquashes stands in for the first-parent rule, as a dump has no graph. "Title (#N)" is
// taken for a fork's if a real merge has that number, or the merge above it has a far higher one.
func (c *collector) dropDoubtfulSquashes() {
	const matureProject, farBelow = 1000, 4
	merged := map[int]bool{}
	for _, f := range c.numbers {
		merged[f.number] = merged[f.number] || !f.squash
	}
	kept, lastMerge := c.Messages[:0], 0
	for i, f := range c.numbers {
		if !f.squash {
			lastMerge = f.number
		} else if merged[f.number] || lastMerge >= matureProject && f.number < lastMerge/farBelow {
			c.Unattributed++
			continue
		} else if lastMerge != 0 {
			lastMerge = f.number
		}
		kept = append(kept, c.Messages[i])
	}
	c.Messages = kept
}
