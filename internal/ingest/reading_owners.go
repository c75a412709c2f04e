package ingest

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/mergedex/mergedex/internal/change"
)

func (r *reading) readOwners(ctx context.Context, changes []*change.Commit) error {
	facts := r.update.Facts
	r.progress("Reading OWNERS files", 0, 0)
	changes, err := r.readable(ctx, changes)
	if err != nil {
		return err
	}
	files, err := r.repository.ListOwners(ctx, branchTip(facts.Tips, facts.DefaultBranch), changes)
	if err != nil {
		return fmt.Errorf("list the OWNERS files of %s: %w", facts.Source, err)
	}
	contents := map[string]string{}
	for _, file := range facts.Files {
		contents[file.Blob] = file.Content
		if facts.Shallow && file.Gone && !slices.ContainsFunc(files, func(other change.File) bool { return other.Path == file.Path }) {
			files = append(files, file)
		}
	}
	unread := func(file change.File) bool {
		_, known := contents[file.Blob]
		return !known
	}
	var wanted []string
	for _, file := range files {
		if unread(file) {
			wanted = append(wanted, file.Blob)
		}
	}
	read, err := r.repository.ReadOwners(ctx, wanted)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	maps.Copy(contents, read)
	facts.Files = slices.DeleteFunc(slices.Clone(files), unread)
	for i, file := range facts.Files {
		facts.Files[i].Content = contents[file.Blob]
	}
	if err != nil {
		r.warn(fmt.Sprintf("going on without %d OWNERS files that could not be fetched, so fewer pull requests will have a SIG; the next ingest tries again: %v",
			len(files)-len(facts.Files), err))
		facts.Digest = ""
	}
	return nil
}
