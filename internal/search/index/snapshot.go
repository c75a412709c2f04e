package index

import (
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/blevesearch/bleve/v2/index/scorch"
	"golang.org/x/sync/errgroup"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/search/analysis"
)

// snapshot is the index at one position. Any number of searches share it.
type snapshot struct {
	*table
	reader *scorch.IndexSnapshot
	docs   [][]doc // For each segment, the record behind each of bleve's document numbers.
	words  *wordSet
	common sync.Map // Decoded postings of frequent terms: termKey to *postings.
	users  sync.WaitGroup
}

// table is the records at one position, newest first. It does not depend on how bleve has laid them out,
// so every server has the same one.
type table struct {
	position  change.Position
	records   []*record
	byID      map[change.ID]doc
	dated     doc // How many have a date. They come first.
	all       bitset
	pairs     neighbours
	nowhere   postings
	texts     [][]analysis.Code // Each record's codes, without the detour through the record.
	columns   [columnCount]column
	norms     [][fieldCount]float32 // What one occurrence is worth in each field of each record.
	backports []backport            // Oldest first.
	scratch   sync.Pool             // Of *[]float32, one value for each record.
}

type backport struct {
	doc       doc
	originals []doc
}

func newSnapshot(reader *scorch.IndexSnapshot, g *generation, previous *snapshot) (*snapshot, error) {
	s := &snapshot{reader: reader}
	var earlier *wordSet
	if previous != nil {
		earlier = previous.words
	}
	// A restart waits for this, so the two halves are made at once.
	var words errgroup.Group
	terms := newLexicon(&snapshot{reader: reader})
	words.Go(func() error {
		return guard(func() error { s.words = newWordSet(terms, earlier); return terms.err })
	})
	if previous != nil && previous.position == g.checkpoint.Position && previous.sharesRecords(&g.catalog) {
		s.table = previous.table
	} else {
		s.table = newTable(&g.catalog, g.checkpoint.Position)
	}
	if err := words.Wait(); err != nil {
		return nil, err
	}
	for _, part := range reader.Segments() {
		docs := make([]doc, part.FullSize())
		for live := part.DocNumbersLive().Iterator(); live.HasNext(); {
			number := live.Next()
			id, err := part.DocID(uint64(number))
			if err != nil {
				return nil, err
			}
			var known bool
			if docs[number], known = s.byID[change.ID(id)]; !known {
				return nil, fmt.Errorf("%q has terms and no record", id)
			}
		}
		s.docs = append(s.docs, docs)
	}
	return s, nil
}

// sharesRecords tells a table of this catalog from one of the generation before.
func (t *table) sharesRecords(c *catalog) bool {
	return len(t.records) > 0 && c.records[t.records[0].id] == t.records[0]
}

func newTable(c *catalog, position change.Position) *table {
	records := slices.SortedFunc(maps.Values(c.records), func(a, b *record) int { return a.compare(&b.Key) })
	t := &table{
		position: position, records: records, byID: make(map[change.ID]doc, len(records)),
		all: newBitset(len(records)).addRange(0, doc(len(records))), norms: fieldNorms(records),
	}
	t.nowhere.set, t.texts = t.none(), make([][]analysis.Code, len(records))
	for d, r := range records {
		t.byID[r.id], t.texts[d] = doc(d), r.codes
		if r.Merged != undated {
			t.dated++
		}
	}
	t.pairs = newNeighbours(t.texts)
	for which := range columnCount {
		t.columns[which] = newColumn(which, &c.dictionaries[which], records)
	}
	for d, r := range slices.Backward(records) {
		picks := backport{doc: doc(d)}
		for _, id := range r.valuesOf(backportOf) {
			number, _ := change.ParseNumber(t.columns[backportOf].names[id])
			if original, found := t.byID[change.NumberID(r.Repo, number)]; found {
				picks.originals = append(picks.originals, original)
			}
		}
		if len(picks.originals) > 0 {
			t.backports = append(t.backports, picks)
		}
	}
	return t
}

func (t *table) none() bitset { return newBitset(len(t.records)) }

// setOf leaves out records that the index has not seen yet.
func (t *table) setOf(ids []change.ID) bitset {
	set := t.none()
	for _, id := range ids {
		if d, found := t.byID[id]; found {
			set.add(d)
		}
	}
	return set
}

// borrow lends a zero for each record.
func (t *table) borrow() (values []float32, giveBack func()) {
	kept, ok := t.scratch.Get().(*[]float32)
	if !ok {
		kept = new(make([]float32, len(t.records)))
	}
	return *kept, func() { clear(*kept); t.scratch.Put(kept) }
}
