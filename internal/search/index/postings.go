package index

import (
	"fmt"
	"sync"

	"github.com/bits-and-blooms/bitset"

	"github.com/mergedex/mergedex/internal/search/index/engine"
)

// Posting is a term's presence in one record.
type Posting struct {
	doc    uint32
	Counts Counts
}

// NewPosting makes a Posting.
func NewPosting(d Doc, counts Counts) Posting { return Posting{uint32(d), counts} }

// Doc is the record.
func (p Posting) Doc() Doc { return Doc(p.doc) }

// Postings is the records that have a term, each once and in no order. Searches share it, so it never changes.
type Postings struct {
	List     []Posting
	Messages int // How many have the term in their message.
	Titles   int

	docs            uint
	once            sync.Once
	inMessage, code *bitset.BitSet
}

var noPostings = &Postings{}

// NewPostings takes a list that has no record twice.
func (s *Snapshot) NewPostings(list []Posting) *Postings {
	p := &Postings{List: list, docs: uint(len(s.records))}
	for _, each := range list {
		p.Messages += min(1, int(each.Counts&InMessage))
		p.Titles += min(1, each.Counts.In(Title))
	}
	return p
}

// Union adds up several lists.
func (s *Snapshot) Union(all []*Postings) *Postings {
	if len(all) == 1 {
		return all[0]
	}
	kept, ok := s.counts.Get().(*[]Counts)
	if !ok {
		kept = new(make([]Counts, len(s.records)))
	}
	defer s.counts.Put(kept)
	sums := *kept
	var list []Posting
	for _, postings := range all {
		for _, p := range postings.List {
			if sums[p.doc] == 0 {
				list = append(list, p)
			}
			sums[p.doc] = sums[p.doc].Plus(p.Counts)
		}
	}
	for i, p := range list {
		list[i].Counts, sums[p.doc] = sums[p.doc], 0
	}
	return s.NewPostings(list)
}

// InMessage is the records whose message has the term. It is shared.
func (p *Postings) InMessage() *bitset.BitSet {
	p.once.Do(p.makeSets)
	return p.inMessage
}

// InCode is the records whose diff has the term. It is shared.
func (p *Postings) InCode() *bitset.BitSet {
	p.once.Do(p.makeSets)
	return p.code
}

func (p *Postings) makeSets() {
	p.inMessage, p.code = bitset.New(p.docs), bitset.New(0)
	for _, each := range p.List {
		if each.Counts&InMessage != 0 {
			p.inMessage.Set(each.Doc())
		}
		if each.Counts&InCode != 0 {
			if p.code.Len() == 0 {
				p.code = bitset.New(p.docs)
			}
			p.code.Set(each.Doc())
		}
	}
}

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
