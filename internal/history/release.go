package history

import (
	"cmp"
	"strings"
	"time"

	"golang.org/x/mod/semver"
)

// Release is a tag that is a version.
type Release struct {
	Tag        string    `json:"tag"`
	Line       string    `json:"line"` // "1.9"
	Prerelease bool      `json:"prerelease,omitzero"`
	Commit     string    `json:"commit"`
	Time       time.Time `json:"time"`              // Of the tagged commit.
	Previous   string    `json:"previous,omitzero"` // The tag that its changes are counted from.
	Pulls      int       `json:"pulls"`             // In Previous..Tag.
}

// Semver spells a tag as package semver takes it. v1.2.3, 1.2.3, v1.2 and their prereleases come out valid.
func Semver(tag string) string {
	text := "v" + strings.TrimPrefix(tag, "v")
	if core, prerelease, found := strings.Cut(text, "-"); found && strings.Count(core, ".") == 1 {
		return core + ".0-" + prerelease
	}
	return text
}

// CompareVersions orders tags by semantic version. Of two spellings of one, v1.2.0 comes before v1.2.
func CompareVersions(a, b string) int {
	return cmp.Or(semver.Compare(Semver(a), Semver(b)), cmp.Compare(len(b), len(a)), cmp.Compare(a, b))
}
