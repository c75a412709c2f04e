package change

import (
	"path"
	"slices"
	"strings"
)

// MatchName is path.Match in which, as in git, "*" also matches "/" and a class may start with "!".
// A malformed pattern matches nothing.
func MatchName(pattern, name string) bool {
	asGit := strings.NewReplacer("/", "\x00", "[!", "[^")
	matched, _ := path.Match(asGit.Replace(pattern), asGit.Replace(name))
	return matched
}

// MatchAny reports whether a branch or tag matches one of the patterns.
func MatchAny(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return MatchName(pattern, name) })
}
