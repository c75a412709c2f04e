package index

import (
	"slices"
	"sync"

	"github.com/bits-and-blooms/bitset"

	"github.com/mergedex/mergedex/internal/change"
)

// table is the records of a generation, by number. Nothing in it is ever rewritten: a new version of a record is
// appended and the old one leaves the live set. A snapshot is therefore a copy of the slice headers and of one bit
// for each record, and an update costs what it adds.
type table struct {
	Lexicon *Lexicon
	clues   *messageClues
	columns [columnCount]column
	records []*Record
	merged  []int64 // Each record's Key.Merged, close together for sorting.
	lengths []Lengths
	periods []Period // Of each full block of records.

	live        *bitset.BitSet
	smallDiffs  *bitset.BitSet
	totalLength [len(Lengths{})]int // Of the live records.
	havingField [len(Lengths{})]int
}

// BlockSize is how many records one word of a set stands for.
const BlockSize = 64

// Period holds the times of a block of records.
type Period struct{ Oldest, Newest int64 }

// smallDiffWords is the longest diff that is unlikely to hold a few common words by chance.
const smallDiffWords = 600

func newTable() table {
	t := table{Lexicon: newLexicon(), clues: new(messageClues), live: bitset.New(0), smallDiffs: bitset.New(0)}
	for i := range t.columns {
		t.columns[i].dictionary = &dictionary{byFolded: map[string]uint32{}, respelt: map[uint32][]uint32{}}
	}
	t.columns[originals].dictionary = t.columns[ids].dictionary // So that a backport leads straight to its original.
	return t
}

// addAll leaves the words of the messages to a second goroutine, as they take about as long as the columns.
func (t *table) addAll(in *decoder) error {
	messages := make(chan []Code, BlockSize)
	var counting sync.WaitGroup
	counting.Go(func() {
		for message := range messages {
			t.Lexicon.count(message, 1)
			eachClue(message, t.clues.add)
		}
	})
	for len(in.rest) > 0 {
		if r := t.add(in); r != nil {
			messages <- r.Message
		}
	}
	close(messages)
	counting.Wait()
	return in.err
}

// add reads what analyze wrote. It gives nil if that is damaged.
func (t *table) add(in *decoder) *Record {
	d := Doc(len(t.records))
	r := &Record{Key: Key{Merged: in.time(), InBatch: in.number(), Number: in.number(), Entry: string(in.text())}}
	for which := range columnCount {
		t.columns[which].add(which, d, in)
	}
	for f := range Added {
		r.fieldEnds[f] = uint32(in.number())
	}
	r.Message = in.codes()
	for codes := in.codes(); len(codes) > 0; codes = in.codes() {
		r.Passages = append(r.Passages, newPassage(codes))
	}
	if in.err != nil {
		return nil
	}
	r.ID = change.ID(t.columns[ids].value(t.columns[ids].of(d)[0]).folded)
	r.Repo = t.columns[Repos].value(t.repoOf(d)).folded
	lengths := r.lengths()
	t.records, t.merged, t.lengths = append(t.records, r), append(t.merged, r.Merged), append(t.lengths, lengths)
	if len(t.merged)%BlockSize == 0 {
		block := t.merged[len(t.merged)-BlockSize:]
		t.periods = append(t.periods, Period{slices.Min(block), slices.Max(block)})
	}
	t.live.Set(d)
	t.smallDiffs.Set(d).SetTo(d, lengths[Added] <= smallDiffWords)
	t.account(d, 1)
	return r
}

func (t *table) remove(d Doc) {
	t.live.Clear(d)
	t.Lexicon.count(t.records[d].Message, -1)
	t.account(d, -1)
}

// account keeps the statistics to live records, so that they do not depend on how the index came to be.
func (t *table) account(d Doc, step int) {

	for f, length := range t.lengths[d] {
		t.totalLength[f] += step * int(length)
		t.havingField[f] += step * min(1, int(length))
	}
}

func (t *table) repoOf(d Doc) uint32 {
	repos := &t.columns[Repos]
	return repos.spellings[repos.of(d)[0]].first
}

// Find gives the live record with an ID.
func (t *table) Find(id change.ID) (Doc, bool) {
	return t.liveAmong(t.columns[ids].docsWith(string(id)))
}

func (t *table) liveAmong(versions []uint32) (Doc, bool) {
	for _, d := range versions {
		if t.live.Test(Doc(d)) {
			return Doc(d), true
		}
	}
	return 0, false
}
