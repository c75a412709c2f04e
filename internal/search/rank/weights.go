package rank

import "github.com/mergedex/mergedex/internal/search/index"

// The weights of ranking. docs/ranking.md says how to measure a change to one.

// fieldTuning is BM25F's view of each field. Added stands for the whole diff.
var fieldTuning = [index.Added + 1]struct {
	weight    float32
	dilution  float32 // BM25's b: how much the field's length weakens a word in it.
	closeness float32 // How much it means that words are close together in it.
}{
	index.Title:   {4, 0.6, 1},
	index.Note:    {1.5, 0.5, 0.7},
	index.Body:    {1, 0.75, 0.6},
	index.Commits: {1, 0.8, 0.6},
	index.Names:   {1.5, 0.5, 0.6},
	index.Paths:   {0.3, 0.7, 0.3},
	index.Added:   {0.2, 0.9, 0},
}

const (
	saturation    = 1.5 // BM25's k1.
	removedWeight = 0.5 // Of a removed line, beside an added one.
)

// The best records get a second look, which adds these shares of their words' weights.
const (
	secondLook     = 40
	closenessBonus = 0.3
	sameFormBonus  = 0.3
	titleBonus     = 0.1 // For a title that is all query.
	backportWeight = 0.9
)

// A line of code that echoes the query adds a share of the weights of the words that it repeats.
const (
	echoBonus     = 1.0
	fullEchoWords = 6   // With fewer it counts for less.
	oldEchoWeight = 0.5 // For a line that was only moved or removed.
	firstEcho     = 1.2 // For the oldest change that added the best line.
)
