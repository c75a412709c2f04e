package derive

import (
	"slices"
	"strconv"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/derive/lineage"
	"github.com/mergedex/mergedex/internal/derive/message"
)

// key stands for something through which two changes can affect each other: a number, a commit, a patch or a title.
// Changes that share no key, directly or through others, can be derived apart. So whatever linking looks up must be a key.
// That unlike things may have one key only costs time.
type key uint32

func numberKey(number int) key { return key(number) * 2654435761 }
func textKey(text string) key  { return key(change.Digest(text)) }

func hashKey(hash string) key {
	digits, _ := strconv.ParseUint(hash[:min(len(hash), lineage.ShortestHash)], 16, 32)
	return key(digits)
}

// addKeys keeps in the outline the keys that it cannot work out from its own parts.
func (d *Draft) addKeys(records []*record) {
	var keys []key
	for _, r := range records {
		if r.unit == nil {
			continue
		}
		keys = keys[:0]
		for _, number := range slices.Concat(r.says.picks, r.says.reverts, r.says.revertedRequests, r.Batch, []int{r.says.titleNumber}) {
			if number != 0 {
				keys = append(keys, numberKey(number))
			}
		}
		hashes := slices.Concat(r.says.pickedCommits, r.says.revertedCommits)
		texts := append(d.titles(r), r.patch, change.BareTitle(r.says.revertedTitle))
		for _, node := range d.withLanding(r) {
			hashes = append(hashes, message.PickedCommits(d.commits[node].Message)...)
			texts = append(texts, message.ChangeID(d.commits[node].Message))
		}
		for _, hash := range hashes {
			keys = append(keys, hashKey(hash))
		}
		for _, text := range texts {
			if text != "" {
				keys = append(keys, textKey(text))
			}
		}
		slices.Sort(keys)
		for _, k := range slices.Compact(keys) {
			d.outline.Keys = append(d.outline.Keys, uint64(d.Graph.Index(r.node()))<<32|uint64(k))
		}
	}
}

// allKeys yields each key with the landing commit of a change that has it.
func (d *Draft) allKeys(yield func(lineage.Node, key) bool) {
	const bitsAfterShortHash = 64 - 4*lineage.ShortestHash
	for node := range d.Graph.End() {
		landing := d.Owner[node].Node
		if !yield(landing, key(d.Graph.Digest(node)>>bitsAfterShortHash)) || d.Authorship(node) != 0 && !yield(landing, key(d.Authorship(node))) {
			return
		}
	}
	for _, unit := range d.Units {
		if unit.Number != 0 && !yield(unit.Node, numberKey(unit.Number)) {
			return
		}
		for _, copied := range unit.Copies {
			if !yield(d.Owner[copied].Node, numberKey(unit.Number)) {
				return
			}
		}
	}
	for _, stored := range d.outline.Keys {
		if !yield(d.Graph.Node(int32(stored>>32)), key(stored)) {
			return
		}
	}
}
