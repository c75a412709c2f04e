package ownership

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/mergedex/mergedex/internal/change"
)

// family links backports and reverts to the pull requests that they repeat or undo.
type family struct {
	byNumber map[int]*subject
	derived  []*subject
}

func newFamily(changes []*subject) family {
	f := family{byNumber: make(map[int]*subject, len(changes))}
	for _, c := range changes {
		if c.Number != 0 {
			f.byNumber[c.Number] = c
		}
		if !c.original {
			f.derived = append(f.derived, c)
		}
	}
	slices.SortFunc(f.derived, func(a, b *subject) int { return cmp.Compare(a.Number, b.Number) })
	return f
}

// originals lists those that are known, by number.
func (f family) originals(c *subject) []*subject {
	if c.original {
		return nil
	}
	numbers := slices.Concat(c.CherryPickOf, c.Reverts)
	slices.Sort(numbers)
	var found []*subject
	for _, number := range slices.Compact(numbers) {
		// Among backports and reverts only lower numbers count, so that there are no circles.
		if other := f.byNumber[number]; other != nil && (other.original || number < c.Number) {
			found = append(found, other)
		}
	}
	return found
}

// inherit gives each backport and revert the SIGs of its originals, in order of number so that chains work.
func (f family) inherit() {
	for _, c := range f.derived {
		if c.labelled() {
			continue
		}
		originals := f.originals(c)
		for _, original := range originals {
			relation := "backport"
			if slices.Contains(c.Reverts, original.Number) {
				relation = "revert"
			}
			for _, sig := range original.SIGs {
				// A pick of many changes is a sweeping one.
				if len(originals) == 1 || len(c.SIGs) < maxSIGs {
					c.add(sig.Name, change.Inferred, fmt.Sprintf("%s of %s%d", relation, c.Forge.PullSign(), original.Number))
				}
			}
		}
	}
}
