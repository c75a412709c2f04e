// Package change is the model that every other package shares: changes, links, versions, ranges and facts.
// It imports nothing of ours.
//
// The JSON tags here are the storage format. The public one is in package wire.
package change

import (
	"regexp"
	"strconv"
	"strings"
	"time"
)

// Forge is the kind of site that hosts a repository. It decides links and reference syntax.
type Forge string

// The forges. Gitea covers Forgejo too.
const (
	GitHub    Forge = "github"
	GitLab    Forge = "gitlab"
	Gitea     Forge = "gitea"
	Gerrit    Forge = "gerrit"
	Azure     Forge = "azure"
	Bitbucket Forge = "bitbucket"
)

// Upstream is where a repository lives on the web. Without a WebURL every link is empty.
type Upstream struct {
	Forge  Forge  `json:"forge,omitzero"`
	WebURL string `json:"web_url,omitzero"`
}

// Repo is one ingested repository.
type Repo struct {
	ID   int64
	Name string // OWNER/NAME, in the letter case of its first ingest.
	Upstream
	Source        string // What sync fetches. Empty for dumps; never holds a password.
	DefaultBranch string
	Sample        bool // The built-in, made-up project.
	Counts        Counts
	Traits        Traits
	Position      Position  // The last revision that changed it.
	Revision      int64     // Superseded by Position.
	SyncedAt      time.Time // The last ingest that succeeded.
	LastError     string    // Why the last sync failed; empty after a success.
}

// Traits is what was worked out about a repository as a whole.
type Traits struct {
	MainSeries   string   `json:"main_series,omitzero"`
	SeriesReason string   `json:"series_reason,omitzero"` // Why that series is the main one, as a sentence.
	Lines        []Line   `json:"lines,omitempty"`        // Newest first.
	Code         bool     `json:"code,omitzero"`          // Diffs were read.
	FormerNames  []string `json:"former_names,omitempty"` // Whose references count as its own.
}

// Counts sizes a repository.
type Counts struct {
	Pulls        int `json:"pulls"`
	Changes      int `json:"changes"` // Pull requests, and the commits that came with none.
	Batches      int `json:"batches"`
	SIGs         int `json:"sigs"`
	Releases     int `json:"releases"`
	Commits      int `json:"commits"`
	Unattributed int `json:"unattributed"` // Commits that belong to no pull request.
}

var repoNamePattern = regexp.MustCompile(`^[A-Za-z0-9_][A-Za-z0-9_.-]{0,99}/[A-Za-z0-9_.][A-Za-z0-9_.-]{0,99}$`)

// ValidRepoName reports whether name has the form OWNER/NAME.
func ValidRepoName(name string) bool {
	return repoNamePattern.MatchString(name) && !strings.HasSuffix(name, "/.") && !strings.HasSuffix(name, "/..")
}

// PullSign is what precedes a pull request's number on this forge.
func (f Forge) PullSign() string {
	if f == GitLab {
		return "!"
	}
	return "#"
}

// SharesNumbers reports whether issues and pull requests are numbered in one series.
func (f Forge) SharesNumbers() bool { return f != GitLab }

// PullURL links to a pull request on the forge.
func (u Upstream) PullURL(number int) string {
	if number == 0 {
		return ""
	}
	section := "pull"
	switch u.Forge {
	case GitLab:
		section = "merge_requests"
	case Gitea:
		section = "pulls"
	}
	return u.link(section, strconv.Itoa(number))
}

// IssueURL links to an issue on the forge.
func (u Upstream) IssueURL(number int) string { return u.link("issues", strconv.Itoa(number)) }

// CommitURL links to a commit on the forge.
func (u Upstream) CommitURL(sha string) string { return u.link("commit", sha) }

// SiteURL is the root of the forge, under which users and other repositories live.
func (u Upstream) SiteURL() string {
	scheme, rest, found := strings.Cut(u.WebURL, "://")
	if !found {
		return ""
	}
	host, _, _ := strings.Cut(rest, "/")
	return scheme + "://" + host
}

func (u Upstream) link(section, name string) string {
	if u.WebURL == "" || name == "" {
		return ""
	}
	if u.Forge == GitLab {
		section = "-/" + section
	}
	return u.WebURL + "/" + section + "/" + name
}
