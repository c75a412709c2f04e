package index

import (
	"iter"
	"strings"

	"github.com/bits-and-blooms/bitset"

	"github.com/mergedex/mergedex/internal/change"
)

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

// List is With for a value that few records have.
func (s *Snapshot) List(column Column, value string) (docs []Doc) {
	for _, d := range s.columns[column].docsWith(value) {
		if s.live.Test(Doc(d)) {
			docs = append(docs, Doc(d))
		}
	}
	return docs
}
