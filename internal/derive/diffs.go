package derive

import (
	"slices"

	"github.com/mergedex/mergedex/internal/change"
)

// addDiff sums up what the commits changed.
func (d *Draft) addDiff(r *record) {
	nodes := d.DiffCommits(r.unit)
	var stats change.DiffStats
	var dependencies [][]change.DependencyChange
	r.Paths = nil
	for _, node := range nodes {
		commit := d.commits[node]
		if r.Paths == nil {
			r.Paths = slices.Clip(commit.Paths)
		} else {
			r.Paths = append(r.Paths, commit.Paths...)
		}
		if code := commit.Code; code != nil {
			r.DiffCommits, r.Renames = append(r.DiffCommits, commit.SHA), append(r.Renames, code.Renames...)
			r.patch += code.Patch
			stats.Files = code.Stats.Files
			stats.Added += code.Stats.Added
			stats.Removed += code.Stats.Removed
			if len(code.Dependencies) > 0 {
				dependencies = append(dependencies, code.Dependencies)
			}
		}
	}
	if len(nodes) > 1 {
		r.Paths = slices.Compact(slices.Sorted(slices.Values(r.Paths)))
		stats.Files = len(r.Paths) - len(r.Renames)
	}
	if len(r.DiffCommits) > 0 {
		r.Stats = &stats
	}
	if len(dependencies) > 0 {
		r.Dependencies = change.JoinDependencies(dependencies...)
	}
}
