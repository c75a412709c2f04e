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
	index.Paths:   {0.3, 0.9, 0.3},
	index.Added:   {0.12, 0.9, 0},
}

const saturation = 1.2 // BM25's k1.

// The best records get a second look, which adds these shares of their words' weights.
const (
	secondLook     = 40
	closenessBonus = 0.15
	sameFormBonus  = 0.25
	titleBonus     = 0.2  // For a title that is all query.
	codeBonus      = 0.15 // For words within codeWindow of each other, in the first codePassages of a diff.
	codeWindow     = 40
	codePassages   = 12
	backportWeight = 0.6
)

// A line of code that echoes the query adds a share of the weights of the words that it repeats.
const (
	echoBonus     = 0.8
	fullEchoWords = 4.0 // With fewer it counts for less.
	firstEcho     = 1.1 // For the oldest change that added the best line.

	echoDilution = 0.6 // How much the length of the diff weakens it.
)

// What a record is, apart from its words, scales the score of a near match. Each is a share of the score.
const (
	fixPrior    = 0.12 // People describe a symptom to find its fix.
	chorePrior  = 0.1  // Taken from bots' changes, dependency bumps, tests and documentation.
	commitPrior = 0.25 // Taken from a commit that came with no pull request.
	recentPrior = 0.45 // For the newest change found.

	recentHalfLife = 3.0 // A change that is this many years older gets half of recentPrior.
	// They count in full if the best record lacks this share of the query, and less as it has more.
	fullDoubt = 0.25
)
