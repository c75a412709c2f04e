package lineage

import (
	"slices"
	"strings"

	"github.com/mergedex/mergedex/internal/change"
)

// Version is a tag that names a version.
type Version struct {
	Tag        string
	Line       string // "1.9"
	Prerelease bool
	Node       Node
}

// parseVersion leaves out a lone number, which is more often a date or a moving tag.
func parseVersion(tag string) (Version, bool) {
	parsed, ok := change.ParseVersion(tag)
	if !ok || parsed.Family() != "" || !strings.Contains(tag, ".") {
		return Version{}, false
	}
	return Version{Tag: tag, Line: parsed.Line, Prerelease: parsed.Prerelease()}, true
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
	slices.SortFunc(versions, func(a, b Version) int { return change.CompareVersions(a.Tag, b.Tag) })
	// Some projects move v1.2 along with each v1.2.x. Read as v1.2.0, it would take their changes.
	patched := map[Version]bool{}
	for _, version := range versions {
		if !version.namesLine() && !version.Prerelease {
			patched[Version{Line: version.Line, Node: version.Node}] = true
		}
	}
	return slices.DeleteFunc(versions, func(v Version) bool { return v.namesLine() && patched[Version{Line: v.Line, Node: v.Node}] })
}

func (v Version) namesLine() bool { return strings.TrimPrefix(v.Tag, "v") == v.Line }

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
