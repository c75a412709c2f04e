// Package wire is the public JSON, shared by the API, its client and `mergedex parse`.
//
// Scripts depend on these names, so fields are added but never renamed or removed.
// What is unknown is null, and an empty list is [].
package wire

import (
	"time"

	"github.com/mergedex/mergedex/internal/change"
)

// Pull is the whole record of a merged pull request.
type Pull struct {
	Summary
	Body    *string  `json:"body" doc:"The description, in Markdown."`
	Paths   []string `json:"paths" doc:"The files that it changed."`
	Commits []Commit `json:"commits" doc:"The commits that it brought, oldest first."`
}

// Summary is a record as lists give it.
type Summary struct {
	Repo         string     `json:"repo" doc:"OWNER/NAME."`
	Number       *int       `json:"number"`
	NumberSource *string    `json:"number_source" doc:"subject or batch-position."`
	Entry        *string    `json:"entry" doc:"The hash that stands in for a number that a text dump did not give."`
	URL          string     `json:"url" doc:"The path of its page on this server."`
	UpstreamURL  *string    `json:"upstream_url" doc:"Its page on the forge."`
	Title        *string    `json:"title"`
	Author       *string    `json:"author" doc:"A login."`
	AuthorName   *string    `json:"author_name"`
	MergedAt     *time.Time `json:"merged_at"`
	Commit       *string    `json:"commit" doc:"The hash of the merge."`
	Branch       *string    `json:"branch" doc:"The branch that it was merged into."`
	HeadBranch   *string    `json:"head_branch" doc:"The branch that it came from."`

	ReleaseNote *ReleaseNote `json:"release_note" doc:"Null for every way of saying none."`
	SIGs        []SIG        `json:"sigs"`
	Kinds       []string     `json:"kinds"`
	Areas       []string     `json:"areas"`
	Priority    *string      `json:"priority"`
	Assignees   []string     `json:"assignees"`
	CC          []string     `json:"cc"`
	Labels      []string     `json:"labels" doc:"From GitHub, once the repository is enriched."`
	Milestone   *string      `json:"milestone" doc:"From GitHub, once the repository is enriched."`
	Fixes       []string     `json:"fixes" doc:"What the author claims to fix, as OWNER/NAME#N."`
	Mentions    []string     `json:"mentions" doc:"The other references, as OWNER/NAME#N."`

	Batch        *BatchRef  `json:"batch" doc:"From its own message if that lists one, and otherwise from the newest message that names it."`
	OtherBatches []BatchRef `json:"other_batches" doc:"The other batches that list it, newest first."`

	CherryPickOf    []int      `json:"cherry_pick_of" doc:"The pull requests that it backports."`
	OriginalAuthors []string   `json:"original_authors" doc:"Who wrote what it backports."`
	Backports       []Backport `json:"backports"`
	Copies          []Copy     `json:"copies" doc:"Further commits that carry the same merge."`
	Reverts         []int      `json:"reverts"`
	RevertedBy      []int      `json:"reverted_by"`
	RestoredBy      []int      `json:"restored_by" doc:"The reverts of its reverts."`
	Reverted        bool       `json:"reverted" doc:"It was undone on its own branch, and not restored."`

	FirstRelease *string    `json:"first_release" doc:"The lowest version whose tag contains the merge."`
	ShippedIn    []Shipment `json:"shipped_in" doc:"The earliest stable release of the merge and of each backport."`
	MissingFrom  []string   `json:"missing_from" doc:"Release lines that lack it although an older line has it."`
}

// ReleaseNote is what a pull request says for the changelog.
type ReleaseNote struct {
	Text           string `json:"text" doc:"Markdown."`
	ActionRequired bool   `json:"action_required"`
	InheritedFrom  *int   `json:"inherited_from" doc:"The original that a backport took its note from."`
}

// SIG is a special interest group that a pull request belongs to.
type SIG struct {
	Name     string  `json:"name"`
	Source   string  `json:"source" doc:"declared, label, owners or inferred."`
	Evidence *string `json:"evidence" doc:"Why, such as the path of an OWNERS file."`
}

