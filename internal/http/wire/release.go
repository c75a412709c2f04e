package wire

import (
	"time"

	"github.com/mergedex/mergedex/internal/change"
)

// Release is a tag that is a version.
type Release struct {
	Repo       string     `json:"repo"`
	Tag        string     `json:"tag"`
	URL        string     `json:"url"`
	Line       string     `json:"line" doc:"Such as 1.9."`
	Prerelease bool       `json:"prerelease"`
	Commit     string     `json:"commit"`
	Date       *time.Time `json:"date" doc:"Of the tagged commit."`
	Previous   *string    `json:"previous" doc:"The tag that its changes are counted from."`
	Total      int        `json:"total" doc:"How many pull requests were merged since then."`
}

// NewRelease converts a release of the named repository.
func NewRelease(repo string, release change.Release) Release {
	return Release{
		Repo: repo, Tag: release.Tag, URL: "/" + repo + "/releases/tag/" + EscapeRef(release.Tag),
		Line: release.Line, Prerelease: release.Prerelease, Commit: release.Commit,
		Date: KnownTime(release.Time), Previous: Known(release.Previous), Total: release.Pulls,
	}
}

// ReleaseSummary counts the pull requests of a release.
type ReleaseSummary struct {
	Release
	ActionRequired int     `json:"action_required" doc:"How many have a note that requires action."`
	Backports      int     `json:"backports" doc:"How many are backports."`
	Reverts        int     `json:"reverts" doc:"How many are reverts."`
	SIGs           []Count `json:"sigs"`
	Kinds          []Count `json:"kinds"`
	Authors        []Count `json:"authors"`
}

// Comparison is one page of the pull requests between two refs.
type Comparison struct {
	List[Change]
	Repo string `json:"repo"`
	From string `json:"from"`
	To   string `json:"to"`
}

// Change is a pull request between two refs.
type Change struct {
	Summary
	AlreadyHad *int `json:"already_had" doc:"The pull request by which the older side already had this change."`
}

// Notes is the release notes of a range.
type Notes struct {
	Repo           string        `json:"repo"`
	From           string        `json:"from"`
	To             string        `json:"to"`
	ActionRequired []NoteEntry   `json:"action_required"`
	Sections       []NoteSection `json:"sections" doc:"The other changes, by kind."`
	Reverted       []NoteEntry   `json:"reverted" doc:"Changes that were merged and undone within the range."`
}

// NoteSection is the notes of one kind.
type NoteSection struct {
	Kind   *string     `json:"kind" doc:"Null for changes of no known kind, and no-release-note for those that have only a title."`
	Title  string      `json:"title"`
	Groups []NoteGroup `json:"groups"`
}

// NoteGroup is the notes of one SIG within a section.
type NoteGroup struct {
	SIG     *string     `json:"sig"`
	Entries []NoteEntry `json:"entries"`
}

// NoteEntry is one change in release notes.
type NoteEntry struct {
	Text           string  `json:"text" doc:"Markdown."`
	FromTitle      bool    `json:"from_title" doc:"It has no note, so its title stands in."`
	ActionRequired bool    `json:"action_required"`
	Via            []int   `json:"via" doc:"The backports that brought it into the range."`
	Pull           Summary `json:"pull" doc:"The original."`
}

// Relnote is one change in the format that relnotes.k8s.io loads, which leaves out what is unset.
type Relnote struct {
	Commit         string   `json:"commit"`
	Text           string   `json:"text"`
	Markdown       string   `json:"markdown"`
	Author         string   `json:"author"`
	AuthorURL      string   `json:"author_url"`
	PRURL          string   `json:"pr_url"`
	PRNumber       int      `json:"pr_number"`
	SIGs           []string `json:"sigs,omitempty"`
	Kinds          []string `json:"kinds,omitempty"`
	Areas          []string `json:"areas,omitempty"`
	Feature        bool     `json:"feature,omitempty"`
	ActionRequired bool     `json:"action_required,omitempty"`
}
