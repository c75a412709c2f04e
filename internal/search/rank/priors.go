package rank

import (
	"github.com/mergedex/mergedex/internal/search/index"
	"github.com/mergedex/mergedex/internal/search/match"
)

// priors is what makes a record a likelier answer whatever its words.
type priors struct {
	fixes, chores, commits match.Set
	doubt                  float32 // How much they count.
	newest                 int64
}

const (
	secondsInYear = 365 * 24 * 60 * 60
	minPriorWords = 3 // Fewer are a name to look up, not a memory to search for.
)

func (r *ranking) findPriors() {
	if r.Exact.IsSuperSet(r.Found) || len(r.Concepts) < minPriorWords || r.NamesAChange() {
		return
	}
	p := &priors{
		fixes: r.With(index.Kinds, "bug"), chores: r.With(index.States, "bot"), commits: r.With(index.States, "commit"),
	}
	for _, kind := range []string{"dependency", "test", "documentation"} {
		p.chores.InPlaceUnion(r.With(index.Kinds, kind))
	}
	for d := range r.Found.EachSet() {
		p.newest = max(p.newest, r.Merged(d))
	}
	p.doubt = min(1, max(0, 1-r.Coverage)/fullDoubt)
	r.priors = p
}

func (r *ranking) weighRecords() {
	if r.priors != nil {
		for d := range r.Found.EachSet() {
			r.scores[d] *= r.prior(d)
		}
	}
}

// prior is the factor by which a record's score is scaled.
func (r *ranking) prior(d index.Doc) float32 {
	p := r.priors
	if p == nil || r.Exact.Test(d) {
		return 1
	}
	age := float32(p.newest-max(0, r.Merged(d))) / secondsInYear
	factor := 1 + recentPrior/(1+age/recentHalfLife)
	switch {
	case p.chores.Test(d):
		factor *= 1 - chorePrior
	case p.fixes.Test(d):
		factor *= 1 + fixPrior
	}
	if p.commits.Test(d) {
		factor *= 1 - commitPrior
	}

	return 1 + (factor-1)*p.doubt
}
