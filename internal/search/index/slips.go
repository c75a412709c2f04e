package index

const maxSlips = 2

// slipAutomaton accepts the terms within two slips of a word: a byte added, dropped or changed, or two swapped.
// It makes states only as a walk of the dictionary reaches them. Bleve's own builds every state first,
// which takes longer than the rest of a search.
type slipAutomaton struct {
	length   int
	places   [256]uint64 // For each byte, a bit for each place in the word that holds it.
	class    [256]uint8  // Bytes that the word lacks all behave alike, and are class 0.
	classes  int
	states   []slipState // State 0 is dead.
	numbers  map[slipState]int
	followed []int32 // By state and class: the next state plus one, or zero if not worked out yet.
}

// slipState has bit i of reached[k] set if what was read matches the word's first i bytes with k slips.
type slipState struct {
	reached  [maxSlips + 1]uint64
	swapping [maxSlips + 1]uint64 // The second byte of a swapped pair has been read.
}

// newSlipAutomaton takes a word shorter than 62 bytes.
func newSlipAutomaton(word string) *slipAutomaton {
	a := &slipAutomaton{length: len(word), classes: 1, numbers: map[slipState]int{}}
	for i := range len(word) {
		if a.places[word[i]] == 0 {
			a.class[word[i]] = uint8(a.classes)
			a.classes++
		}
		a.places[word[i]] |= 1 << (i + 1)
	}
	var start slipState
	a.number(start)
	for k := 0; k <= maxSlips; k++ {
		start.reached[k] = 1<<(k+1) - 1
	}
	a.number(start)
	return a
}

func (a *slipAutomaton) number(state slipState) int {
	number, known := a.numbers[state]
	if !known {
		number = len(a.states)
		a.numbers[state], a.states = number, append(a.states, state)
		a.followed = append(a.followed, make([]int32, a.classes)...)
	}
	return number
}

func (a *slipAutomaton) Start() int               { return 1 }
func (a *slipAutomaton) CanMatch(state int) bool  { return state != 0 }
func (a *slipAutomaton) WillAlwaysMatch(int) bool { return false }
func (a *slipAutomaton) IsMatch(state int) bool {
	return a.states[state].reached[maxSlips]>>a.length&1 != 0
}

func (a *slipAutomaton) Accept(state int, b byte) int {
	at := state*a.classes + int(a.class[b])
	if a.followed[at] == 0 {
		next := a.number(a.step(a.states[state], a.places[b]))
		a.followed[at] = int32(next + 1)
	}
	return int(a.followed[at] - 1)
}

func (a *slipAutomaton) step(from slipState, places uint64) (to slipState) {
	inWord := uint64(1)<<(a.length+1) - 1
	to.reached[0] = from.reached[0] << 1 & places
	for k := 1; k <= maxSlips; k++ {
		kept, added, changed, dropped := from.reached[k]<<1&places, from.reached[k-1], from.reached[k-1]<<1, to.reached[k-1]<<1
		swapped := from.swapping[k] & (places << 1)
		to.reached[k] = (kept | added | changed | dropped | swapped) & inWord
		to.swapping[k] = from.reached[k-1] << 2 & places
	}
	return to
}
