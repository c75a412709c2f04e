package ownership

import (
	"cmp"
	"slices"

	"github.com/mergedex/mergedex/internal/change"
)

// candidate is a change whose SIGs are being worked out. Its record is only read.
type candidate struct {
	record *change.Record
	sigs   []change.SIG
	files  []*file // Without generated and vendored ones, unless there are no others.
}

func newCandidate(record *change.Record, paths *layout) *candidate {
	c := &candidate{record: record, files: paths.mostTelling(record.Paths)}
	for _, sig := range record.SIGs {
		if sig.Source.Stated() {
			c.sigs = append(c.sigs, sig)
		}
	}
	return c
}

// clues are what a change has in common with others of its SIG. The lists are sorted and have no repeats.
type clues struct {
	folders               []*folder
	titleWords, pathWords []string
	author                string
}

func (c *candidate) clues() clues {
	found := clues{titleWords: words(c.record.Title), author: c.record.Author}
	for _, f := range c.files {
		found.folders = append(found.folders, f.folder)
	}
	found.folders = slices.Compact(found.folders)
	slices.SortFunc(found.folders, func(a, b *folder) int { return cmp.Compare(a.path, b.path) })
	found.folders = slices.Compact(found.folders)
	if !found.sweeping() {
		for _, f := range found.folders {
			found.pathWords = append(found.pathWords, f.words...)
		}
		for _, f := range c.files {
			found.pathWords = append(found.pathWords, f.words...)
		}
		slices.Sort(found.pathWords)
		found.pathWords = slices.Compact(found.pathWords)
	}
	return found
}

// sweeping reports whether a change touches too many folders for its paths to tell its subject.
func (c clues) sweeping() bool { return len(c.folders) > maxFolders }

// labelled reports whether GitHub's labels have settled its SIGs. One that is also declared has that source.
func (c *candidate) labelled() bool {
	return slices.ContainsFunc(c.sigs, func(s change.SIG) bool { return s.Source == change.Labelled }) ||
		slices.ContainsFunc(c.record.Labels, func(label string) bool {
			_, ok := labelSIG(label)
			return ok
		})
}

func (c *candidate) add(name string, source change.SIGSource, evidence string) {
	if !slices.ContainsFunc(c.sigs, func(s change.SIG) bool { return s.Name == name }) {
		c.sigs = append(c.sigs, change.SIG{Name: name, Source: source, Evidence: evidence})
	}
}

// applyOwners adds the SIGs that own its files, the one with most files first, less those that it only brushes.
func (c *candidate) applyOwners() {
	if c.labelled() {
		return
	}
	type share struct {
		claim
		files int
	}
	var shares []share
	for _, f := range c.files {
		for _, claim := range f.claims {
			at := slices.IndexFunc(shares, func(s share) bool { return s.sig == claim.sig })
			if at < 0 {
				at, shares = len(shares), append(shares, share{claim: claim})
			}
			shares[at].files++
		}
	}
	slices.SortStableFunc(shares, func(a, b share) int { return b.files - a.files })
	for _, s := range shares[:min(len(shares), maxSIGs)] {
		// With too many SIGs to list, each is measured against the whole change.
		whole := shares[0].files
		if len(shares) > maxSIGs {
			whole = len(c.files)
		}
		if s.files*minorPart >= whole {
			c.add(s.sig, change.Owners, s.evidence)
		}
	}
}
