package ownership

import (
	"fmt"
	"strings"

	"github.com/mergedex/mergedex/internal/change"
)

// The score, from 0 to 1, that a SIG needs. They were set by describe's BenchmarkAccuracy.
const (
	onlyThreshold     = 0.27 // The best, when the change would otherwise have none.
	bestThreshold     = 0.25 // The best, beside those from OWNERS files.
	runnerUpThreshold = 0.30
)

// citable is the strength from which a clue is named in the evidence.
const citable = 0.25

// infer adds the SIG whose changes are most like this one, and the runner-up, if they score well enough.
// The changes that OWNERS files placed are consulted only for one that those files did not place.
func (a *Assigner) infer(c *candidate) {
	found := c.clues()
	a.model.namePlatform(c, found)
	threshold, bySIG := bestThreshold, a.stated.score(found)
	if len(c.sigs) == 0 {
		threshold = onlyThreshold
		placed := a.placed.score(found)
		for sig := range bySIG {
			bySIG[sig].blend(&placed[sig])
		}
	}
	for _, needed := range []float64{threshold, runnerUpThreshold} {
		best, bestScore := 0, 0.0
		for sig := range bySIG {
			if score := bySIG[sig].score(); score > bestScore {
				best, bestScore = sig, score
			}
		}
		if bestScore < needed || len(c.sigs) >= maxSIGs {
			return
		}
		c.add(a.model.Names[best], change.Inferred, bySIG[best].evidence())
		bySIG[best] = likeness{}
	}
}

func (l *likeness) score() float64 {
	return 0.30*l[byFolder].strength + 0.30*l[byTitle].strength +
		0.18*l[byPathWord].strength + 0.22*l[byAuthor].strength
}

// blend averages two likenesses.
func (l *likeness) blend(other *likeness) {
	for clueType := range clueTypes {
		if other[clueType].strength > l[clueType].strength {
			l[clueType].clue = other[clueType].clue
		}
		l[clueType].strength = (l[clueType].strength + other[clueType].strength) / 2
	}
}

// evidence names clues and no figures, as those would rewrite the record whenever the model is learnt again.
func (l *likeness) evidence() string {
	cited := func(clueType int) bool { return l[clueType].strength >= citable && l[clueType].clue != "" }
	var clues []string
	if cited(byFolder) {
		clues = append(clues, "in "+l[byFolder].clue)
	} else if cited(byPathWord) {
		clues = append(clues, fmt.Sprintf("with %q in a path", l[byPathWord].clue))
	}
	if cited(byTitle) {
		clues = append(clues, fmt.Sprintf("with %q in the title", l[byTitle].clue))
	}
	if cited(byAuthor) {
		clues = append(clues, "by "+l[byAuthor].clue)
	}
	if len(clues) == 0 {
		return "like other changes to the same folders"
	}
	return "like other changes " + strings.Join(clues, ", or ")
}
