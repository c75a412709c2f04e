package ingest

import (
	"context"
	"slices"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/derive"
	"github.com/mergedex/mergedex/internal/store"
)

// readStep reads the new commits, and of the stored ones only those that these touch. It gives nil if that will not do.
func (r *reading) readStep(ctx context.Context, lease *store.Lease) (*derive.Draft, error) {
	facts, err := lease.FactsButCommits(ctx)
	if err != nil || !change.SameRefs(facts.Tips, r.tips) {
		return nil, err
	}
	stored := &derive.Stored{Repo: lease.Repo, Tips: facts.Tips, Files: facts.Files}
	if stored.Memo, err = lease.Memo(ctx); err != nil || stored.Memo.Summary == nil {
		return nil, err
	}
	if stored.Batches, err = lease.BatchMembers(ctx); err != nil {
		return nil, err
	}
	r.begin(ctx, &store.Update{Facts: facts})
	if err := r.log(ctx, stored.Tips, func(*change.Commit) bool { return true }); err != nil {
		return nil, err
	}
	if err := r.readHeads(ctx); err != nil {
		return nil, err
	}
	facts.Tips, r.update.NewCommits = r.tips, slices.Clone(facts.Commits)
	draft := derive.Resume(facts, stored)
	if draft == nil {
		return nil, nil
	}
	if err := r.readContents(ctx, draft); err != nil {
		return nil, err
	}
	// A clone that has gained its file contents has them for the old commits too.
	if r.update.Diffs != nil && !lease.Repo.Traits.Code {
		return nil, nil
	}
	if err := load(ctx, lease, draft, draft.Reached()); err != nil {
		return nil, err
	}
	related, ok := draft.Related()
	if !ok {
		return nil, nil
	}
	return draft, load(ctx, lease, draft, related)
}

func load(ctx context.Context, lease *store.Lease, draft *derive.Draft, hashes []string) error {
	commits, err := lease.Commits(ctx, hashes)
	draft.Add(commits)
	return err
}
