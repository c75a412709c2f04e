// Package ownership gives pull requests the SIGs that their messages leave out.
package ownership

import (
	"slices"

	"github.com/mergedex/mergedex/internal/history"
)

// Version rises when the same input would give other SIGs.
const Version = 1

// Assign adds SIGs from OWNERS files to the pull requests. It warns of the files that it cannot read.
func Assign(pulls []*history.Pull, files []history.OwnersFile) (warnings []string) {
	owners, warnings := newTree(files)
	for _, pull := range pulls {
		if slices.ContainsFunc(pull.SIGs, func(s history.SIG) bool { return s.Source == history.Labelled }) {
			continue
		}
		for _, path := range pull.Paths {
			for _, claim := range owners.claims(path) {
				if !slices.ContainsFunc(pull.SIGs, func(s history.SIG) bool { return s.Name == claim.sig }) {
					pull.SIGs = append(pull.SIGs, history.SIG{Name: claim.sig, Source: history.Owners, Evidence: ownersPath(claim.folder)})
				}
			}
		}
	}
	return warnings
}
