package index

// Every number that ranking depends on. docs/ranking.md says how to measure a change to them.

// BM25F.
var (
	fieldWeights = [fieldCount]float32{titleField: 4, noteField: 1.5, bodyField: 1, commitsField: 1, branchField: 1.5, pathsField: 0.5}
	// lengthEffects is BM25's b: how much a field's length dilutes a word in it.
	lengthEffects = [fieldCount]float32{titleField: 0.6, noteField: 0.5, bodyField: 0.6, commitsField: 0.7, branchField: 0.5, pathsField: 0.7}
	// closenessWeights says how much it means that words are close together in each field.
	closenessWeights = [fieldCount]float32{titleField: 1, noteField: 0.7, bodyField: 0.6, commitsField: 0.6, branchField: 0.6, pathsField: 0.3}
)

var saturation float32 = 1.5 // BM25's k1.

// What a form of a word is worth, beside the word as typed.
var (
	respacedWeight  float32 = 0.9 // loadbalancer for load balancer.
	otherNameWeight float32 = 0.8 // pvc for persistent volume claim.
	leadingWeight   float32 = 0.8 // EnsureLoadBalancer for EnsureLoad.
	respeltWeight   float32 = 0.8
	piecesWorth     float32 = 0.7 // All the pieces of a path or an identifier, apart.
	fillerWeight    float32 = 0.5
)

// The second look, at the best records only.
var (
	secondLook             = 60
	closenessBonus float32 = 0.4
	sameFormBonus  float32 = 0.1
	titleBonus     float32 = 0.1
	backportWeight float32 = 0.9
)

// Widening.
var (
	enoughResults         = 10
	enoughPerWord         = 2
	shareOfQuery  float32 = 0.55
	shareOfBest   float32 = 0.7
)
