package index

// The weights of ranking. docs/ranking.md says how to measure a change to one.

// fieldTuning is BM25F's view of each field.
var fieldTuning = [fieldCount]struct {
	weight    float32
	dilution  float32 // BM25's b: how much the field's length weakens a word in it.
	closeness float32 // How much it means that words are close together in it.
}{
	titleField:   {4, 0.6, 1},
	noteField:    {1.5, 0.5, 0.7},
	bodyField:    {1, 0.75, 0.6},
	commitsField: {1, 0.8, 0.6},
	branchField:  {1.5, 0.5, 0.6},
	pathsField:   {0.3, 0.7, 0.3},
}

const saturation = 1.5 // BM25's k1.

// A word that is in the title of fewer than topicalShare of its records loses weight, down to leastTopical.
// Rarity alone would make "rather" or "accident" the most telling word of a sentence.
const (
	topicalShare = 0.3
	leastTopical = 0.5
	topicalPrior = 4 // Imagined records of the usual share, which steady the estimate for a rare word.
	fillerWeight = 0.4
)

// What a form of a word is worth, beside the word as typed.
const (
	respacedWeight  = 0.9 // loadbalancer for load balancer.
	otherNameWeight = 0.8 // pvc for persistent volume claim.
	leadingWeight   = 0.8 // EnsureLoadBalancer for EnsureLoad.
	respeltWeight   = 0.8
	piecesWorth     = 0.7 // All the pieces of a path or an identifier, apart.
	relatedWorth    = 0.7 // delete for remove.
)

// The best records get a second look, which adds these shares of their words' weights.
const (
	secondLook     = 40
	closenessBonus = 0.3
	sameFormBonus  = 0.3
	titleBonus     = 0.1 // For a title that is all query.
	backportWeight = 0.9
)

// Spelling is doubted below enoughSpelt records, or enoughResults for one word, since the history has its own slips.
// Words are dropped when there is no record, or fewer than enoughPerWord for each word after the second, up to enoughResults.
// A record then needs shareOfQuery of the words' weight, or shareOfBest of what the best record has.
const (
	enoughSpelt   = 3
	enoughPerWord = 3
	enoughResults = 10
	shareOfQuery  = 0.4
	shareOfBest   = 0.55
)
