package landing

import (
	"encoding/binary"
	"errors"
	"io"
	"math"
	"slices"
)

// Mark is how far an Outline had grown.
type Mark struct{ Commits, Claims, Keys int }

// Mark notes the present size.
func (o *Outline) Mark() Mark { return Mark{o.Skeleton.Len(), len(o.Claims), len(o.Keys)} }

// lengths starts a stored part, and gives the sizes of the arrays that follow it. They are stored as they lie in
// memory, since every step loads them all, and a general encoding takes several times as long.
type lengths struct{ HashBytes, Commits, Parents, Claims, Keys int64 }

// claimWords is the size of a stored Claim, in 32-bit words.
const claimWords = 4

// EncodeSince gives what was added after the mark, to be stored.
func (o *Outline) EncodeSince(mark Mark) ([]byte, error) {
	skeleton, keys := o.Skeleton.Since(mark.Commits), o.Keys[mark.Keys:]
	claims := make([]uint32, 0, claimWords*(len(o.Claims)-mark.Claims))
	for _, c := range o.Claims[mark.Claims:] {
		claims = append(claims, uint32(c.Commit), uint32(c.Number), c.Likeness, uint32(c.Flags)<<8|uint32(c.Forge))
	}
	const bytesOfCommit, bytesOfClaim = 20, 4 * claimWords
	c := &encoder{bytes: make([]byte, 0, binary.Size(lengths{})+len(skeleton.Hashes)+bytesOfCommit*skeleton.Len()+
		4*len(skeleton.Parents)+bytesOfClaim*(len(o.Claims)-mark.Claims)+8*len(keys))}
	put(c, []lengths{{
		int64(len(skeleton.Hashes)), int64(skeleton.Len()), int64(len(skeleton.Parents)),
		int64(len(claims) / claimWords), int64(len(keys)),
	}})
	put(c, skeleton.Hashes)
	put(c, skeleton.ParentEnds)
	put(c, skeleton.Parents)
	put(c, o.Times[mark.Commits:])
	put(c, o.Authors[mark.Commits:])
	put(c, o.Authorships[mark.Commits:])
	put(c, claims)
	put(c, keys)
	return c.bytes, c.err
}

// ReadOutline reads what successive calls of EncodeSince gave, joined. It holds no copy of those bytes.
func ReadOutline(from io.Reader) (*Outline, error) {
	o, c := &Outline{}, &decoder{from: from, buffer: make([]byte, 64<<10)}
	for {
		var size lengths
		if err := binary.Read(from, binary.LittleEndian, &size); errors.Is(err, io.EOF) {
			return o, nil
		} else if err != nil {
			return nil, err
		}
		o.Skeleton.Hashes = take(c, o.Skeleton.Hashes, size.HashBytes)
		o.Skeleton.ParentEnds = take(c, o.Skeleton.ParentEnds, size.Commits)
		o.Skeleton.Parents = take(c, o.Skeleton.Parents, size.Parents)
		o.Times, o.Authors = take(c, o.Times, size.Commits), take(c, o.Authors, size.Commits)
		o.Authorships = take(c, o.Authorships, size.Commits)
		o.Claims = takeClaims(c, o.Claims, size.Claims)
		o.Keys = take(c, o.Keys, size.Keys)
		if c.err != nil {
			return nil, c.err
		}
	}
}

func takeClaims(c *decoder, claims []Claim, count int64) []Claim {
	var words []uint32
	for claims = withRoom(claims, c.checked(count)); count > 0 && c.err == nil; count -= int64(len(words) / claimWords) {
		words = take(c, words[:0], claimWords*min(count, 1<<10))
		for w := range slices.Chunk(words, claimWords) {
			claims = append(claims, Claim{int32(w[0]), int32(w[1]), w[2], Flags(w[3] >> 8), uint8(w[3])})
		}
	}
	return claims
}

// encoder is bytes being written, with the first error.
type encoder struct {
	bytes []byte
	err   error
}

func put[T any](c *encoder, values []T) {
	if c.err == nil {
		c.bytes, c.err = binary.Append(c.bytes, binary.LittleEndian, values)
	}
}

// decoder is an outline being read, with the first error.
type decoder struct {
	from   io.Reader
	buffer []byte
	err    error
}

// checked gives zero for a length that no history has, and after any failure.
func (c *decoder) checked(count int64) int {
	if count < 0 || count > math.MaxInt32 {
		c.err = errors.New("the stored outline is damaged")
	}
	if c.err != nil {
		return 0
	}
	return int(count)
}

// take appends the next values to a list.
func take[T byte | int32 | uint32 | uint64](c *decoder, list []T, count int64) []T {
	start, more := len(list), c.checked(count)
	list = withRoom(list, more)[:start+more]
	for part := range slices.Chunk(list[start:], len(c.buffer)/8) {
		encoded := c.buffer[:binary.Size(part)]
		if _, c.err = io.ReadFull(c.from, encoded); c.err == nil {
			_, c.err = binary.Decode(encoded, binary.LittleEndian, part)
		}
		if c.err != nil {
			break
		}
	}
	return list
}

// withRoom leaves some to spare, so that the later parts and the new commits need no copy of the whole.
func withRoom[T any](list []T, more int) []T {
	const sparePart = 32
	if len(list)+more <= cap(list) {
		return list
	}
	return append(make([]T, 0, len(list)+more+more/sparePart), list...)
}
