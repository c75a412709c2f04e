package change

// Facts is all that was read about a repository, each source kept apart so that none wipes another.
// Records are a pure function of it.
type Facts struct {
	Settings
	Tips    []Tip
	Commits []*Commit
	Files   []File
	Dumps   []DumpMessage
	GitHub  []GitHubPull
}

// Settings is what a repository's ingests have been told or have found.
type Settings struct {
	Source        string   `json:"source,omitzero"`
	DefaultBranch string   `json:"default_branch,omitzero"`
	Branches      []string `json:"branches,omitempty"`  // Extra patterns.
	Tags          []string `json:"tags,omitempty"`      // Patterns that overrule which tags are the main series.
	SkipTags      []string `json:"skip_tags,omitempty"` // Patterns of tags that are no releases.
	Code          *bool    `json:"code,omitzero"`       // Whether to read diffs. Nil reads them if the source holds file contents.
	WebURL        string   `json:"web_url,omitzero"`    // As given by the operator.
	OriginURL     string   `json:"origin_url,omitzero"` // The web form of the git remote.
	Sample        bool     `json:"sample,omitzero"`
	Shallow       bool     `json:"shallow,omitzero"` // Some stored commits may lack their parents.
	// Digest covers the tips and the rules of the last complete git ingest. While it holds, there is nothing to do.
	Digest           string `json:"digest,omitzero"`
	GitHubCheckpoint string `json:"github_checkpoint,omitzero"`
	Underived        bool   `json:"underived,omitzero"` // Pages from GitHub are stored that the records do not show yet.
}

// Derived is everything that is served about a repository.
type Derived struct {
	Upstream Upstream
	Counts   Counts
	Traits   Traits
	Records  []*Record
	Batches  []MergedBatch // Without Pulls.
	Releases []Release     // Highest version first.
}

// Landing ties a merge commit, or a copy of one, to its record.
type Landing struct {
	SHA          string
	Pull         ID
	Number       int
	CherryPickOf []int
}
