// Package describe completes records with what their commits, the project's files and the rest of the history tell.
//
// It works in two steps, so that a new merge costs one merge. Learn reads the settled part of a history once.
// Describe then works on any few changes, and each result depends only on that change, what it picks or reverts,
// the files and the Knowledge.
package describe

import (
	"slices"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/derive/ownership"
)

// Version rises when the same input would give other records.
const Version = 4

// Subject is a change to describe.
type Subject struct {
	*change.Record
	Landing *change.Commit   // Nil for a dump's record.
	Own     []*change.Commit // What it brought, oldest first. For a squash or a pushed commit, just Landing.
	// Picked are the direct originals that it backports, and Reverted what it reverts. Learn does not read them.
	Picked, Reverted []*Subject
}

// Knowledge is what depends on a history as a whole.
type Knowledge struct{}

// Learn reads the settled changes, in any order, and leaves them as they are.
func Learn(repo string, files []change.File, settled []*Subject) (knowledge *Knowledge, warnings []string) {
	return &Knowledge{}, nil
}

// MarshalBinary gives the form to store.
func (k *Knowledge) MarshalBinary() ([]byte, error) { return []byte{}, nil }

// UnmarshalBinary reads what MarshalBinary wrote.
func (k *Knowledge) UnmarshalBinary([]byte) error { return nil }

// FormerNames lists the repository's earlier names.
func (k *Knowledge) FormerNames() []string { return nil }

// Describe fills in the subjects, which must include all that they pick and revert.
func (k *Knowledge) Describe(files []change.File, subjects []*Subject) (warnings []string) {
	records := make([]*change.Record, len(subjects))
	for i, s := range subjects {
		records[i] = s.Record
	}
	return ownership.Assign(records, files)
}

// Affected says what a change of the files reaches: all, when Knowledge must be learnt again, or else the changes
// whose changelog entries differ. A commit's hash may be abbreviated.
func Affected(repo string, before, after []change.File) (all bool, numbers []int, commits []string) {
	return !slices.Equal(before, after), nil, nil
}
