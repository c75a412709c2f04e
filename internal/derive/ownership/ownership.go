// Package ownership gives pull requests the SIGs that their messages leave out.
package ownership

import (
	"cmp"
	"maps"
	"slices"

	"github.com/mergedex/mergedex/internal/change"
)

// Version rises when the same input would give other SIGs.
const Version = 3

const (
	// maxSIGs is the most that OWNERS files give a pull request, and the number at which inference stops.
	maxSIGs = 3
	// maxFolders is the most that a change on one subject is taken to touch.
	maxFolders = 12
	// A SIG from OWNERS files needs one part in minorPart of the files that the leading SIG has.
	minorPart = 4
)

// Assign adds SIGs from OWNERS files, and inferred ones, to the pull requests of one repository.
// The result does not depend on the order of either list. It warns of the OWNERS files that it cannot read.
func Assign(pulls []*change.Record, files []change.File) (warnings []string) {
	owners, warnings := newTree(files)
	for _, pull := range pulls {
		pull.SIGs = statedSIGs(pull)
	}
	if !owners.namesSIGs() && !slices.ContainsFunc(pulls, func(pull *change.Record) bool { return len(pull.SIGs) > 0 }) {
		return warnings
	}
	past := newTimeline(pulls)
	// A deleted OWNERS file speaks for a folder that went with it, not for one that lived on without it.
	maps.DeleteFunc(owners, func(folder string, file ownersFile) bool { return file.gone && past.outlivedOwners(folder) })
	paths := newLayout(owners, past.moves(owners))
	changes := make([]*subject, len(pulls))
	for i, pull := range pulls {
		changes[i] = newChange(pull, paths)
		changes[i].applyOwners()
	}
	learnt, relatives := learn(changes, paths), newFamily(changes)
	for _, c := range changes {
		if len(c.stated) == 0 && len(relatives.originals(c)) == 0 {
			learnt.infer(c)
		}
	}
	relatives.inherit()
	return warnings
}

func statedSIGs(pull *change.Record) []change.SIG {
	var stated []change.SIG
	for _, sig := range pull.SIGs {
		if sig.Source.Stated() {
			stated = append(stated, sig)
		}
	}
	return stated
}

// subject is a pull request with the clues to its subject. The lists are sorted and have no repeats.
type subject struct {
	*change.Record
	files                 []*file // Without generated and vendored ones, unless there are no others.
	folders               []*folder
	titleWords, pathWords []string
	stated                []string
	original              bool // Neither a backport nor a revert.
}

func newChange(pull *change.Record, paths *layout) *subject {
	c := &subject{
		Record: pull, files: paths.telling(pull.Paths), titleWords: words(pull.Title),
		original: len(pull.CherryPickOf)+len(pull.Reverts) == 0,
	}
	for _, sig := range pull.SIGs {
		c.stated = append(c.stated, sig.Name)
	}
	for _, f := range c.files {
		c.folders = append(c.folders, f.folder)
	}
	c.folders = slices.Compact(c.folders)
	slices.SortFunc(c.folders, func(a, b *folder) int { return cmp.Compare(a.path, b.path) })
	c.folders = slices.Compact(c.folders)
	if !c.sweeping() {
		for _, f := range c.folders {
			c.pathWords = append(c.pathWords, f.words...)
		}
		for _, f := range c.files {
			c.pathWords = append(c.pathWords, f.words...)
		}
		slices.Sort(c.pathWords)
		c.pathWords = slices.Compact(c.pathWords)
	}
	return c
}

func (c *subject) sweeping() bool { return len(c.folders) > maxFolders }

// labelled reports whether GitHub's labels have settled its SIGs. One that is also declared has that source.
func (c *subject) labelled() bool {
	return slices.ContainsFunc(c.SIGs, func(s change.SIG) bool { return s.Source == change.Labelled }) ||
		slices.ContainsFunc(c.Labels, func(label string) bool {
			_, ok := labelSIG(label)
			return ok
		})
}

func (c *subject) has(name string) bool {
	return slices.ContainsFunc(c.SIGs, func(s change.SIG) bool { return s.Name == name })
}

func (c *subject) add(name string, source change.SIGSource, evidence string) {
	if !c.has(name) {
		c.SIGs = append(c.SIGs, change.SIG{Name: name, Source: source, Evidence: evidence})
	}
}

// applyOwners adds the union of its files' claims, the SIG with most files first, less those that it only brushes.
func (c *subject) applyOwners() {
	if c.labelled() {
		return
	}
	type share struct {
		claim
		files int
	}
	var shares []*share
	bySIG := map[string]*share{}
	for _, f := range c.files {
		for _, claim := range f.claims {
			if bySIG[claim.sig] == nil {
				bySIG[claim.sig] = &share{claim: claim}
				shares = append(shares, bySIG[claim.sig])
			}
			bySIG[claim.sig].files++
		}
	}
	slices.SortStableFunc(shares, func(a, b *share) int { return b.files - a.files })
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
