package index

import (
	"sort"
	"strconv"
	"strings"
	"time"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/search/query"
)

// filter finds the records that meet any value of a qualifier. The parser has checked the values.
func (e *evaluation) filter(f query.Filter) bitset {
	found := e.none()
	for _, value := range f.Values {
		if e.stopped() {
			break
		}
		if ids, listed := e.request.Listed[query.Term(f.Name, value)]; listed {
			found.or(e.setOf(ids))
		} else {
			found.or(e.meeting(f.Name, strings.ToLower(value)))
		}
	}
	return found
}

// Canonical gives a qualifier's value as records hold it, in lower case.
func Canonical(qualifier, value string) string {
	value = strings.ToLower(value)
	switch qualifier {
	case "sig", "stated-sig":
		if name, ok := change.CanonicalSIG(value); ok {
			return name
		}
	case "author", "assignee":
		return strings.TrimPrefix(value, "@")
	case "kind", "area", "priority":
		return strings.TrimPrefix(value, qualifier+"/")
	case "release":
		return strings.TrimPrefix(value, "v")
	case "path":
		return strings.Trim(strings.TrimPrefix(value, "./"), "/")
	}
	return value
}

// ColumnOf gives the column that holds the values of a qualifier that takes a name.
func ColumnOf(qualifier string) (Column, bool) {
	column, ok := namedColumns[qualifier]
	return column, ok
}

var namedColumns = map[string]Column{
	"repo": Repos, "author": Authors, "assignee": Assignees, "sig": SIGs, "stated-sig": StatedSIGs, "kind": Kinds,
	"area": Areas, "priority": Priorities, "label": Labels, "milestone": Milestones, "base": Branches,
	"release": Releases, "path": Folders,
}

var refColumns = map[string]Column{
	"pr": numbers, "fixes": fixes, "mentions": mentions, "batch": batches, "backport-of": backportOf, "revert-of": revertOf,
}

func (t *table) meeting(qualifier, typed string) bitset {
	value := Canonical(qualifier, typed)
	if query.AlwaysMet(qualifier, value) {
		return t.all.clone()
	}
	switch qualifier {
	case "is", "has":
		return t.columns[states].equal(value)
	case "no":
		return t.all.clone().without(t.columns[states].equal(value))
	case "merged":
		period, _ := query.ParsePeriod(value)
		return t.none().addRange(t.firstBefore(period.End), t.firstBefore(period.Start))
	case "label":
		return t.labelled(value)
	case "release":
		return t.released(value)
	case "path":
		start, star := strings.CutSuffix(value, "*")
		return t.columns[paths].where(func(path string) bool {
			rest, under := strings.CutPrefix(path, start)
			return under && (star || start == "" || rest == "" || rest[0] == '/')
		})
	}
	if column, takesRef := refColumns[qualifier]; takesRef {
		if ref, ok := query.ParseRef(value); ok {
			return t.referring(column, ref)
		}
		return t.columns[column].equal(value) // A batch's id.
	}
	if column, takesName := namedColumns[qualifier]; takesName {
		// A SIG that a label gave may be spelt as typed.
		return t.columns[column].where(func(have string) bool { return have == value || have == typed })
	}
	return t.none()
}

func (t *table) firstBefore(moment time.Time) doc {
	return doc(sort.Search(int(t.dated), func(d int) bool { return t.records[d].Merged < moment.Unix() }))
}

// labelled reads Kubernetes' labels from the fields that they stand for, so they work without GitHub's data too.
func (t *table) labelled(label string) bitset {
	found := t.columns[Labels].equal(label)
	switch group, name, _ := strings.Cut(label, "/"); group {
	case "sig", "kind", "area", "priority":
		found.or(t.meeting(group, name))
	case "release-note":
		found.or(t.meeting("has", "release-note"))
	case "release-note-action-required":
		found.or(t.meeting("is", "action-required"))
	}
	return found
}

func (t *table) released(version string) bitset {
	shipped := t.columns[Releases].where(func(tag string) bool {
		rest, ok := strings.CutPrefix(Canonical("release", tag), version)
		return ok && (rest == "" || rest[0] == '.')
	})
	// Only a prerelease is a first release without being a shipment.
	return shipped.or(t.columns[firstReleases].where(func(tag string) bool { return Canonical("release", tag) == version }))
}

// referring takes a reference with no repository to be into each record's own.
func (t *table) referring(column Column, ref change.Ref) bitset {
	own := strconv.Itoa(ref.Number)
	if ref.MergeRequest && (column == fixes || column == mentions) {
		own = "!" + own
	}
	found := t.columns[column].equal(own)
	if ref.Repo == "" {
		return found
	}
	return found.and(t.columns[Repos].equal(strings.ToLower(ref.Repo))).or(t.columns[column].equal(refText(ref)))
}
