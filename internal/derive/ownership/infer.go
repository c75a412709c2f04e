package ownership

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/mergedex/mergedex/internal/change"
)

// The score, from 0 to 1, that a SIG needs. They were set by cross-validation: see BenchmarkAccuracy.
const (
	onlyThreshold     = 0.27 // The best, when the pull request would otherwise have none.
	bestThreshold     = 0.25 // The best, beside those from OWNERS files.
	runnerUpThreshold = 0.30
)

const (
	// citable is the strength from which a clue is named in the evidence.
	citable = 0.25
	// nameVotes is how many pull requests a SIG's own name counts for, as a word or a folder.
	nameVotes = 3
	// minPulls keeps a name that was used once, and may be a slip, from spreading.
	minPulls = 2
	maxNames = 100
)

// model infers SIGs. It only counts, so one more pull request moves only the scores that share a clue with it.
type model struct {
	names []string // Sorted.
	// stated is taught by people alone. owned is also taught by OWNERS files, so it knows far more clues,
	// but only repeats those files where they apply.
	stated, owned *lesson

	fromStated, fromOwned []opinion // Scratch space.
}

func learn(changes []*subject, paths *layout) *model {
	m := &model{names: commonNames(changes)}
	m.stated, m.owned = newLesson(len(m.names)), newLesson(len(m.names))
	m.fromStated, m.fromOwned = make([]opinion, len(m.names)), make([]opinion, len(m.names))
	for _, c := range changes {
		switch {
		case !c.original: // It would count its original twice.
		case len(c.stated) > 0:
			sigs := m.indexes(c.stated...)
			m.stated.teach(c, sigs)
			m.owned.teach(c, sigs)
		case len(c.SIGs) == 1:
			m.owned.teach(c, m.indexes(c.SIGs[0].Name))
		}
	}
	for _, l := range []*lesson{m.stated, m.owned} {
		for sig, name := range m.names {
			l.titleWords.add(name, []int{sig}, nameVotes)
			l.pathWords.add(name, []int{sig}, nameVotes)
		}
		for name, f := range paths.folders {
			if sigs := m.indexes(path.Base(name)); len(sigs) > 0 {
				l.folders.add(f, sigs, nameVotes)
			}
		}
	}
	return m
}

func commonNames(changes []*subject) []string {
	pulls := map[string]int{}
	for _, c := range changes {
		for _, sig := range c.SIGs {
			pulls[sig.Name]++
		}
	}
	maps.DeleteFunc(pulls, func(_ string, count int) bool { return count < minPulls })
	names := slices.SortedFunc(maps.Keys(pulls), func(a, b string) int { return cmp.Or(pulls[b]-pulls[a], cmp.Compare(a, b)) })
	names = names[:min(len(names), maxNames)]
	slices.Sort(names)
	return names
}

func (m *model) indexes(names ...string) []int {
	var sigs []int
	for _, name := range names {
		if sig, known := slices.BinarySearch(m.names, name); known {
			sigs = append(sigs, sig)
		}
	}
	return sigs
}

// infer adds the best SIG and the runner-up, if they score well enough.
func (m *model) infer(c *subject) {
	if len(m.names) == 0 {
		return
	}
	m.namePlatform(c)
	threshold, opinions := bestThreshold, m.fromStated
	m.stated.consult(c, opinions)
	if len(c.SIGs) == 0 {
		threshold = onlyThreshold
		m.owned.consult(c, m.fromOwned)
		for sig := range opinions {
			opinions[sig].blend(&m.fromOwned[sig])
		}
	}
	for _, needed := range []float64{threshold, runnerUpThreshold} {
		best, bestScore := 0, 0.0
		for sig := range opinions {
			if score := opinions[sig].score(); score > bestScore {
				best, bestScore = sig, score
			}
		}
		if bestScore < needed || len(c.SIGs) >= maxSIGs {
			return
		}
		if name := m.names[best]; !c.has(name) {
			c.add(name, change.Inferred, opinions[best].evidence())
		}
		opinions[best] = opinion{}
	}
}

func (o *opinion) score() float64 {
	return 0.30*o[byFolder].strength + 0.30*o[byTitle].strength + 0.18*o[byPathWord].strength + 0.22*o[byAuthor].strength
}

// blend averages two opinions.
func (o *opinion) blend(other *opinion) {
	for sort := range clueSorts {
		if other[sort].strength > o[sort].strength {
			o[sort].clue = other[sort].clue
		}
		o[sort].strength = (o[sort].strength + other[sort].strength) / 2
	}
}

// evidence names clues and no figures, which would change, and so rewrite the record, with every merge.
func (o *opinion) evidence() string {
	cited := func(sort int) bool { return o[sort].strength >= citable && o[sort].clue != "" }
	var clues []string
	if cited(byFolder) {
		clues = append(clues, "in "+o[byFolder].clue)
	} else if cited(byPathWord) {
		clues = append(clues, fmt.Sprintf("with %q in a path", o[byPathWord].clue))
	}
	if cited(byTitle) {
		clues = append(clues, fmt.Sprintf("with %q in the title", o[byTitle].clue))
	}
	if cited(byAuthor) {
		clues = append(clues, "by "+o[byAuthor].clue)
	}
	if len(clues) == 0 {
		return "like other changes to the same folders"
	}
	return "like other changes " + strings.Join(clues, ", or ")
}
