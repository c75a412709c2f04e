package web

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/mergedex/mergedex/internal/change"
)

const (
	laneHeight      = 44
	mostLanes       = 12
	laneLabelLength = 18 // What fits on a phone.
)

// lane is one branch in the picture of a pull request's journey.
type lane struct {
	Branch  string
	Via     string // How the change got there. Empty if it did not.
	Outcome string
	Tone    string
	line    string // "v1.9", to order lanes by.
}

// journeyOf has the pull request's own branch first, then the other lines, newest first.
func journeyOf(pull *change.Summary) []lane {
	// A merge and its copies all ship with no Via: a copy owns the version of the line that its branch is named for.
	direct := slices.DeleteFunc(slices.Clone(pull.ShippedIn), func(s change.Shipment) bool { return s.Via != 0 })
	var others []lane
	for _, copied := range pull.Copies {
		l := lane{Branch: copied.Branch, Via: "copied", line: lineIn(copied.Branch)}
		at := slices.IndexFunc(direct, func(s change.Shipment) bool { return l.line != "" && lineIn(s.Version) == l.line })
		if at >= 0 && copied.Branch != pull.Branch {
			l.arrive(direct[at])
			direct = slices.Delete(direct, at, at+1)
			others = append(others, l)
		}
	}
	own := lane{Branch: pull.Branch, Via: "merged", Outcome: cmp.Or(pull.FirstRelease, "no release recorded"), Tone: "plain"}
	switch {
	case len(direct) > 0:
		own.arrive(direct[len(direct)-1])
		direct = direct[:len(direct)-1]
	case pull.Reverted:
		own.Outcome, own.Tone = "reverted", "bad"
	case pull.FirstRelease == "" && !pull.Unreleased && len(pull.ShippedIn) == 0:
		own.Outcome = "release unknown"
	}
	for _, shipment := range direct {
		l := lane{Branch: strings.TrimPrefix(lineIn(shipment.Version), "v") + " line", Via: "copied", line: lineIn(shipment.Version)}
		l.arrive(shipment)
		others = append(others, l)
	}
	for _, backport := range pull.Backports {
		others = append(others, backportLane(pull, backport))
	}
	for _, line := range pull.MissingFrom {
		others = append(others, lane{Branch: line + " line", Outcome: "lacks this change", Tone: "warn", line: lineIn(line)})
	}
	slices.SortStableFunc(others, func(a, b lane) int { return semver.Compare(b.line, a.line) })
	return append([]lane{own}, others...)
}

func backportLane(pull *change.Summary, backport change.Backport) lane {
	l := lane{
		Branch: backport.Branch, Via: numbered(pull.Forge, backport.Number),
		Outcome: "backported", Tone: "plain", line: lineIn(backport.Branch),
	}
	for _, shipment := range pull.ShippedIn {
		if shipment.Via == backport.Number {
			l.arrive(shipment)
		}
	}
	return l
}

func (l *lane) arrive(shipment change.Shipment) {
	l.Outcome, l.Tone = shipment.Version, "good"
	if shipment.Reverted {
		l.Outcome, l.Tone = "reverted in "+shipment.Version, "bad"
	}
}

func (l *lane) name() string { return cmp.Or(l.Branch, "unknown branch") }

// lineIn finds "v1.9" in "release-1.9", "1-9-stable" or "v1.9.2". It is empty if there is none.
func lineIn(name string) string {
	numbers := strings.FieldsFunc(name, func(r rune) bool { return r < '0' || r > '9' })
	if len(numbers) < 2 {
		return ""
	}
	return "v" + numbers[0] + "." + numbers[1]
}

// describeJourney is the picture's text alternative.
func describeJourney(lanes []lane) string {
	sentences := make([]string, len(lanes))
	for i, l := range lanes {
		if l.Via == "" {
			sentences[i] = fmt.Sprintf("The %s %s.", l.name(), l.Outcome)
		} else {
			sentences[i] = fmt.Sprintf("%s (%s): %s.", l.name(), l.Via, l.Outcome)
		}
	}
	return strings.Join(sentences, " ")
}

func railY(index int) int { return index*laneHeight + 26 }

// fork is the curve from the first lane down to another.
func fork(index int) string {
	return fmt.Sprintf("M6 %dV%dq0 14 14 14", railY(index-1)-min(index-1, 1)*14, railY(index)-14)
}
