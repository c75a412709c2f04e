package derive

import (
	"slices"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/derive/lineage"
)

// releases lists the versions highest first, each with the size of its range.
func (d *Draft) releases(versions []lineage.Version) []change.Release {
	landedBy := make([][]int, len(d.graph.Commits))
	for _, m := range d.merges {
		for _, node := range m.landings() {
			landedBy[node] = append(landedBy[node], m.Number)
		}
	}
	releases := make([]change.Release, len(versions))
	var last lineage.Set // Of the version before, which is most often the previous one.
	for i, version := range versions {
		commit, contained := d.graph.Commits[version.Node], d.graph.Ancestors(version.Node)
		release := change.Release{Tag: version.Tag, Line: version.Line, Prerelease: version.Prerelease, Commit: commit.SHA, Time: commit.Time}
		var before lineage.Set
		if previous, ok := lineage.Previous(version, versions[:i], contained); ok {
			if release.Previous, before = previous.Tag, last; previous != versions[i-1] {
				before = d.graph.Ancestors(previous.Node)
			}
		}
		pulls := map[int]bool{}
		for node := range contained.Without(before) {
			for _, number := range landedBy[node] {
				pulls[number] = true
			}
		}
		release.Pulls = len(pulls)
		releases[i], last = release, contained
	}
	slices.Reverse(releases)
	return releases
}
