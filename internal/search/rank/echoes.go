package rank

import (
	"github.com/mergedex/mergedex/internal/search/index"
	"github.com/mergedex/mergedex/internal/search/match"
)

// scoreEchoes rewards the changes to the line behind a pasted message: most of all the one that wrote it,
// and a small change more than a sweeping one.
func (r *ranking) scoreEchoes() {
	first := r.firstToWrite()
	for i := range r.Echoes {
		echo := &r.Echoes[i]
		length := min(1, float32(echo.Words)/fullEchoWords)
		size := float32(r.Lengths(echo.Doc)[index.Added]) / r.MeanLength(index.Added)
		bonus := echoBonus * echo.Worth * length * length
		if echo == first {
			bonus *= firstEcho
		}
		r.scores[echo.Doc] += bonus / (1 + echoDilution*min(size, maxEchoDilution))
	}
}

// maxEchoDilution is the length of diff, in means, past which an echo loses no more.
const maxEchoDilution = 5

// firstToWrite is the oldest of the changes that added the best line, or nil.
func (r *ranking) firstToWrite() (first *match.Echo) {
	for i := range r.Echoes {
		echo := &r.Echoes[i]
		if !echo.New || !r.Found.Test(echo.Doc) {
			continue
		}
		if first == nil || echo.Worth > first.Worth ||
			echo.Worth == first.Worth && r.Record(echo.Doc).Compare(&r.Record(first.Doc).Key) > 0 {
			first = echo
		}
	}
	return first
}
