package web

import (
	"cmp"
	"slices"

	"github.com/mergedex/mergedex/internal/change"
)

const mostLanes = 16

// lane is one branch in the picture of a change's journey.
type lane struct {
	branch  string
	via     Link // How the change got there. Empty if it did not.
	outcome phrase
	tone    tone
	line    string // "1.9", to order lanes by.
}

// journeyOf has the change's own branch first, then the other lines, newest first.
//
// Each shipment goes to the lane of whatever carried it: a backport, a copy on that line's branch, or else the merge
// itself. linked has the backports' own records, which tell of one that was reverted before it shipped.
func journeyOf(record *change.Summary, lines []change.Line, linked []change.Summary) []lane {
	direct := slices.DeleteFunc(slices.Clone(record.ShippedIn), func(s change.Shipment) bool {
		return !s.Carrier.IsZero()
	})
	var others []lane
	for _, copied := range record.Copies {
		if copied.Branch == record.Branch {
			continue
		}
		l := waitingLane(copied.Branch, Link{Label: "copied"}, lines)
		at := slices.IndexFunc(direct, func(s change.Shipment) bool { return change.LineOf(s.Version) == l.line })
		if at >= 0 {
			l.outcome, l.tone = arrival(direct[at])
			direct = slices.Delete(direct, at, at+1)
			others = append(others, l)
		}
	}
	own := ownLane(record)
	if last := len(direct) - 1; last >= 0 {
		own.outcome, own.tone = arrival(direct[last])
		direct = direct[:last]
	}
	for _, shipment := range direct {
		line := change.LineOf(shipment.Version)
		l := lane{branch: line + " line", line: line}
		l.outcome, l.tone = arrival(shipment)
		others = append(others, l)
	}
	for _, backport := range record.Linked(change.BackportedBy) {
		others = append(others, backportLanes(record, backport, lines, findNamed(linked, backport.Name))...)
	}
	for _, line := range record.MissingFrom {
		others = append(others, lane{
			branch: line + " line", outcome: words("no backport found"), tone: "absent",
			line: line,
		})
	}
	slices.SortStableFunc(others, func(a, b lane) int { return change.CompareVersions(b.line, a.line) })
	return append([]lane{own}, others...)
}

// ownLane is how the change stands on its own branch while no stable version has it.
func ownLane(record *change.Summary) lane {
	own := lane{branch: cmp.Or(record.Branch, "unknown branch"), via: Link{Label: "merged"}, tone: neutral}
	switch {
	case record.Reverted:
		own.outcome, own.tone = words("reverted"), bad
	case record.FirstRelease != "" && !carriedInto(record, record.FirstRelease):
		own.outcome = phrase{}.then("", record.FirstRelease)
	case record.Unreleased || len(record.ShippedIn) > 0 || record.FirstRelease != "":
		own.outcome = words("no release recorded")
	default:
		own.outcome = words("release unknown")
	}
	return own
}

func carriedInto(record *change.Summary, version string) bool {
	return slices.ContainsFunc(record.ShippedIn, func(s change.Shipment) bool {
		return s.Version == version && !s.Carrier.IsZero()
	})
}

func waitingLane(branch string, via Link, lines []change.Line) lane {
	l := lane{branch: cmp.Or(branch, "unknown branch"), via: via, line: change.LineOfBranch(branch)}
	if at := slices.IndexFunc(lines, func(line change.Line) bool { return line.Branch == branch }); at >= 0 {
		l.line = lines[at].Name
	}
	l.outcome, l.tone = words("merged"), neutral
	return l
}

// backportLanes has more than one lane when the backport's branch was merged into another line.
func backportLanes(record *change.Summary, backport change.Link, lines []change.Line, own *change.Summary) []lane {
	via := Link{Label: backport.Label(record.Forge), Href: backport.Path(record.Repo)}
	waiting := waitingLane(backport.Branch, via, lines)
	var lanes []lane
	for _, shipment := range record.ShippedIn {
		if !sameChange(shipment.Carrier, backport.Name) {
			continue
		}
		l := waiting
		line := change.LineOf(shipment.Version)
		if len(lanes) > 0 {
			l.branch, l.line = line+" line", line
		}
		l.outcome, l.tone = arrival(shipment)
		lanes = append(lanes, l)
	}
	switch {
	case len(lanes) > 0:
		return lanes
	case own != nil && len(own.ShippedIn) > 0 && (own.Reverted || own.ShippedIn[0].Reverted):
		waiting.outcome, waiting.tone = arrival(own.ShippedIn[0])
	case own != nil && own.Reverted:
		waiting.outcome, waiting.tone = words("reverted"), bad
	case backport.Partial:
		waiting.outcome, waiting.tone = words("partly merged"), warn
	}
	return []lane{waiting}
}
