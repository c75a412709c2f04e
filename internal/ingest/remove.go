package ingest

import (
	"context"
	"os"

	"github.com/mergedex/mergedex/internal/change"
)

// Remove takes a repository away, with any clone that was made for it.
func (in *Ingester) Remove(ctx context.Context, repo string) (change.Repo, error) {
	lease, err := in.lockExisting(ctx, repo)
	if err != nil {
		return change.Repo{}, err
	}
	defer lease.Release(ctx)
	if err := lease.Remove(ctx); err != nil {
		return change.Repo{}, err
	}
	return lease.Repo, os.RemoveAll(in.mirrorsOf(lease.Repo.Name))
}
