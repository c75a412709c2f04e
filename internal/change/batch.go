package change

import (
	"strconv"
	"strings"
	"time"
)

// Batch is the pull requests that were tested together, as listed.
type Batch []int

// ID is the members joined by "-".
func (b Batch) ID() string {
	members := make([]string, len(b))
	for i, number := range b {
		members[i] = strconv.Itoa(number)
	}
	return strings.Join(members, "-")
}

// ParseBatch is the inverse of ID.
func ParseBatch(id string) (Batch, bool) {
	var batch Batch
	for member := range strings.SplitSeq(id, "-") {
		number, ok := ParseNumber(member)
		if !ok {
			return nil, false
		}
		batch = append(batch, number)
	}
	return batch, true
}

// MergedBatch is a batch with the records of its members.
type MergedBatch struct {
	Members  Batch
	MergedAt time.Time // When the last message that lists it merged.
	Pulls    []Summary // In listed order. A member that never merged here is absent.
}
