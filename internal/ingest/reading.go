package ingest

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync/atomic"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/derive"
	"github.com/mergedex/mergedex/internal/source/git"
	"github.com/mergedex/mergedex/internal/store"
)

// reading brings stored facts up to date from a repository, asking git only for what is new.
type reading struct {
	*Ingester
	repository    *git.Repository
	update        *store.Update
	storedDefault string
	storedShallow bool

	stored  map[string]bool
	changed map[string]bool // Commits that are new, or have gained parents or paths.

	paths                 *git.PathReader
	queued                map[*change.Commit]bool
	pathsDone, pathsTotal atomic.Int64
}

func (r *reading) read(ctx context.Context, repo string, tips []change.Tip) (*derive.Draft, error) {
	facts := r.update.Facts
	storedTips := facts.Tips
	ctx, stop := context.WithCancel(ctx)
	r.paths, r.queued = r.repository.NewPathReader(ctx, r.countPath), map[*change.Commit]bool{}
	defer func() {
		stop()
		_ = r.paths.Wait() // After a failure, which is the one to report, no git is left running.
	}()
	if err := r.readCommits(ctx, tips); err != nil {
		return nil, err
	}
	facts.Tips = tips
	if facts.Shallow {
		// Such a clone has one branch and few tags. That it lacks the others does not mean that they are gone.
		facts.Tips = slices.Concat(tips, slices.DeleteFunc(slices.Clone(storedTips), func(stored change.Tip) bool {
			return slices.ContainsFunc(tips, func(tip change.Tip) bool { return tip.Name == stored.Name && tip.Tag == stored.Tag })
		}))
	}
	r.progress("Finding pull requests", 0, 0)
	draft := derive.Start(repo, facts)
	reached := make(map[string]bool, len(draft.Commits()))
	for _, commit := range draft.Commits() {
		reached[commit.SHA] = true
	}
	if err := r.checkContinuity(repo, draft, reached, storedTips); err != nil {
		return nil, err
	}
	changes, onDefault := draft.Changes()
	if err := r.readPaths(ctx, changes); err != nil {
		return nil, err
	}
	if err := r.readOwners(ctx, onDefault); err != nil {
		return nil, err
	}
	for sha := range r.stored {
		if !reached[sha] || r.changed[sha] {
			r.update.StaleCommits = append(r.update.StaleCommits, sha)
		}
	}
	r.update.NewCommits = slices.DeleteFunc(slices.Clone(draft.Commits()), func(commit *change.Commit) bool { return !r.changed[commit.SHA] })
	return draft, nil
}

func (r *reading) readCommits(ctx context.Context, tips []change.Tip) error {
	facts := r.update.Facts
	commits := make(map[string]*change.Commit, len(facts.Commits))
	r.stored, r.changed = make(map[string]bool, len(facts.Commits)), map[string]bool{}
	for _, commit := range facts.Commits {
		commits[commit.SHA], r.stored[commit.SHA] = commit, true
	}
	known := facts.Tips
	if r.storedShallow {
		// What was cut off then may be here now.
		known = nil
	}
	read := 0
	err := r.repository.Log(ctx, tips, known, func(commit *change.Commit, cut bool) {
		read++
		r.progress("Reading commits", read, 0)
		if stored := commits[commit.SHA]; stored != nil && len(stored.Parents) >= len(commit.Parents) {
			return
		}
		if cut {
			r.warn(fmt.Sprintf("the message of commit %s is over 1 MiB, and was cut there", commit.SHA))
		}
		commits[commit.SHA], r.changed[commit.SHA] = commit, true
		// Paths take longest, so they start with the first merge.
		if !facts.Shallow && derive.LooksMerged(commit) {
			r.queuePaths(commit)
		}
	})
	if err != nil {
		return fmt.Errorf("read the commits of %s: %w", facts.Source, err)
	}
	facts.Commits = slices.Collect(maps.Values(commits))
	return nil
}

// checkContinuity refuses a source that would wipe what is stored by mistake.
func (r *reading) checkContinuity(repo string, draft *derive.Draft, reached map[string]bool, storedTips []change.Tip) error {
	facts := r.update.Facts
	if draft.Pulls() == 0 {
		return fmt.Errorf("no pull requests in the %d commits of %s: mergedex needs merge messages that carry a number, such as "+
			`"Merge pull request #12 from …" or "Title (#12)", and rebase merges leave none; if they are on another branch, add --branch`,
			len(reached), facts.Source)
	}
	if len(r.stored) == 0 {
		return nil
	}
	if facts.Shallow {
		if storedTip := branchTip(storedTips, r.storedDefault); !draft.Contains(branchTip(facts.Tips, facts.DefaultBranch), storedTip) {
			return fmt.Errorf("the shallow clone %s does not reach back to what is stored as %s; run `git fetch --unshallow` in it, "+
				"or add --replace to keep only what it has", facts.Source, repo)
		}
		return nil
	}
	for sha := range r.stored {
		if reached[sha] {
			return nil
		}
	}
	return fmt.Errorf("%s shares no commit with what is stored as %s; give it another name with --repo, or add --replace to forget the stored history",
		facts.Source, repo)
}

func branchTip(tips []change.Tip, name string) string {
	for _, tip := range tips {
		if !tip.Tag && tip.Name == name {
			return tip.SHA
		}
	}
	return ""
}

// readable drops the commits that only the stored history has, as a shallow clone cannot compare them.
func (r *reading) readable(ctx context.Context, commits []*change.Commit) ([]*change.Commit, error) {
	if !r.update.Facts.Shallow {
		return commits, nil
	}
	return r.repository.Comparable(ctx, commits)
}

func (r *reading) queuePaths(commit *change.Commit) {
	if !r.queued[commit] && commit.Paths == nil {
		r.queued[commit], r.changed[commit.SHA] = true, true
		r.paths.Add(commit)
	}
}

func (r *reading) readPaths(ctx context.Context, changes []*change.Commit) error {
	changes, err := r.readable(ctx, changes)
	if err != nil {
		return err
	}
	for _, commit := range changes {
		r.queuePaths(commit)
	}
	r.pathsTotal.Store(int64(len(r.queued)))
	if err := r.paths.Wait(); err != nil {
		return fmt.Errorf("read the changed paths of %s; a clone without trees (--filter=tree:0) will not do, but one with --filter=blob:none will: %w",
			r.update.Facts.Source, err)
	}
	return nil
}

// countPath stays silent while paths are read beside another stage.
func (r *reading) countPath() {
	if done, total := r.pathsDone.Add(1), r.pathsTotal.Load(); total > 0 {
		r.progress("Reading changed paths", int(done), int(total))
	}
}
