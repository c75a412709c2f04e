package wire

import (
	"time"

	"github.com/mergedex/mergedex/internal/change"
)

// Repo is an ingested repository. Its source is left out, since that may be a path on the server.
type Repo struct {
	Name          string     `json:"name" doc:"OWNER/NAME."`
	URL           string     `json:"url"`
	UpstreamURL   *string    `json:"upstream_url"`
	Forge         *string    `json:"forge" doc:"github, gitlab or gitea."`
	DefaultBranch *string    `json:"default_branch"`
	Sample        bool       `json:"sample" doc:"It is the built-in, made-up project."`
	Counts        RepoCounts `json:"counts"`
	SyncedAt      *time.Time `json:"synced_at" doc:"When it was last ingested without error."`
	SyncFailing   bool       `json:"sync_failing" doc:"The latest attempt to sync it failed."`
}

// RepoCounts sizes a repository.
type RepoCounts struct {
	Pulls        int `json:"pulls"`
	Batches      int `json:"batches"`
	SIGs         int `json:"sigs"`
	Releases     int `json:"releases"`
	Commits      int `json:"commits"`
	Unattributed int `json:"unattributed" doc:"Commits that belong to no pull request."`
}

// NewRepo converts a repository.
func NewRepo(repo change.Repo) Repo {
	counts := repo.Counts
	return Repo{
		Name: repo.Name, URL: "/" + repo.Name, UpstreamURL: Known(repo.WebURL), Forge: Known(string(repo.Forge)),
		DefaultBranch: Known(repo.DefaultBranch), Sample: repo.Sample,
		Counts: RepoCounts{
			Pulls: counts.Pulls, Batches: counts.Batches, SIGs: counts.SIGs, Releases: counts.Releases,
			Commits: counts.Commits, Unattributed: counts.Unattributed,
		},
		SyncedAt: KnownTime(repo.SyncedAt), SyncFailing: repo.LastError != "",
	}
}

// Batch is the pull requests that were tested together.
type Batch struct {
	BatchRef
	URL      string     `json:"url"`
	MergedAt *time.Time `json:"merged_at" doc:"When the last message that lists it merged."`
	Pulls    []Summary  `json:"pulls" doc:"In listed order. A member that never merged here is absent."`
}

// NewBatch converts a batch of the named repository.
func NewBatch(repo string, batch change.MergedBatch) Batch {
	ref := newBatchRef(batch.Members)
	return Batch{
		BatchRef: ref, URL: "/" + repo + "/batch/" + ref.ID,
		MergedAt: KnownTime(batch.MergedAt), Pulls: Map(batch.Pulls, NewSummary),
	}
}

// Issue is what refers to an issue, from every ingested repository.
type Issue struct {
	Repo        string    `json:"repo"`
	Number      int       `json:"number"`
	UpstreamURL *string   `json:"upstream_url"`
	FixedBy     []Summary `json:"fixed_by" doc:"Newest first."`
	MentionedBy []Summary `json:"mentioned_by" doc:"Newest first."`
	FixedIn     []Fix     `json:"fixed_in" doc:"The versions that shipped a fix, lowest first within each repository."`
}

// Fix is a version that shipped a fix for an issue.
type Fix struct {
	Repo    string `json:"repo"`
	Version string `json:"version"`
	Pull    *int   `json:"pull" doc:"The pull request that claims the fix."`
	Via     *int   `json:"via" doc:"The backport that brought it to this version."`
}

// Group is a SIG or an author, with the number of its pull requests.
type Group struct {
	Repo  string `json:"repo"`
	Name  string `json:"name"`
	URL   string `json:"url"`
	Total int    `json:"total" doc:"How many pull requests it has."`
}

// GroupSummary counts the pull requests of a SIG or an author.
type GroupSummary struct {
	Group
	Query          string    `json:"query" doc:"The search that lists them."`
	ActionRequired int       `json:"action_required" doc:"How many have a note that requires action."`
	SIGs           []Count   `json:"sigs"`
	Kinds          []Count   `json:"kinds"`
	Authors        []Count   `json:"authors" doc:"The 20 with the most."`
	Folders        []Count   `json:"folders" doc:"The 20 with the most."`
	Releases       []Count   `json:"releases"`
	Months         []Count   `json:"months" doc:"Oldest first, such as 2018-01."`
	Latest         []Summary `json:"latest" doc:"The newest five."`
}
