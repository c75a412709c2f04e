package index

import (
	"encoding/binary"
	"fmt"
	"math"

	"github.com/mergedex/mergedex/internal/search/index/engine"
)

// encoder and decoder are the byte form of what the index stores.
type encoder []byte

func (e *encoder) number(n int)     { *e = binary.AppendUvarint(*e, uint64(n)) }
func (e *encoder) time(t int64)     { *e = binary.AppendVarint(*e, t) }
func (e *encoder) text(text string) { e.number(len(text)); *e = append(*e, text...) }

func (e *encoder) codes(codes []Code) {
	e.number(len(codes))
	for _, code := range codes {
		*e = binary.LittleEndian.AppendUint32(*e, uint32(code))
	}
}

// decoder gives zeros once it has failed.
type decoder struct {
	rest []byte
	err  error
}

func (d *decoder) take(size int) []byte {
	if size < 0 || size > len(d.rest) {
		d.rest, d.err = nil, fmt.Errorf("%w: stored data is malformed", engine.ErrDamaged)
		return nil
	}
	taken := d.rest[:size]
	d.rest = d.rest[size:]
	return taken
}

func (d *decoder) number() int {
	value, size := binary.Uvarint(d.rest)
	if size <= 0 || value > math.MaxInt32 {
		value, size = 0, -1
	}
	d.take(size)
	return int(value)
}

func (d *decoder) time() int64 {
	value, size := binary.Varint(d.rest)
	if size == 0 {
		size = -1
	}
	d.take(size)
	return value
}

func (d *decoder) text() []byte { return d.take(d.number()) }

func (d *decoder) codes() []Code {
	raw := d.take(4 * d.number())
	codes := make([]Code, len(raw)/4)
	for i := range codes {
		codes[i] = Code(binary.LittleEndian.Uint32(raw[4*i:]))
	}
	return codes
}
