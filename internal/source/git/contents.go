package git

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/mergedex/mergedex/internal/change"
)

const (
	// contentSample is how many commits, and files of each, are looked at to learn whether a clone has file contents.
	contentSample = 30
	// commitsPerFetch makes few requests, each of a size that servers accept.
	commitsPerFetch = 2000
	blobsPerFetch   = 20000
)

// HoldsContents reports whether the clone has most of the files that the commits up to tip replaced.
// The newest versions would not tell, as a clone without contents gets those for its checkout.
func (r *Repository) HoldsContents(ctx context.Context, tip string) (bool, error) {
	commits, err := r.output(
		ctx, nil, "rev-list", "--first-parent", "--parents", "-n", strconv.Itoa(contentSample), tip)
	if err != nil {
		return false, err
	}
	var pairs, replaced, written []string
	for line := range strings.Lines(commits) {
		hashes := strings.Fields(line)
		pairs = append(pairs, strings.Join(hashes[:min(len(hashes), 2)], " "))
	}
	err = r.eachFileList(ctx, pairs, nil, func(_ int, files []ChangedFile) error {
		for _, file := range files[:min(len(files), contentSample)] {
			replaced, written = append(replaced, file.OldBlob), append(written, file.NewBlob)
		}
		return nil
	})
	if err != nil {
		return false, err
	}
	sample := distinct(replaced)
	if len(sample) == 0 {
		sample = distinct(written)
	}
	present, err := r.has(ctx, sample)
	return 2*len(present) >= len(sample), err
}

// FetchContents gets what a partial clone lacks of the files that the commits changed, in a few large requests.
func (r *Repository) FetchContents(ctx context.Context, commits []*change.Commit, progress func(done int)) error {
	done := 0
	for run := range slices.Chunk(commits, commitsPerFetch) {
		var blobs []string
		err := r.eachFileList(ctx, againstParents(run), nil, func(_ int, files []ChangedFile) error {
			blobs = append(blobs, blobsOf(files)...)
			return nil
		})
		if err != nil {
			return err
		}
		for batch := range slices.Chunk(distinct(blobs), blobsPerFetch) {
			if err := r.FetchBlobs(ctx, batch); err != nil {
				return err
			}
		}
		done += len(run)
		progress(done)
	}
	return nil
}

// WithParents picks the commits that are here with their first parents. In a shallow clone, one that was cut off from
// its parent would seem to add every file.
func (r *Repository) WithParents(ctx context.Context, commits []*change.Commit) ([]*change.Commit, error) {
	var hashes []string
	for _, commit := range commits {
		hashes = append(hashes, commit.SHA, parentOf(commit))
	}
	present, err := r.has(ctx, distinct(hashes))
	return slices.DeleteFunc(slices.Clone(commits), func(commit *change.Commit) bool {
		return !present[commit.SHA] || !present[parentOf(commit)]
	}), err
}

// withoutContents picks the files of which the clone lacks a side.
func (r *Repository) withoutContents(ctx context.Context, files []ChangedFile) ([]ChangedFile, error) {
	present, err := r.has(ctx, blobsOf(files))
	lacks := func(blob string) bool { return blob != "" && !present[blob] }
	return slices.DeleteFunc(slices.Clone(files), func(file ChangedFile) bool {
		return !lacks(file.OldBlob) && !lacks(file.NewBlob)
	}), err
}

func blobsOf(files []ChangedFile) []string {
	var blobs []string
	for _, file := range files {
		blobs = append(blobs, file.OldBlob, file.NewBlob)
	}
	return distinct(blobs)
}

// distinct drops repeated and empty hashes.
func distinct(hashes []string) []string {
	slices.Sort(hashes)
	return slices.DeleteFunc(slices.Compact(hashes), func(hash string) bool { return hash == "" })
}
