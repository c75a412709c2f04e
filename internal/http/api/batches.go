package api

import (
	"context"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/http/wire"
)

type batchParams struct {
	RepoParams
	ID string `path:"id" doc:"The members joined by hyphens, or the number of one member."`
}

func (h *handlers) routeBatches(r *registry) {
	get(r, operation{
		id: "list-batches", path: repoPath + "/batches", example: repoPath + "/batches?limit=5",
		summary:     "List batches",
		description: "The groups of pull requests that were tested together, newest first.",
	}, h.listBatches)
	get(r, operation{
		id: "get-batch", path: repoPath + "/batches/{id}", example: repoPath + "/batches/{batch}",
		summary:     "Get a batch",
		description: "Its members' records, in the order listed.",
	}, h.getBatch)
}

func (h *handlers) listBatches(ctx context.Context, in *repoListParams) (wire.List[wire.Batch], error) {
	repo, err := h.repo(ctx, in.RepoParams)
	if err != nil {
		return wire.List[wire.Batch]{}, err
	}
	page, err := h.Reader.Batches(ctx, repo, in.Cursor, in.Limit)
	return newList(page, func(batch change.MergedBatch) wire.Batch { return wire.NewBatch(repo.Name, batch) }), err
}

func (h *handlers) getBatch(ctx context.Context, in *batchParams) (wire.Batch, error) {
	repo, err := h.repo(ctx, in.RepoParams)
	if err != nil {
		return wire.Batch{}, err
	}
	batch, err := h.Reader.Batch(ctx, repo, in.ID)
	return wire.NewBatch(repo.Name, batch), err
}
