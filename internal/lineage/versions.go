package lineage

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/mod/semver"
)

// Version is a tag that names a version.
type Version struct {
	Tag        string
	Line       string // "1.9"
	Prerelease bool
	Node       Node

	semver string
}

// parseVersion takes v1.2.3, 1.2.3, v1.2 and their prereleases. A lone number is more often a date or a moving tag.
func parseVersion(tag string) (Version, bool) {
	text := "v" + strings.TrimPrefix(tag, "v")
	if core, prerelease, found := strings.Cut(text, "-"); found && strings.Count(core, ".") == 1 {
		text = core + ".0-" + prerelease
	}
	if !semver.IsValid(text) || !strings.Contains(tag, ".") {
		return Version{}, false
	}
	return Version{Tag: tag, Line: semver.MajorMinor(text)[1:], Prerelease: semver.Prerelease(text) != "", semver: text}, true
}

// Versions lists the tags that are versions, lowest first.
func (g *Graph) Versions() []Version {
	var versions []Version
	for _, tip := range g.Tips {
		if version, ok := parseVersion(tip.Name); ok && tip.Tag {
			version.Node = tip.Node
			versions = append(versions, version)
		}
	}
	slices.SortFunc(versions, func(a, b Version) int {
		// Of two spellings of one version, v1.2.0 comes before v1.2.
		return cmp.Or(semver.Compare(a.semver, b.semver), cmp.Compare(len(b.Tag), len(a.Tag)), cmp.Compare(a.Tag, b.Tag))
	})
	return versions
}

// Stable leaves out the prereleases.
func Stable(versions []Version) []Version {
	return slices.DeleteFunc(slices.Clone(versions), func(v Version) bool { return v.Prerelease })
}

// Earliest gives, for each commit, the index of the first of the versions that contains it, or -1.
// It visits each commit once: what an earlier version marked, its ancestors have too.
func (g *Graph) Earliest(versions []Version) []int {
	earliest := slices.Repeat([]int{-1}, len(g.Commits))
	for i, version := range versions {
		for stack := []Node{version.Node}; len(stack) > 0; {
			node := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			if earliest[node] < 0 {
				earliest[node] = i
				stack = append(stack, g.parents[node]...)
			}
		}
	}
	return earliest
}

// Previous picks, among the lower versions, the one that a version's changes are counted from.
// That is the highest that it contains, and for a stable version a stable one.
// Where lines live on branches it contains none of the line before, whose first release then stands in.
func Previous(version Version, lower []Version, ancestors Set) (previous Version, ok bool) {
	if !version.Prerelease {
		lower = Stable(lower)
	}
	for _, candidate := range slices.Backward(lower) {
		switch {
		case ok && !version.Prerelease && candidate.Line != previous.Line:
			return previous, true
		case ancestors.Has(candidate.Node), !version.Prerelease && candidate.Line == version.Line:
			return candidate, true
		case !ok || !version.Prerelease:
			previous, ok = candidate, true
		}
	}
	return previous, ok
}
