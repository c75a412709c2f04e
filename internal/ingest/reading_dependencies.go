package ingest

import (
	"context"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/derive/manifest"
	"github.com/mergedex/mergedex/internal/source/git"
)

// manifestEdit is a manifest that a commit changed. A side on which it does not exist has no blob.
type manifestEdit struct{ path, oldBlob, newBlob string }

func manifestEdits(files []git.ChangedFile) []manifestEdit {
	var edits []manifestEdit
	for _, file := range files {
		if manifest.Is(file.Path) && file.Omitted != change.Vendored && file.OldBlob != file.NewBlob {
			edits = append(edits, manifestEdit{file.Path, file.OldBlob, file.NewBlob})
		}
	}
	return edits
}

// readDependencies sets Code.Dependencies. Each version of a manifest is parsed once, and held only until its last use.
// An edit with a side that cannot be read says nothing, rather than that everything was added or dropped.
func readDependencies(
	ctx context.Context, objects *git.ObjectStore, commits []*change.Commit, edits map[*change.Commit][]manifestEdit,
) error {
	type step struct {
		manifestEdit
		code *change.CodeFacts
	}
	var steps []step
	var blobs []string // In order of first use.
	uses := map[string]int{"": 1}
	for _, commit := range commits {
		for _, edit := range edits[commit] {
			steps = append(steps, step{edit, commit.Code})
			for _, blob := range []string{edit.oldBlob, edit.newBlob} {
				if uses[blob] == 0 {
					blobs = append(blobs, blob)
				}
				uses[blob]++
			}
		}
	}
	parsed := map[string]manifest.Requirements{"": {}} // Nil for what cannot be read.
	release := func(blob string) {
		uses[blob]--
		if uses[blob] == 0 {
			delete(parsed, blob)
		}
	}
	return objects.EachBlob(ctx, blobs, func(blob string, content []byte) {
		parsed[blob] = nil
		if content != nil { // The first step that waits is the first to use it.
			parsed[blob], _ = manifest.Parse(steps[0].path, content)
		}
		for ; len(steps) > 0; steps = steps[1:] {
			next := steps[0]
			before, hasBefore := parsed[next.oldBlob]
			after, hasAfter := parsed[next.newBlob]
			if !hasBefore || !hasAfter {
				return
			}
			if before != nil && after != nil {
				next.code.Dependencies = append(next.code.Dependencies, manifest.Compare(next.path, before, after)...)
			}
			release(next.oldBlob)
			release(next.newBlob)
		}
	})
}
