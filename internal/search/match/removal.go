package match

import (
	"slices"
	"strings"

	"github.com/mergedex/mergedex/internal/search/index"
)

// Removal is the change, in each repository, that took away a name which the query says is gone.
type Removal struct {
	Changes Set
	Worth   float32 // The name's weight.
}

// absences are the words with which people and programs say that a flag, a field or a function is gone.
var absences = strings.Fields(`removed dropped deleted gone unknown unrecognized unrecognised undefined`)

const (
	absenceReach    = 4   // Words from the name to the one that says so.
	maxRemovalReads = 200 // Diffs that are read for one name.
)

// findRemovals answers such as `unknown flag --drain-timeout` and `maxSurge removed`. For the second, which says
// nothing else, the removal is an exact match.
func (e *evaluation) findRemovals() {
	at := slices.IndexFunc(e.words, func(c *Concept) bool {
		return len(c.words) == 1 && slices.Contains(absences, c.words[0].Word)
	})
	if at < 0 || e.Fields&index.InCode == 0 || !e.HasCode() {
		return
	}
	for _, c := range e.words[max(0, at-absenceReach):min(len(e.words), at+absenceReach+1)] {
		if !c.isName() && !c.quoted {
			continue
		}
		removers := e.lastToRemove(c.words)
		if last := len(c.words) - 1; removers.None() && last > 0 && c.words[last].parts != nil {
			removers = e.lastToRemove(c.words[last:]) // The code has maxSurge where a message says spec.maxSurge.
		}
		removers.InPlaceIntersection(e.required)
		e.Removals = append(e.Removals, Removal{removers, c.Weight()})
		if len(e.words) == 2 {
			e.Exact.InPlaceUnion(removers)
		}
	}
}

// lastToRemove finds, in each repository, the change before which the code had a name in most places, so that
// a changelog's mention or a late tidying does not count. Backports are passed over: older lines keep the name.
func (e *evaluation) lastToRemove(words []word) Set {
	name := namePattern(words)
	having := e.candidates(name, (*index.Postings).InCode)
	newestFirst := slices.Collect(having.Difference(e.Backports(having)).EachSet())
	slices.SortFunc(newestFirst, func(a, b index.Doc) int { return e.Record(a).Compare(&e.Record(b).Key) })
	seeker := NewSeeker(name)
	lost, mostLost, removers := map[string]int{}, map[string]int{}, map[string]index.Doc{}
	for _, d := range newestFirst[:min(len(newestFirst), maxRemovalReads)] {
		record := e.Record(d)
		added, removed := e.countInCode(seeker, record)
		lost[record.Repo] += removed - added
		if lost[record.Repo] > mostLost[record.Repo] {
			mostLost[record.Repo], removers[record.Repo] = lost[record.Repo], d
		}
	}
	found := e.None()
	for _, d := range removers {
		found.Set(d)
	}
	return found
}
