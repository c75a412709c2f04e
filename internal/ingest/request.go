package ingest

import (
	"context"
	"net/url"
	"strings"

	"github.com/mergedex/mergedex/internal/history"
	"github.com/mergedex/mergedex/internal/store"
)

// Request is one run of the ingest command.
type Request struct {
	Sources  []string
	Repo     string   // OWNER/NAME, if the sources do not tell.
	Branches []string // Patterns of more branches to read, now and in later ingests.
	WebURL   string
	Replace  bool // Forget what is stored under the name.
	Sample   bool
}

// RequestError is a mistake in how a request is put, as against a fault in one of its sources.
type RequestError string

func (e RequestError) Error() string { return string(e) }

func (r *Request) check() error {
	if r.Repo != "" && !history.ValidRepoName(r.Repo) {
		return RequestError("--repo takes OWNER/NAME, such as kubernetes/kubernetes")
	}
	if r.WebURL == "" {
		return nil
	}
	address, err := url.Parse(r.WebURL)
	if err != nil || address.Scheme != "https" && address.Scheme != "http" || address.Host == "" ||
		address.User != nil || address.RawQuery != "" || address.Fragment != "" {
		return RequestError("--web-url takes the address of the repository's page, such as https://git.example.org/owner/name")
	}
	r.WebURL = strings.TrimSuffix(strings.TrimRight(address.String(), "/"), ".git")
	return nil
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