// BatchRef names a batch.
type BatchRef struct {
	ID  string `json:"id"`
	PRs []int  `json:"prs" doc:"The members, as listed."`
}

// Backport is a pull request that picks this one, or picks a pick of it.
type Backport struct {
	Number int     `json:"number"`
	Branch *string `json:"branch"`
}

// Copy is a further commit that carries the same merge.
type Copy struct {
	SHA    string  `json:"sha"`
	Branch *string `json:"branch"`
}

// Shipment is the first stable version to hold a merge or a backport.
type Shipment struct {
	Version  string `json:"version"`
	Via      *int   `json:"via" doc:"The backport that brought it; null for the pull request itself."`
	Reverted bool   `json:"reverted" doc:"The version holds its revert too, so the change did not reach users."`
}

// Commit is a commit that a pull request brought.
type Commit struct {
	SHA     string `json:"sha"`
	Subject string `json:"subject"`
}

// NewPull converts a whole record.
func NewPull(pull change.Record) Pull {
	return Pull{
		Summary: NewSummary(pull.Summary),
		Body:    Known(pull.Body),
		Paths:   NeverNull(pull.Paths),
		Commits: Map(pull.Commits, func(c change.OwnCommit) Commit { return Commit{SHA: c.SHA, Subject: c.Subject} }),
	}
}

// NewSummary converts a record for a list.
func NewSummary(s change.Summary) Summary {
	summary := Summary{
		Repo: s.Repo, Number: Known(s.Number), NumberSource: Known(string(s.NumberSource)), Entry: Known(s.Entry),
		URL: s.Path(), UpstreamURL: Known(s.PullURL(s.Number)),
		Title: Known(s.Title), Author: Known(s.Author), AuthorName: Known(s.AuthorName),
		MergedAt: KnownTime(s.MergedAt), Commit: Known(s.Commit), Branch: Known(s.Branch), HeadBranch: Known(s.HeadBranch),

		SIGs: Map(s.SIGs, newSIG), Kinds: NeverNull(s.Kinds), Areas: NeverNull(s.Areas), Priority: Known(s.Priority),
		Assignees: NeverNull(s.Assignees), CC: NeverNull(s.CC), Labels: NeverNull(s.Labels), Milestone: Known(s.Milestone),
		Fixes: Map(s.Fixes, change.Ref.String), Mentions: Map(s.Mentions, change.Ref.String),

		OtherBatches: Map(s.OtherBatches, newBatchRef),
		CherryPickOf: NeverNull(s.CherryPickOf), OriginalAuthors: NeverNull(s.OriginalAuthors),
		Backports: Map(s.Backports, newBackport), Copies: Map(s.Copies, newCopy),
		Reverts: NeverNull(s.Reverts), RevertedBy: NeverNull(s.RevertedBy), RestoredBy: NeverNull(s.RestoredBy),
		Reverted: s.Reverted,

		FirstRelease: Known(s.FirstRelease), ShippedIn: Map(s.ShippedIn, newShipment), MissingFrom: NeverNull(s.MissingFrom),
	}
	if note := s.Note; note != nil {
		summary.ReleaseNote = &ReleaseNote{Text: note.Text, ActionRequired: note.ActionRequired, InheritedFrom: Known(note.InheritedFrom)}
	}
	if len(s.Batch) > 0 {
		summary.Batch = new(newBatchRef(s.Batch))
	}
	return summary
}

func newSIG(sig change.SIG) SIG {
	return SIG{Name: sig.Name, Source: string(sig.Source), Evidence: Known(sig.Evidence)}
}

func newBatchRef(batch change.Batch) BatchRef { return BatchRef{ID: batch.ID(), PRs: batch} }

func newBackport(b change.Backport) Backport {
	return Backport{Number: b.Number, Branch: Known(b.Branch)}
}

func newCopy(c change.Copy) Copy { return Copy{SHA: c.SHA, Branch: Known(c.Branch)} }

func newShipment(s change.Shipment) Shipment {
	return Shipment{Version: s.Version, Via: Known(s.Via), Reverted: s.Reverted}
}
