package history

import (
	"strconv"
	"strings"
	"time"
)

// PullID identifies a record, the same in every database: "owner/name#12", or "owner/name@hash" with no number.
type PullID string

// NumberID is the ID of a numbered pull request.
func NumberID(repo string, number int) PullID {
	return PullID(strings.ToLower(repo) + "#" + strconv.Itoa(number))
}

// EntryID is the ID of a record whose number is unknown.
func EntryID(repo, entry string) PullID { return PullID(strings.ToLower(repo + "@" + entry)) }

// Pull is the whole record of one merged pull request. What is unknown is zero.
type Pull struct {
	Summary
	Detail
}

// Summary is the part of a record that lists show.
type Summary struct {
	Repo string `json:"repo"`
	Upstream
	Number       int          `json:"number,omitzero"`
	NumberSource NumberSource `json:"number_source,omitzero"`
	Entry        string       `json:"entry,omitzero"` // Stands in for an unknown number.
	Title        string       `json:"title,omitzero"`
	Author       string       `json:"author,omitzero"`
	AuthorName   string       `json:"author_name,omitzero"`
	MergedAt     time.Time    `json:"merged_at,omitzero"`
	Commit       string       `json:"commit,omitzero"`
	Branch       string       `json:"branch,omitzero"` // The target.
	HeadBranch   string       `json:"head_branch,omitzero"`

	Note      *Note    `json:"note,omitzero"`
	SIGs      []SIG    `json:"sigs,omitempty"`
	Kinds     []string `json:"kinds,omitempty"`
	Areas     []string `json:"areas,omitempty"`
	Priority  string   `json:"priority,omitzero"`
	Assignees []string `json:"assignees,omitempty"`
	CC        []string `json:"cc,omitempty"`
	Labels    []string `json:"labels,omitempty"` // From GitHub.
	Milestone string   `json:"milestone,omitzero"`
	Fixes     []Ref    `json:"fixes,omitempty"`
	Mentions  []Ref    `json:"mentions,omitempty"`

	// Batch comes from its own message if that lists one, and otherwise from the newest message that names it.
	Batch        Batch   `json:"batch,omitempty"`
	OtherBatches []Batch `json:"other_batches,omitempty"` // The rest that list it, newest first.

	CherryPickOf    []int      `json:"cherry_pick_of,omitempty"`
	OriginalAuthors []string   `json:"original_authors,omitempty"` // Who wrote what a backport picks.
	Backports       []Backport `json:"backports,omitempty"`
	Copies          []Copy     `json:"copies,omitempty"`
	Reverts         []int      `json:"reverts,omitempty"`
	RevertedBy      []int      `json:"reverted_by,omitempty"`
	RestoredBy      []int      `json:"restored_by,omitempty"` // Reverts of its reverts.
	Reverted        bool       `json:"reverted,omitzero"`     // Undone on its own branch, and not restored.

	FirstRelease string     `json:"first_release,omitzero"`
	ShippedIn    []Shipment `json:"shipped_in,omitempty"`   // Lowest version first.
	MissingFrom  []string   `json:"missing_from,omitempty"` // Lines ("1.8") that lack it although an older one has it.
	Unreleased   bool       `json:"unreleased,omitzero"`    // There are versions, and none has it or a backport.
}

// Detail is the part of a record that only its own page shows.
type Detail struct {
	Body    string
	Message string // The raw merge message.
	Paths   []string
	Commits []OwnCommit // Oldest first.
}

// NumberSource says how a number was learnt.
type NumberSource string

// The sources of a number.
const (
	FromSubject       NumberSource = "subject"
	FromBatchPosition NumberSource = "batch-position"
)

// Note is a release note.
type Note struct {
	Text           string `json:"text"`
	ActionRequired bool   `json:"action_required,omitzero"`
	InheritedFrom  int    `json:"inherited_from,omitzero"`
}

// SIGSource says how a SIG was learnt.
type SIGSource string

// The sources of a SIG, most trusted first.
const (
	Declared SIGSource = "declared"
	Labelled SIGSource = "label"
	Owners   SIGSource = "owners"
	Inferred SIGSource = "inferred"
)

// Stated reports whether a person named the SIG for this pull request.
func (s SIGSource) Stated() bool { return s == Declared || s == Labelled }

// SIG is a special interest group that a pull request belongs to.
type SIG struct {
	Name     string    `json:"name"`
	Source   SIGSource `json:"source"`
	Evidence string    `json:"evidence,omitzero"` // Such as "pkg/kubelet/OWNERS".
}

// OwnCommit is a commit that a pull request brought.
type OwnCommit struct {
	SHA     string `json:"sha"`
	Subject string `json:"subject"`
	Body    string `json:"body,omitzero"`
}

// Backport is a pull request that picks this one, or picks a pick of it.
type Backport struct {
	Number int    `json:"number"`
	Branch string `json:"branch,omitzero"`
}

// Copy is a further commit that carries the same merge, usually on a release branch.
type Copy struct {
	SHA    string `json:"sha"`
	Branch string `json:"branch,omitzero"`
}

// Shipment is the first stable version to hold a merge, a copy or a backport.
type Shipment struct {
	Version  string `json:"version"`
	Via      int    `json:"via,omitzero"`      // The backport; zero for the pull request itself.
	Reverted bool   `json:"reverted,omitzero"` // The version holds its revert too, so it did not really ship.
}

// ID identifies the record.
func (s *Summary) ID() PullID {
	if s.Number == 0 {
		return EntryID(s.Repo, s.Entry)
	}
	return NumberID(s.Repo, s.Number)
}

// Path is the record's permalink on this site.
func (s *Summary) Path() string {
	if s.Number == 0 {
		return "/" + s.Repo + "/entry/" + s.Entry
	}
	return "/" + s.Repo + "/pull/" + strconv.Itoa(s.Number)
}

// Ref is how other messages refer to the pull request.
func (s *Summary) Ref() Ref {
	return Ref{Repo: s.Repo, Number: s.Number, MergeRequest: !s.Forge.SharesNumbers()}
}

// Batches is every batch that lists the pull request, its own first.
func (s *Summary) Batches() []Batch {
	if len(s.Batch) == 0 {
		return nil
	}
	return append([]Batch{s.Batch}, s.OtherBatches...)
}

// Referrers are the pull requests, from every repository, that refer to one issue or pull request. Newest first.
type Referrers struct {
	FixedBy, MentionedBy []Summary
}
