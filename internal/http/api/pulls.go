package api

import (
	"context"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/http/wire"
)

type pullParams struct {
	RepoParams
	Number string `path:"number" doc:"The pull request's number."`
}

type commitParams struct {
	RepoParams
	SHA string `path:"sha" doc:"A commit's hash, 7 digits or more."`
}

type entryParams struct {
	RepoParams
	Hash string `path:"hash" doc:"The record's entry."`
}

func (h *handlers) routePulls(r *registry) {
	get(r, operation{
		id: "get-pull", path: repoPath + "/pulls/{number}", example: repoPath + "/pulls/{pull}",
		summary:     "Get a pull request",
		description: "The whole record: description, note, SIGs with their evidence, backports, reverts, releases, paths and commits.",
	}, h.getPull)
	get(r, operation{
		id: "get-pull-by-commit", path: repoPath + "/commits/{sha}", example: repoPath + "/commits/{commit}",
		summary:     "Get the pull request that brought a commit",
		description: "The commit may be the merge, a copy of it, or one of the pull request's own.",
	}, h.getPullByCommit)
	get(r, operation{
		id: "get-pull-by-entry", path: repoPath + "/entries/{hash}", example: repoPath + "/entries/{entry}",
		summary:     "Get a record whose number was unknown",
		description: "Such records come from text dumps. The address keeps working once the number is learnt.",
	}, h.getPullByEntry)
}

func (h *handlers) getPull(ctx context.Context, in *pullParams) (wire.Pull, error) {
	number, err := parseNumber(in.Number)
	if err != nil {
		return wire.Pull{}, err
	}
	pull, err := h.Reader.Pull(ctx, change.NumberID(in.fullName(), number))
	if change.IsProblem(err, change.NotFound) {
		// The repository is looked up only now, to name the true cause at no cost to the usual case.
		if _, repoErr := h.repo(ctx, in.RepoParams); repoErr != nil {
			err = repoErr
		}
	}
	return wire.NewPull(pull), err
}

func (h *handlers) getPullByCommit(ctx context.Context, in *commitParams) (wire.Pull, error) {
	repo, err := h.repo(ctx, in.RepoParams)
	if err != nil {
		return wire.Pull{}, err
	}
	pull, err := h.Reader.PullByCommit(ctx, repo, in.SHA)
	return wire.NewPull(pull), err
}

func (h *handlers) getPullByEntry(ctx context.Context, in *entryParams) (wire.Pull, error) {
	repo, err := h.repo(ctx, in.RepoParams)
	if err != nil {
		return wire.Pull{}, err
	}
	pull, err := h.Reader.PullByEntry(ctx, repo, in.Hash)
	return wire.NewPull(pull), err
}
