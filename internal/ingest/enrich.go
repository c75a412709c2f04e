package ingest

import (
	"context"
	"errors"
	"fmt"

	"github.com/mergedex/mergedex/internal/derive"
	"github.com/mergedex/mergedex/internal/github"
	"github.com/mergedex/mergedex/internal/history"
	"github.com/mergedex/mergedex/internal/store"
)

// Enrich adds what GitHub knows to a repository's records. Each page is kept as it comes, so an interrupted run resumes.
func (in *Ingester) Enrich(ctx context.Context, repo string, client *github.Client) (Summary, error) {
	lease, err := in.lockExisting(ctx, repo)
	if err != nil {
		return Summary{}, err
	}
	defer lease.Release(ctx)
	if lease.Repo.Forge != history.GitHub {
		return Summary{}, fmt.Errorf("the pull requests of %s were merged on %s, so GitHub does not know them", lease.Repo.Name, lease.Repo.Forge)
	}
	return in.enrich(ctx, lease, client)
}

func (in *Ingester) enrich(ctx context.Context, lease *store.Lease, client *github.Client) (Summary, error) {
	fetched := 0
	fetchErr := client.MergedPulls(ctx, lease.Repo.Name, lease.Settings.GitHubCheckpoint, func(page github.Page) error {
		fetched += len(page.Pulls)
		in.warn(page.Warnings...)
		in.progress("Fetching from GitHub", min(fetched, page.Total), page.Total)
		return lease.SaveGitHub(ctx, page.Pulls, page.Checkpoint)
	})
	if !lease.Settings.Underived || ctx.Err() != nil {
		return unchanged(lease), fetchErr
	}
	// What was fetched before a failure is worth showing.
	facts, err := lease.Facts(ctx)
	if err != nil {
		return Summary{}, errors.Join(fetchErr, err)
	}
	summary, err := in.save(ctx, lease, derive.Start(lease.Repo.Name, facts), &store.Update{Facts: facts})
	return summary, errors.Join(fetchErr, err)
}
