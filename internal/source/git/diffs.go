package git

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/mergedex/mergedex/internal/change"
)

const (
	// patchesPerProcess is long enough for neighbours to share git's caches, and short enough to keep all cores busy.
	patchesPerProcess = 1000
	maxPatchProcesses = 4
	// From manyFiles on, it is cheaper to ask what is missing than to find out halfway through the patch.
	manyFiles = 500
	// maxExcludedBytes keeps a command line within every system's limit.
	maxExcludedBytes = 100 << 10
)

// ChangedFile is one file of a commit's diff, with the hashes of its contents. A side that is no file has none.
type ChangedFile struct {
	change.FileDiff
	OldBlob, NewBlob string

	typeChanged bool // Such as a file that became a link.
}

// ReadDiffs calls each, from several goroutines, with what every commit changed since its first parent.
// The commits come oldest first.
//
// One git process prints the patches of a run of commits. It dies at a file whose contents the clone lacks.
// That commit is then read alone without those files, and a new process takes the rest of the run.
func (s *ObjectStore) ReadDiffs(
	ctx context.Context, commits []*change.Commit, each func(*change.Commit, []ChangedFile) error,
) error {
	runs := slices.Collect(slices.Chunk(commits, patchesPerProcess))
	starts, err := s.attributesAt(ctx, outsideParents(runs))
	if err != nil {
		return err
	}
	running, ctx := errgroup.WithContext(ctx)
	running.SetLimit(min(runtime.GOMAXPROCS(0), maxPatchProcesses))
	for _, run := range runs {
		reader := &runReader{store: s, starts: starts, reached: map[string]attributes{}, each: each}
		running.Go(func() error { return reader.read(ctx, run) })
	}
	return running.Wait()
}

// outsideParents lists the first parents that do not come earlier in their child's run.
func outsideParents(runs [][]*change.Commit) []string {
	var parents []string
	for _, run := range runs {
		known := map[string]bool{"": true}
		for _, commit := range run {
			parent := parentOf(commit)
			if !known[parent] {
				parents = append(parents, parent)
			}
			known[parent], known[commit.SHA] = true, true
		}
	}
	return parents
}

func parentOf(commit *change.Commit) string {
	if len(commit.Parents) == 0 {
		return ""
	}
	return commit.Parents[0]
}

// runReader reads one run. It follows the .gitattributes files from parent to child, so that each commit is judged by
// its own, and a history read in steps equals one read at once.
type runReader struct {
	store           *ObjectStore
	starts, reached map[string]attributes // By commit: for parents outside the run, and for what has been read.
	each            func(*change.Commit, []ChangedFile) error
}

func (r *runReader) read(ctx context.Context, run []*change.Commit) error {
	for len(run) > 0 {
		var refused error
		failure := r.store.borrower.diffTree(ctx, firstParentPairs(run), patchFormat(), func(out *bufio.Reader) error {
			for len(run) > 0 {
				files, err := r.readCommit(ctx, out, run[0])
				if err != nil {
					return err
				}
				refused = r.each(run[0], files)
				if refused != nil {
					return refused
				}
				run = run[1:]
			}
			return nil
		})
		if refused != nil || len(run) == 0 {
			return cmp.Or(refused, failure)
		}
		if err := r.readIncomplete(ctx, run[0], failure); err != nil {
			return err
		}
		run = run[1:]
	}
	return nil
}

func (r *runReader) readCommit(ctx context.Context, out *bufio.Reader, commit *change.Commit) ([]ChangedFile, error) {
	files, err := readFileList(out)
	if err != nil {
		return nil, err
	}
	if len(files) >= manyFiles {
		missing, err := r.store.borrower.withoutContents(ctx, files)
		if err != nil || slices.ContainsFunc(missing, needsContents) {
			return nil, cmp.Or(err, errors.New("the contents of some files are missing"))
		}
	}
	after, err := r.store.attributesAfter(ctx, r.before(commit), files)
	if err != nil {
		return nil, err
	}
	r.reached[commit.SHA] = after
	return files, readPatch(out, files, after)
}

// needsContents is false for a file that only moved.
func needsContents(file ChangedFile) bool { return file.OldBlob != file.NewBlob }

// readIncomplete reads a commit at which git gave the failure, which stands unless missing contents explain it.
func (r *runReader) readIncomplete(ctx context.Context, commit *change.Commit, failure error) error {
	input := firstParentPairs([]*change.Commit{commit})
	var listed []ChangedFile
	err := r.store.borrower.eachFileList(ctx, input, nil, func(_ int, files []ChangedFile) error {
		listed = files
		return nil
	})
	if err != nil {
		return err
	}
	missing, err := r.store.borrower.withoutContents(ctx, listed)
	if err != nil || len(missing) == 0 {
		return cmp.Or(err, failure)
	}
	exclusions, size := []string{"--"}, 0
	for _, file := range missing {
		exclusions = append(exclusions, ":(exclude,literal)"+file.Path)
		size += len(exclusions[len(exclusions)-1])
	}
	var files []ChangedFile
	if size <= maxExcludedBytes {
		err = r.store.borrower.diffTree(
			ctx, input, append(patchFormat(), exclusions...),
			func(out *bufio.Reader) (err error) {
				files, err = r.readCommit(ctx, out, commit)
				return err
			},
		)
	}
	if size > maxExcludedBytes || err != nil {
		// The missing files are too many to name, or have names that are not text.
		files, missing = nil, listed
	}
	r.reached[commit.SHA], err = r.store.attributesAfter(ctx, r.before(commit), listed)
	if err != nil {
		return err
	}
	for _, file := range missing {
		file.Omitted = change.Missing
		files = append(files, file)
	}
	slices.SortStableFunc(files, func(a, b ChangedFile) int { return cmp.Compare(a.Path, b.Path) })
	return r.each(commit, files)
}

func (r *runReader) before(commit *change.Commit) attributes {
	if known, inRun := r.reached[parentOf(commit)]; inRun {
		return known
	}
	return r.starts[parentOf(commit)]
}

func patchFormat() []string { return []string{"--patch", "--unified=3", "--find-renames", "-l400"} }
