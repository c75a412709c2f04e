// Package manifest reads which dependencies a change to a file such as go.mod altered.
// Another format is one more file with a parser, and a line in parsers.
package manifest

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/mergedex/mergedex/internal/change"
)

// parsers goes by the name of the file.
var parsers = map[string]func(content []byte) (Requirements, error){
	"go.mod": parseGoMod,
}

// Requirements is what one version of a manifest asks for, by module.
type Requirements map[string]requirement

type requirement struct {
	version  string
	indirect bool
	local    bool // It is taken from a folder, so its version means nothing.
}

// Is reports whether a path is a manifest of the project, and not of a test's fixture.
func Is(filePath string) bool {
	return parsers[path.Base(filePath)] != nil && !strings.Contains("/"+filePath, "/testdata/")
}

// Parse reads a file for which Is holds.
func Parse(filePath string, content []byte) (Requirements, error) {
	return parsers[path.Base(filePath)](content)
}

// Compare lists the modules whose versions differ, by name. A manifest that does not exist is nil.
func Compare(filePath string, before, after Requirements) []change.DependencyChange {
	either := Requirements{}
	maps.Copy(either, before)
	maps.Copy(either, after)
	var changes []change.DependencyChange
	for module, latest := range either {
		from, to := before[module], after[module]
		if from.version != to.version && !from.local && !to.local {
			changes = append(changes, change.DependencyChange{
				Manifest: filePath, Module: change.CleanText(module), Indirect: latest.indirect,
				From: change.CleanText(from.version), To: change.CleanText(to.version),
			})
		}
	}
	slices.SortFunc(changes, func(a, b change.DependencyChange) int { return strings.Compare(a.Module, b.Module) })
	return changes
}
