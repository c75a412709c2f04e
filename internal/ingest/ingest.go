// Package ingest orders the stages that take a source to stored records. It holds no rule about content.
package ingest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"strings"

	"github.com/mergedex/mergedex/internal/derive"
	"github.com/mergedex/mergedex/internal/history"
	"github.com/mergedex/mergedex/internal/store"
)

// Ingester writes to one database. Only DB and DataDir must be set.
type Ingester struct {
	DB      *store.DB
	DataDir string    // Clones of remote sources are kept under it.
	Stdin   io.Reader // The source "-".
	// Progress is told of each stage, perhaps from several goroutines. Total is zero when unknown.
	Progress func(stage string, done, total int)
	Warn     func(string)
}

// Request is one run of the ingest command.
type Request struct {
	Sources  []string
	Repo     string   // OWNER/NAME, if the sources do not tell.
	Branches []string // Patterns of more branches to read, now and in later ingests.
	WebURL   string
	Replace  bool // Forget what is stored under the name.
	Sample   bool
}

// Summary is what an ingest did to one repository.
type Summary struct {
	Repo string
	store.Tally
	Unattributed int // Commits that belong to no pull request.
}

func (s Summary) String() string {
	var removed string
	if s.Removed > 0 {
		removed = fmt.Sprintf(", %d removed", s.Removed)
	}
	return fmt.Sprintf("%s: %d added, %d updated, %d unchanged%s; commits that belong to no pull request: %d",
		s.Repo, s.Added, s.Updated, s.Unchanged, removed, s.Unattributed)
}

// Ingest reads each git source, then all the dumps together. Each of those steps is stored whole or not at all,
// and the summaries are of those that were.
func (in *Ingester) Ingest(ctx context.Context, request Request) ([]Summary, error) {
	if err := request.check(); err != nil {
		return nil, err
	}
	sources, err := in.openSources(ctx, request)
	if err != nil {
		return nil, err
	}
	var summaries []Summary
	for _, source := range sources {
		summary, err := in.ingestSource(ctx, source, request)
		if err != nil {
			return summaries, err
		}
		summaries = append(summaries, summary)
		// Later sources of the same name add to the first.
		request.Replace = request.Replace && request.Repo == ""
	}
	return summaries, nil
}

func (r *Request) check() error {
	if r.Repo != "" && !history.ValidRepoName(r.Repo) {
		return history.Problemf(history.Invalid, "--repo takes OWNER/NAME, such as kubernetes/kubernetes")
	}
	if r.WebURL == "" {
		return nil
	}
	address, err := url.Parse(r.WebURL)
	if err != nil || address.Scheme != "https" && address.Scheme != "http" || address.Host == "" ||
		address.User != nil || address.RawQuery != "" || address.Fragment != "" {
		return history.Problemf(history.Invalid, "--web-url takes the address of the repository's page, such as https://git.example.org/owner/name")
	}
	r.WebURL = strings.TrimSuffix(strings.TrimRight(address.String(), "/"), ".git")
	return nil
}

func (in *Ingester) ingestSource(ctx context.Context, source source, request Request) (Summary, error) {
	lease, err := in.lock(ctx, source.repo)
	if err != nil {
		return Summary{}, err
	}
	defer lease.Release(ctx)
	if source.dumps != nil {
		return in.ingestDumps(ctx, lease, source.dumps, request)
	}
	summary, err := in.ingestGit(ctx, lease, source, request)
	if err == nil {
		return summary, lease.MarkSynced(ctx)
	}
	if source.address() == lease.Settings.Source && ctx.Err() == nil {
		// The first failure is the one to report, should this fail too.
		_ = lease.MarkFailed(ctx, err.Error())
	}
	return summary, err
}

func (in *Ingester) lock(ctx context.Context, repo string) (*store.Lease, error) {
	lease, err := in.DB.Writer.TryLock(ctx, repo)
	if errors.Is(err, store.ErrBusy) {
		in.progress("Waiting for another ingest of "+repo, 0, 0)
		return in.DB.Writer.Lock(ctx, repo)
	}
	return lease, err
}

func (in *Ingester) lockExisting(ctx context.Context, repo string) (*store.Lease, error) {
	lease, err := in.lock(ctx, repo)
	if err == nil && !lease.Exists() {
		lease.Release(ctx)
		return nil, history.Problemf(history.NotFound, "%s has not been ingested; `mergedex repos list` shows what has", repo)
	}
	return lease, err
}

// settings lays a request over what earlier ones said.
func (r *Request) settings(lease *store.Lease) history.Settings {
	settings := lease.Settings
	if r.Replace {
		settings = history.Settings{}
	}
	settings.Sample = settings.Sample || r.Sample
	if r.WebURL != "" {
		settings.WebURL = r.WebURL
		if (history.Upstream{WebURL: r.WebURL}).SiteURL() == r.WebURL {
			settings.WebURL += "/" + lease.Repo.Name
		}
	}
	return settings
}

// newUpdate starts from the stored facts, or from none if the request replaces them.
func (r *Request) newUpdate(ctx context.Context, lease *store.Lease) (*store.Update, error) {
	if r.Replace || !lease.Exists() {
		return &store.Update{Facts: &history.Facts{}, Afresh: true}, nil
	}
	facts, err := lease.Facts(ctx)
	return &store.Update{Facts: facts}, err
}

// save finishes the records and stores them with the facts.
func (in *Ingester) save(ctx context.Context, lease *store.Lease, draft *derive.Draft, update *store.Update) (Summary, error) {
	in.progress("Linking records", 0, 0)
	update.Facts.Underived = false
	update.Derive = func() *history.Derived {
		derived, warnings := draft.Finish()
		in.warn(warnings...)
		in.progress("Saving", 0, 0)
		return derived
	}
	tally, err := lease.Save(ctx, update)
	return Summary{Repo: lease.Repo.Name, Tally: tally, Unattributed: lease.Repo.Counts.Unattributed}, err
}

func unchanged(lease *store.Lease) Summary {
	counts := lease.Repo.Counts
	return Summary{Repo: lease.Repo.Name, Tally: store.Tally{Unchanged: counts.Pulls}, Unattributed: counts.Unattributed}
}

func (in *Ingester) progress(stage string, done, total int) {
	if in.Progress != nil {
		in.Progress(stage, done, total)
	}
}

func (in *Ingester) warn(warnings ...string) {
	for _, warning := range warnings {
		if in.Warn != nil {
			in.Warn(warning)
		}
	}
}
