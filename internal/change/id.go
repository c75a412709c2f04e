package change

import (
	"strconv"
	"strings"
)

// ShortHashLength is how much of a commit's hash is shown.
const ShortHashLength = 9

// ID identifies a change, the same in every database. It is made from the repository and the landing commit,
// so it holds when a number is learnt later. Treat it as opaque: look a change up by its Name.
type ID string

// Name is how a change is known within its repository. A dump's may have no commit, and a pushed commit no number.
type Name struct {
	Number int    `json:"number,omitzero"`
	Commit string `json:"commit,omitzero"`
	Entry  string `json:"entry,omitzero"`
	// SharesCommit marks one of several pull requests that landed as a single commit, which its number tells apart.
	SharesCommit bool `json:"shares_commit,omitzero"`
}

// ID identifies the change that has this name in a repository.
func (n Name) ID(repo string) ID {
	repo = strings.ToLower(repo)
	switch {
	case n.SharesCommit:
		return ID(repo + "@" + n.Commit + "#" + strconv.Itoa(n.Number))
	case n.Commit != "":
		return ID(repo + "@" + n.Commit)
	case n.Number != 0:
		return ID(repo + "#" + strconv.Itoa(n.Number))
	}
	return ID(repo + "@" + strings.ToLower(n.Entry))
}

// Landing undoes Name.ID for a change that has a landing commit. The number is set only if it shares that.
func (id ID) Landing() Name {
	_, rest, _ := strings.Cut(string(id), "@")
	commit, digits, shared := strings.Cut(rest, "#")
	number, _ := ParseNumber(digits)
	return Name{Commit: commit, Number: number, SharesCommit: shared}
}

// IsZero reports whether the name is of no change.
func (n Name) IsZero() bool { return n == Name{} }

// Path is the permalink of the change on this site.
func (n Name) Path(repo string) string {
	switch {
	case n.Number != 0:
		return "/" + repo + "/pull/" + strconv.Itoa(n.Number)
	case n.Entry != "":
		return "/" + repo + "/entry/" + n.Entry
	}
	return "/" + repo + "/commit/" + n.Commit
}

// Label is how text refers to the change: "#12", "!12", or the start of a hash.
func (n Name) Label(forge Forge) string {
	switch {
	case n.Number != 0:
		return forge.PullSign() + strconv.Itoa(n.Number)
	case n.Entry != "":
		return n.Entry
	}
	return ShortHash(n.Commit)
}

// ShortHash abbreviates a commit's hash.
func ShortHash(sha string) string { return sha[:min(len(sha), ShortHashLength)] }
