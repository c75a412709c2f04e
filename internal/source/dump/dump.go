// Package dump reads pull requests from the saved output of git log.
package dump

import (
	"io"
	"strings"

	"github.com/mergedex/mergedex/internal/change"
)

// Dump is what one file holds.
type Dump struct {
	Messages     []change.DumpMessage // Pull requests only, in file order.
	Unattributed int                  // Commits and stretches of text that belong to no pull request.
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
		return Dump{}, change.Problemf(change.Invalid, "%s is empty; %s", name, howToMake)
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
	case terminatedFormat:
		readTerminated(text, &found)
	case summaryFormat:
	}
	found.dropDoubtfulSquashes()
	switch {
	case len(found.Messages) > 0:
		return found.Dump, nil
	case kind == logFormat:
		return Dump{}, change.Problemf(change.Invalid,
			"%s is a git log, but no commit in it names a pull request (%d read); "+
				"make it again from the branch that pull requests are merged into, "+
				"without --no-merges", name, found.Unattributed)
	case strings.Contains(text, "\x00"):
		return Dump{}, change.Problemf(change.Invalid,
			"%s is binary, or a `git log -z` with no merge message; unpack it if it is an archive (only gzip is read "+
				"directly), save it as UTF-8 if it is UTF-16 with no byte-order mark, or %s", name, howToMake)
	default:
		return Dump{}, change.Problemf(change.Invalid,
			"%s has no merge message in a format that mergedex reads: plain `git log` (not --oneline or --graph), "+
				"--format=%%B, or --format=%%b with submit-queue banners; %s", name, howToMake)
	}
}
