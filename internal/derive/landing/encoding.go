package landing

import (
	"encoding/binary"
	"errors"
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
	c := &codec{bytes: make([]byte, 0, binary.Size(lengths{})+len(skeleton.Hashes)+bytesOfCommit*skeleton.Len()+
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

// DecodeOutline reads what successive calls of EncodeSince gave, joined.
func DecodeOutline(encoded []byte) (*Outline, error) {
	o := &Outline{}
	for c := (&codec{bytes: encoded}); len(c.bytes) > 0; {
		header := take[lengths](c, nil, 1)
		if c.err != nil {
			return nil, c.err
		}
		size := header[0]
		o.Skeleton.Hashes = take(c, o.Skeleton.Hashes, size.HashBytes)
		o.Skeleton.ParentEnds = take(c, o.Skeleton.ParentEnds, size.Commits)
		o.Skeleton.Parents = take(c, o.Skeleton.Parents, size.Parents)
		o.Times, o.Authors = take(c, o.Times, size.Commits), take(c, o.Authors, size.Commits)
		o.Authorships = take(c, o.Authorships, size.Commits)
		words := take[uint32](c, nil, claimWords*size.Claims)
		for o.Claims = withRoom(o.Claims, len(words)/claimWords); len(words) > 0; words = words[claimWords:] {
			o.Claims = append(o.Claims, Claim{
				int32(words[0]), int32(words[1]), words[2], Flags(words[3] >> 8), uint8(words[3]),
			})
		}
		o.Keys = take(c, o.Keys, size.Keys)
		if c.err != nil {
			return nil, c.err
		}
	}
	return o, nil
}

// codec is bytes being written or read, with the first error.
type codec struct {
	bytes []byte
	err   error
}

func put[T any](c *codec, values []T) {
	if c.err == nil {
		c.bytes, c.err = binary.Append(c.bytes, binary.LittleEndian, values)
	}
}

// take appends the next values to a list.
func take[T any](c *codec, list []T, count int64) []T {
	if count < 0 || count > int64(len(c.bytes)) {
		c.err = errors.New("the stored outline is cut short")
	}
	if c.err != nil || count == 0 {
		return list
	}
	start := len(list)
	list = withRoom(list, int(count))[:start+int(count)]
	var read int
	read, c.err = binary.Decode(c.bytes, binary.LittleEndian, list[start:])
	c.bytes = c.bytes[read:]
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
