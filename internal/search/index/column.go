package index

import (
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/bits-and-blooms/bitset"
)

// dictionary numbers the values of one column, and lists the records that have each. It only grows, so all
// snapshots of a generation share it, and each ignores the records that it does not hold.
type dictionary struct {
	mu       sync.RWMutex
	values   []value
	byFolded map[string]uint32
	// Spellings that differ only in case are one value to a filter, and are listed here under the first.
	respelt map[uint32][]uint32
	folded  []byte // Reused by the writer.
}

type value struct {
	folded string
	docs   []uint32
}

// spelling is how a value of a column that can be counted is written.
type spelling struct {
	text  string
	first uint32 // The value that it is a spelling of.
}

// column is a snapshot's view of one property. Only the writer's own copy is appended to.
type column struct {
	*dictionary
	spellings []spelling // By value. Only in a column that can be counted.
	ends      []uint32   // In a column that is read by record: record d has ids[ends[d-1]:ends[d]].
	ids       []uint32
}

// intern gives the id of a value as it is spelt, and the id of its first spelling.
func (c *column) intern(text []byte, keepCase bool) (id, first uint32) {
	c.folded = appendLower(c.folded[:0], text)
	first, known := c.byFolded[string(c.folded)]
	if known && (!keepCase || c.spellings[first].text == string(text)) {
		return first, first
	}
	id = uint32(len(c.values))
	if known {
		for _, other := range c.respelt[first] {
			if c.spellings[other].text == string(text) {
				return other, first
			}
		}
		c.respelt[first], c.values = append(c.respelt[first], id), append(c.values, value{})
	} else {
		folded := string(c.folded)
		first = id
		c.byFolded[folded], c.values = id, append(c.values, value{folded: folded})
	}
	if keepCase {
		c.spellings = append(c.spellings, spelling{string(text), first})
	}
	return id, first
}

// appendLower spares ASCII, which nearly every value is, an allocation.
func appendLower(to, text []byte) []byte {
	start := len(to)
	to = append(to, text...)
	for i, b := range text {
		if b >= utf8.RuneSelf {
			return append(to[:start], strings.ToLower(string(text))...)
		}
		if 'A' <= b && b <= 'Z' {
			to[start+i] += 'a' - 'A'
		}
	}
	return to
}

// add reads a new record's values.
func (c *column) add(which Column, d Doc, in *decoder) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for n := in.number(); n > 0 && in.err == nil; n-- {
		id, first := c.intern(in.text(), which.countable())
		if which != originals {
			c.values[first].docs = append(c.values[first].docs, uint32(d))
		}
		if which.readByRecord() {
			c.ids = append(c.ids, id)
		}
	}
	if which.readByRecord() {
		c.ends = append(c.ends, uint32(len(c.ids)))
	}
}

func (c *column) of(d Doc) []uint32 {
	if d == 0 {
		return c.ids[:c.ends[0]]
	}
	return c.ids[c.ends[d-1]:c.ends[d]]
}

// docsWith lists the records, of any snapshot, that have a value in lower case.
func (c *dictionary) docsWith(folded string) []uint32 {
	c.mu.RLock()
	defer c.mu.RUnlock()
	if id, known := c.byFolded[folded]; known {
		return c.values[id].docs
	}
	return nil
}

// where lists the values that pass a test, with their records of any snapshot.
func (c *dictionary) where(test func(folded string) bool) (passing []value) {
	c.mu.RLock()
	defer c.mu.RUnlock()
	for _, each := range c.values {
		if each.docs != nil && test(each.folded) {
			passing = append(passing, each)
		}
	}
	return passing
}

func (c *dictionary) value(id uint32) value {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return c.values[id]
}

func (c *column) tally(among *bitset.BitSet, tallies []int32, step int32) {
	for d := range among.EachSet() {
		for _, id := range c.of(d) {
			tallies[id] += step
		}
	}
}

// Count is how many records have a value.
type Count struct {
	Value   string
	Records int
}

// counts lists tallies by value, each under the spelling that most of those records have. It changes tallies.
func (c *column) counts(tallies []int32) []Count {
	c.mu.RLock()
	for first, others := range c.respelt {
		if int(first) < len(tallies) {
			c.unite(first, others, tallies)
		}
	}
	c.mu.RUnlock()
	size := 0
	for _, tally := range tallies {
		size += int(min(tally, 1))
	}
	found := make([]Count, 0, size)
	for id, tally := range tallies {
		if tally > 0 {
			found = append(found, Count{c.spellings[id].text, int(tally)})
		}
	}
	return found
}

// unite moves the tallies of one value's spellings to the commonest.
func (c *column) unite(first uint32, others []uint32, tallies []int32) {
	commonest, most, sum := first, tallies[first], tallies[first]
	tallies[first] = 0
	for _, id := range others {
		if int(id) >= len(tallies) {
			break // It is newer than the snapshot.
		}
		if tallies[id] > most || tallies[id] == most && c.spellings[id].text > c.spellings[commonest].text {
			commonest, most = id, tallies[id]
		}
		sum, tallies[id] = sum+tallies[id], 0
	}
	tallies[commonest] = sum
}
