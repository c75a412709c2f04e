package git

import (
	"cmp"
	"context"
	"maps"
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

// HoldsContents reports whether the clone has the contents of at least half of the files that changed lately, up to
// tip. Settings alone cannot tell: a copy of a partial clone has none, and a filter may have been lifted.
func (r *Repository) HoldsContents(ctx context.Context, tip string) (bool, error) {
	commits, err := r.output(
		ctx, nil, "rev-list", "--first-parent", "--parents", "-n", strconv.Itoa(contentSample), tip)
	if err != nil {
		return false, err
	}
	var pairs []string
	for line := range strings.Lines(commits) {
		hashes := strings.Fields(line)
		pairs = append(pairs, strings.Join(hashes[:min(len(hashes), 2)], " "))
	}
	// One version of each file, so that a busy one that was fetched by itself, such as a changelog, does not decide.
	replaced, written := map[string]string{}, map[string]string{}
	err = r.eachFileList(ctx, pairs, nil, func(_ int, files []ChangedFile) error {
		for _, file := range files[:min(len(files), contentSample)] {
			replaced[file.Path] = cmp.Or(file.OldBlob, replaced[file.Path])
			written[file.Path] = cmp.Or(file.NewBlob, written[file.Path])
		}
		return nil
	})
	if err != nil {
		return false, err
	}
	holds, err := r.hasHalf(ctx, written)
	filters := slices.Collect(maps.Values(r.remoteSettings(ctx, "partialclonefilter")))
	if holds && err == nil && slices.Contains(filters, "blob:none") {
		// Its checkout may have brought the newest versions.
		return r.hasHalf(ctx, replaced)
	}
	return holds, err
}

func (r *Repository) hasHalf(ctx context.Context, blobByPath map[string]string) (bool, error) {
	sample := distinct(slices.Collect(maps.Values(blobByPath)))
	present, err := r.has(ctx, sample)
	return 2*len(present) >= len(sample), err
}

// FetchContents gets what a partial clone lacks of the files that the commits changed, in a few large requests.
func (r *Repository) FetchContents(ctx context.Context, commits []*change.Commit, progress func(done int)) error {
	done := 0
	for run := range slices.Chunk(commits, commitsPerFetch) {
		var blobs []string
		err := r.eachFileList(ctx, firstParentPairs(run), nil, func(_ int, files []ChangedFile) error {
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
