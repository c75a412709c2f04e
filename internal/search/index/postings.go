package index

import "math/bits"

// posting is a term's presence in one record.
type posting struct {
	doc    doc
	counts counts
}

// postings is a set of records with their counts, in the set's order. Searches share it, so it never changes.
type postings struct {
	set    bitset
	counts []counts
	titled int // How many have the term in their title.
}

// newPostings takes a list in any order, and adds up the counts of a record that is listed twice.
func (t *table) newPostings(list []posting) *postings {
	if len(list) == 0 {
		return &t.nowhere
	}
	found := &postings{set: t.none()}
	for _, p := range list {
		found.set.add(p.doc)
	}
	before, total := make([]int32, len(found.set)), 0
	for i, word := range found.set {
		before[i] = int32(total)
		total += bits.OnesCount64(word)
	}
	found.counts = make([]counts, total)
	for _, p := range list {
		at := int(before[p.doc>>6]) + bits.OnesCount64(found.set[p.doc>>6]&(1<<(p.doc&63)-1))
		found.counts[at] = found.counts[at].plus(p.counts)
	}
	for _, tally := range found.counts {
		found.titled += min(1, tally.in(titleField))
	}
	return found
}

// each visits the records that are also in among. Its cost follows their number, however common the term.
func (p *postings) each(among bitset, visit func(doc, counts)) {
	before := 0
	for i, word := range p.set {
		for both := word & among[i]; both != 0; both &= both - 1 {
			bit := bits.TrailingZeros64(both)
			visit(doc(i<<6+bit), p.counts[before+bits.OnesCount64(word&(1<<bit-1))])
		}
		before += bits.OnesCount64(word)
	}
}
