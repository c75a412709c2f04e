package index

import (
	"math"
	"sync"

	"github.com/bits-and-blooms/bitset"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/search/index/engine"
)

// Snapshot is the index at one position. Any number of searches share it. The sets that its methods give
// are the caller's to change, unless they say otherwise.
type Snapshot struct {
	table
	// Moves lists the renames. They are shared.
	Moves func() Moves

	view     engine.View
	position change.Position
	size     int
	users    sync.WaitGroup

	common       sync.Map // Decoded postings of frequent stems: Code to *Postings.
	commonValues sync.Map // Likewise the sets of frequent values.
	totals       [columnCount]func() []int32
	counts       sync.Pool // Of *[]Counts, one for each record.
}

func newSnapshot(t table, view engine.View, position change.Position) *Snapshot {
	t.live, t.smallDiffs = t.live.Clone(), t.smallDiffs.Clone()
	s := &Snapshot{table: t, view: view, position: position, size: int(t.live.Count())}
	s.Moves = sync.OnceValue(s.readMoves)
	for which := range s.totals {
		s.totals[which] = sync.OnceValue(func() []int32 {
			tallies := make([]int32, len(s.columns[which].spellings))
			s.columns[which].tally(s.live, tallies, 1)
			return tallies
		})
	}
	return s
}

// Docs is one more than the highest Doc.
func (s *Snapshot) Docs() int { return len(s.records) }

// All is the set of every record.
func (s *Snapshot) All() *bitset.BitSet { return s.live.Clone() }

// None is an empty set.
func (s *Snapshot) None() *bitset.BitSet { return bitset.New(uint(len(s.records))) }

// SmallDiffs is the records whose diff is short. It is shared.
func (s *Snapshot) SmallDiffs() *bitset.BitSet { return s.smallDiffs }

// HasCode reports whether any record has a diff.
func (s *Snapshot) HasCode() bool { return s.havingField[Added] > 0 }

// Record gives a record by its number.
func (s *Snapshot) Record(d Doc) *Record { return s.records[d] }

// Merged is the record's Key.Merged.
func (s *Snapshot) Merged(d Doc) int64 { return s.merged[d] }

// Period bounds the times of a block of records, so that sorting can pass over it.
func (s *Snapshot) Period(block int) Period {
	if block < len(s.periods) {
		return s.periods[block]
	}
	return Period{Undated, math.MaxInt64}
}

// Lengths sizes a record's fields.
func (s *Snapshot) Lengths(d Doc) *Lengths { return &s.lengths[d] }

// MeanLength is the mean length of a field among the records that have it.
func (s *Snapshot) MeanLength(f Field) float32 {
	return float32(max(1, s.totalLength[f])) / float32(max(1, s.havingField[f]))
}

// SomeMessageMayHave is false only if no message has what the clue stands for.
func (s *Snapshot) SomeMessageMayHave(clue Clue) bool { return s.clues.has(clue) }

// A stem or a value in at least one record of this many stays decoded for the life of the snapshot.
const commonShare = 256
