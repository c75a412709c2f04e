package index

import (
	"cmp"
	"encoding/binary"
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/search/analysis"
)

// undated sorts after every real time.
const undated = math.MinInt64

// Key places a record in date order, the same on every server.
type Key struct {
	Merged  int64  `json:"t"` // Unix seconds.
	Repo    string `json:"r"` // In lower case.
	InBatch int    `json:"b,omitzero"`
	Number  int    `json:"n,omitzero"`
	Entry   string `json:"e,omitzero"`
}

// compare puts the newest first. The members of a batch often share a second, and merged as listed.
func (k *Key) compare(other *Key) int {
	if k.Merged != other.Merged {
		return cmp.Compare(other.Merged, k.Merged)
	}
	return cmp.Or(cmp.Compare(k.Repo, other.Repo), cmp.Compare(other.InBatch, k.InBatch),
		cmp.Compare(other.Number, k.Number), cmp.Compare(k.Entry, other.Entry))
}

// record is what is held in memory of one pull request. It never changes.
type record struct {
	id change.ID
	Key
	codes     []analysis.Code
	fieldEnds [fieldCount + 1]uint32
	lengths   [fieldCount]uint32 // In words, not counting their parts.
	values    []uint32
	valueEnds [columnCount + 1]uint32
}

func (r *record) text(f field) []analysis.Code { return r.codes[r.fieldEnds[f]:r.fieldEnds[f+1]] }

func (r *record) fieldAt(i int) (f field) {
	for r.fieldEnds[f+1] <= uint32(i) {
		f++
	}
	return f
}

func (r *record) valuesOf(c Column) []uint32 { return r.values[r.valueEnds[c]:r.valueEnds[c+1]] }

// encodeRecord gives the bytes that bleve stores, from which a restart gets its records back without Postgres.
func encodeRecord(pull *change.Record, values [columnCount][]string, codes []analysis.Code, ends [fieldCount]int) []byte {
	merged := int64(undated)
	if !pull.MergedAt.IsZero() {
		merged = pull.MergedAt.Unix()
	}
	out := make([]byte, 0, 256+4*len(codes)+48*len(pull.Paths))
	number := func(n int) { out = binary.AppendUvarint(out, uint64(n)) }
	str := func(s string) { number(len(s)); out = append(out, s...) }

	out = binary.LittleEndian.AppendUint64(out, uint64(merged))
	number(max(0, slices.Index(pull.Batch, pull.Number)))
	number(pull.Number)
	str(strings.ToLower(pull.Entry))
	for _, column := range values {
		number(len(column))
		for _, value := range column {
			str(value)
		}
	}
	for _, end := range ends {
		number(end)
	}
	for _, code := range codes {
		out = binary.LittleEndian.AppendUint32(out, uint32(code))
	}
	return out
}

var errBadRecord = errors.New("a stored record is malformed")

// catalog is every record of an index. Only the follower touches it; searches read snapshots.
type catalog struct {
	records      map[change.ID]*record
	dictionaries [columnCount]dictionary
	scratch      []uint32
}

// add decodes what encodeRecord wrote.
func (c *catalog) add(id change.ID, stored []byte) error {
	in := decoder{rest: stored}
	r := &record{id: id}
	if merged := in.bytes(8); merged != nil {
		r.Merged = int64(binary.LittleEndian.Uint64(merged))
	}
	r.InBatch, r.Number, r.Entry = in.number(), in.number(), string(in.bytes(in.number()))
	c.scratch = c.scratch[:0]
	for column := range columnCount {
		for n := in.number(); n > 0 && !in.failed; n-- {
			c.scratch = append(c.scratch, c.dictionaries[column].id(in.bytes(in.number())))
		}
		r.valueEnds[column+1] = uint32(len(c.scratch))
	}
	r.values = slices.Clone(c.scratch)
	for f := range fieldCount {
		r.fieldEnds[f+1] = uint32(in.number())
	}
	if in.failed || len(r.valuesOf(Repos)) != 1 || !slices.IsSorted(r.fieldEnds[:]) || len(in.rest) != 4*int(r.fieldEnds[fieldCount]) {
		return errBadRecord
	}
	r.Repo = c.dictionaries[Repos].folded[r.valuesOf(Repos)[0]]
	r.codes = make([]analysis.Code, len(in.rest)/4)
	for i := range r.codes {
		r.codes[i] = analysis.Code(binary.LittleEndian.Uint32(in.rest[4*i:]))
	}
	for f := range fieldCount {
		for _, code := range r.text(f) {
			if code != 0 && !code.Joint().IsPart() {
				r.lengths[f]++
			}
		}
	}
	c.records[id] = r
	return nil
}

type decoder struct {
	rest   []byte
	failed bool
}

func (d *decoder) number() int {
	value, size := binary.Uvarint(d.rest)
	if size <= 0 || value > math.MaxInt32 {
		d.failed = true
		return 0
	}
	d.rest = d.rest[size:]
	return int(value)
}

func (d *decoder) bytes(size int) []byte {
	if size > len(d.rest) {
		d.failed = true
		return nil
	}
	taken := d.rest[:size]
	d.rest = d.rest[size:]
	return taken
}
