package change

// Statement is what one message says about one pull request, before the commit graph is consulted.
type Statement struct {
	Number int   // Zero when the message does not give it.
	Forge  Forge // Empty when the form does not tell.
	// Squash marks a form that an ordinary commit can imitate, such as "Title (#N)".
	// It counts only on a first-parent line.
	Squash bool
	// Rollup marks a batch whose members are merges nested in it; Member marks those merges.
	Rollup, Member bool

	ReviewURL string // On Gerrit, the address that the number ends.

	Author     string // A login.
	HeadBranch string
	BaseBranch string // Only where the message names it.
	Title      string // Empty when the message has none.
	Body       string // The description: no subject, banner or title, and "\n" line ends.
	Batch      []int  // As listed.

	Note                  *Note
	NoNoteNeeded          bool
	SIGs, Kinds, Areas    []string
	Priority              string
	Assignees, CC         []string
	Fixes, Mentions       []Ref
	CherryPickOf, Reverts []int
	PickedCommits         []string // Hashes, perhaps abbreviated.
	RevertedCommits       []string // Hashes, perhaps abbreviated.
	RevertedTitle         string   // The X of a title `Revert "X"`.
}

// Pull starts a record from the statement and the commit that carries it.
func (s Statement) Pull(repo string, commit Commit) Record {
	pull := Record{
		Summary: Summary{
			Repo: repo, Number: s.Number, Title: s.Title, Author: s.Author,
			MergedAt: commit.Time, Commit: commit.SHA, Branch: s.BaseBranch, HeadBranch: s.HeadBranch,
			Note: s.Note, NoNoteNeeded: s.NoNoteNeeded, Kinds: s.Kinds, Areas: s.Areas, Priority: s.Priority,
			Assignees: s.Assignees, CC: s.CC, Fixes: s.Fixes, Mentions: s.Mentions, Batch: s.Batch,
			Links: s.Links(),
		},
		Detail: Detail{Body: s.Body, Message: commit.Message, Paths: commit.Paths},
	}
	if s.Number != 0 {
		pull.NumberSource = FromSubject
	}
	if s.Forge == Gerrit {
		pull.NumberSource, pull.ReviewURL = FromTrailer, s.ReviewURL
	}
	for _, name := range s.SIGs {
		pull.SIGs = append(pull.SIGs, SIG{Name: name, Source: Declared})
	}
	return pull
}

// Links gives what the statement says that it picks and reverts, for when there is no history to look that up in.
func (s Statement) Links() (links []Link) {
	for _, number := range s.CherryPickOf {
		links = append(links, Link{Type: BackportOf, Name: Name{Number: number}, Evidence: Stated})
	}
	for _, number := range s.Reverts {
		links = append(links, Link{Type: Reverts, Name: Name{Number: number}, Evidence: Stated})
	}
	return links
}
