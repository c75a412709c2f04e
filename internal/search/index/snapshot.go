package index

import (
	"fmt"
	"iter"
	"strings"
	"sync"

	"github.com/bits-and-blooms/bitset"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/search/index/engine"
)

// Snapshot is the index at one position. Any number of searches share it. The sets that its methods give
// are the caller's to change, unless they say otherwise.
type Snapshot struct {
	table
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

// Lengths sizes a record's fields.
func (s *Snapshot) Lengths(d Doc) *Lengths { return &s.lengths[d] }

// MeanLength is the mean length of a field among the records that have it.
func (s *Snapshot) MeanLength(f Field) float32 {
	return float32(max(1, s.totalLength[f])) / float32(max(1, s.havingField[f]))
}

// SomeMessageMayHave is false only if no message has what the clue stands for.
func (s *Snapshot) SomeMessageMayHave(clue Clue) bool { return s.clues.has(clue) }

// SetOf leaves out records that the index has not seen yet.
func (s *Snapshot) SetOf(ids []change.ID) *bitset.BitSet {
	set := s.None()
	for _, id := range ids {
		if d, found := s.Find(id); found {
			set.Set(d)
		}
	}
	return set
}

func (s *Snapshot) addTo(set *bitset.BitSet, docs []uint32) {
	words, size := set.Words(), uint32(len(s.records))
	for _, d := range docs {
		if d >= size {
			return // The rest are newer than the snapshot too.
		}
		words[d/64] |= 1 << (d % 64)
	}
}

// With finds the records that have a value, given in lower case.
func (s *Snapshot) With(column Column, value string) *bitset.BitSet {
	type key struct {
		column Column
		value  string
	}
	docs := s.columns[column].docsWith(value)
	common := len(docs) > s.size/commonShare
	if common {
		if kept, found := s.commonValues.Load(key{column, value}); found {
			set, _ := kept.(*bitset.BitSet)
			return set.Clone()
		}
	}
	set := s.None()
	s.addTo(set, docs)
	set.InPlaceIntersection(s.live)
	if common {
		s.commonValues.Store(key{column, strings.Clone(value)}, set.Clone())
	}
	return set
}

// Where finds the records with a value, in lower case, that passes the test.
func (s *Snapshot) Where(column Column, test func(value string) bool) *bitset.BitSet {
	set := s.None()
	for _, passing := range s.columns[column].where(test) {
		s.addTo(set, passing.docs)
	}
	set.InPlaceIntersection(s.live)
	return set
}

// Each yields the values, in lower case, that pass the test, once for each record that has them.
func (s *Snapshot) Each(column Column, test func(value string) bool) iter.Seq2[string, Doc] {
	return func(yield func(string, Doc) bool) {
		for _, passing := range s.columns[column].where(test) {
			for _, d := range passing.docs {
				if s.live.Test(Doc(d)) && !yield(passing.folded, Doc(d)) {
					return
				}
			}
		}
	}
}

// Branch is a number for the branch that a record landed on, or zero if that is unknown.
func (s *Snapshot) Branch(d Doc) uint32 {
	for _, id := range s.columns[Branches].of(d) {
		return id + 1
	}
	return 0
}

// Originals yields the records that a backport picks.
func (s *Snapshot) Originals(d Doc) iter.Seq[Doc] {
	return func(yield func(Doc) bool) {
		for _, id := range s.columns[originals].of(d) {
			original, found := s.liveAmong(s.columns[originals].value(id).docs)
			if found && !yield(original) {
				return
			}
		}
	}
}

// Count tallies the values of some records, in no order. For most of the index it counts the rest instead.
func (s *Snapshot) Count(which Column, among *bitset.BitSet) []Count {
	column := &s.columns[which]
	tallies := make([]int32, len(column.spellings))
	if int(among.Count()) > s.size/2 {
		copy(tallies, s.totals[which]())
		column.tally(s.live.Difference(among), tallies, -1)
	} else {
		column.tally(among, tallies, 1)
	}
	return column.counts(tallies)
}

// A stem or a value in at least one record of this many stays decoded for the life of the snapshot.
const commonShare = 256

// Postings reads the records that have a code's stem. They are shared.
func (s *Snapshot) Postings(code Code) (*Postings, error) {
	if code &= SameStem; !code.IsKnown() {
		return noPostings, nil
	}
	if kept, _ := s.common.Load(code); kept != nil {
		postings, _ := kept.(*Postings)
		return postings, nil
	}
	values, err := s.view.Values(s.Lexicon.stemText(code))
	if err != nil {
		return noPostings, err
	}
	list := make([]Posting, len(values))
	for i, value := range values {
		list[i] = Posting{uint32(value % maxDocs), Counts(value >> docBits)}
		if !s.live.Test(list[i].Doc()) {
			return noPostings, fmt.Errorf("%w: a term leads to no record", engine.ErrDamaged)
		}
	}
	postings := s.NewPostings(list)
	if len(list) > s.size/commonShare {
		s.common.Store(code, postings)
	}
	return postings, nil
}

// List is With for a value that few records have.
func (s *Snapshot) List(column Column, value string) (docs []Doc) {
	for _, d := range s.columns[column].docsWith(value) {
		if s.live.Test(Doc(d)) {
			docs = append(docs, Doc(d))
		}
	}
	return docs
}
