package git

import (
	"context"
	"fmt"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/mergedex/mergedex/internal/history"
)

const (
	maxPathBytes = 64 << 10
	// Each process maps the packs and keeps a cache of its own, so their number and those sizes bound memory.
	maxDiffProcesses = 4
	minDiffsEach     = 200
)

func diffTreeArgs(more ...string) []string {
	return append([]string{
		"-c", "core.deltaBaseCacheLimit=48m", "-c", "core.packedGitLimit=256m", "-c", "core.packedGitWindowSize=32m",
		"diff-tree", "--stdin", "-r", "-z", "--no-renames", "--always",
	}, more...)
}

// firstParentPairs names each parent, because git prints nothing for a bare merge.
func firstParentPairs(commits []*history.Commit) []string {
	pairs := make([]string, len(commits))
	for i, commit := range commits {
		pairs[i] = commit.SHA + " " + commit.Parents[0]
	}
	return pairs
}

// ReadPaths sets what each commit changed since its first parent. Done is called for each, from several goroutines.
func (r *Repository) ReadPaths(ctx context.Context, commits []*history.Commit, done func()) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(min(runtime.GOMAXPROCS(0), maxDiffProcesses))
	// Neighbours share trees, so each process takes a run of them. More runs than processes even out the work.
	for run := range slices.Chunk(commits, max(minDiffsEach, len(commits)/(4*maxDiffProcesses)+1)) {
		group.Go(func() error { return r.readPaths(ctx, run, done) })
	}
	return group.Wait()
}

func (r *Repository) readPaths(ctx context.Context, commits []*history.Commit, done func()) error {
	// A status comes before each path, so that no path can pass for the next commit's hash.
	at, pathIsNext := -1, false
	return r.stream(ctx, firstParentPairs(commits), eachField(maxPathBytes, func(field string) error {
		switch {
		case pathIsNext:
			commits[at].Paths = append(commits[at].Paths, history.CleanText(field))
			pathIsNext = false
		case len(field) == 1 && at >= 0:
			pathIsNext = true
		case at+1 < len(commits) && field == commits[at+1].SHA:
			at++
			commits[at].Paths = []string{}
			done()
		default:
			return fmt.Errorf("unexpected %q among changed paths", field)
		}
		return nil
	}), diffTreeArgs("--name-status")...)
}

// Comparable keeps the commits that are here with their first parents. A shallow clone lacks the rest.
func (r *Repository) Comparable(ctx context.Context, commits []*history.Commit) ([]*history.Commit, error) {
	var hashes []string
	for _, commit := range commits {
		hashes = append(hashes, commit.SHA, commit.Parents[0])
	}
	present, err := r.has(ctx, hashes)
	return slices.DeleteFunc(commits, func(commit *history.Commit) bool { return !present[commit.SHA] || !present[commit.Parents[0]] }), err
}
