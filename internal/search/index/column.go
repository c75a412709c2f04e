package index

import "strings"

// dictionary numbers the values of one column. It only grows, so a snapshot can share its slices.
type dictionary struct {
	ids           map[string]uint32
	names, folded []string
}

func (d *dictionary) id(name []byte) uint32 {
	id, known := d.ids[string(name)]
	if !known {
		if d.ids == nil {
			d.ids = map[string]uint32{}
		}
		kept := string(name)
		id = uint32(len(d.names))
		d.ids[kept] = id
		d.names, d.folded = append(d.names, kept), append(d.folded, strings.ToLower(kept))
	}
	return id
}

// column holds one property of every record of a snapshot.
type column struct {
	names, folded []string // By id.
	starts        []uint32 // Record d has ids[starts[d]:starts[d+1]].
	ids           []uint32
	totals        []int32  // By id, in a column that can be counted.
	sets          []bitset // By id, in a column of few values.
}

const fewValues = 128

func newColumn(which Column, values *dictionary, records []*record) column {
	c := column{names: values.names, folded: values.folded, starts: make([]uint32, 1, len(records)+1)}
	for _, r := range records {
		c.ids = append(c.ids, r.valuesOf(which)...)
		c.starts = append(c.starts, uint32(len(c.ids)))
	}
	if which <= StatedSIGs {
		c.unifyCase()
		c.totals = make([]int32, len(c.names))
		for _, id := range c.ids {
			c.totals[id]++
		}
	}
	if len(c.names) <= fewValues {
		c.sets = make([]bitset, len(c.names))
		for id := range c.sets {
			c.sets[id] = newBitset(len(records))
		}
		for d := range doc(len(records)) {
			for _, id := range c.of(d) {
				c.sets[id].add(d)
			}
		}
	}
	return c
}

func (c *column) of(d doc) []uint32 { return c.ids[c.starts[d]:c.starts[d+1]] }

// unifyCase gives values that differ only in case one id, that of the newest record's spelling.
func (c *column) unifyCase() {
	first := map[string]uint32{}
	shared := make([]uint32, len(c.names)) // Plus one, so that zero is "not met yet".
	for i, id := range c.ids {
		if shared[id] == 0 {
			if first[c.folded[id]] == 0 {
				first[c.folded[id]] = id + 1
			}
			shared[id] = first[c.folded[id]]
		}
		c.ids[i] = shared[id] - 1
	}
}

// where finds the records with a value, in lower case, that passes the test.
func (c *column) where(test func(value string) bool) bitset {
	found := newBitset(len(c.starts) - 1)
	var wanted []bool
	for id, value := range c.folded {
		switch {
		case !test(value):
		case c.sets != nil:
			found.or(c.sets[id])
		case wanted == nil:
			wanted = make([]bool, len(c.folded))
			fallthrough
		default:
			wanted[id] = true
		}
	}
	if wanted == nil {
		return found
	}
	d := doc(0)
	for at, id := range c.ids {
		if wanted[id] {
			for c.starts[d+1] <= uint32(at) {
				d++
			}
			found.add(d)
		}
	}
	return found
}

func (c *column) equal(value string) bitset {
	return c.where(func(have string) bool { return have == value })
}

// Count is how many records have a value.
type Count struct {
	Value   string
	Records int
}

// count tallies the values of some records, in no order, by whichever way reads least.
func (c *column) count(among, all bitset) []Count {
	tallies := make([]int32, len(c.names))
	size := among.count()
	rest := len(c.starts) - 1 - size
	// Visiting a record costs about as much as intersecting this many words of two sets.
	const visitCost = 8
	switch {
	case c.sets != nil && len(c.sets)*len(among) < visitCost*min(size, rest):
		for id, set := range c.sets {
			tallies[id] = int32(set.overlap(among))
		}
	case rest < size:
		copy(tallies, c.totals)
		c.tally(all.clone().without(among), tallies, -1)
	default:
		c.tally(among, tallies, 1)
	}
	found := make([]Count, 0, min(len(tallies), size))
	for id, tally := range tallies {
		if tally > 0 {
			found = append(found, Count{c.names[id], int(tally)})
		}
	}
	return found
}

func (c *column) tally(among bitset, tallies []int32, step int32) {
	for d := range among.docs() {
		for _, id := range c.of(d) {
			tallies[id] += step
		}
	}
}
