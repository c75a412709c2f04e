package ingest

import (
	"context"
	"maps"
	"slices"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/derive/manifest"
	"github.com/mergedex/mergedex/internal/source/git"
)

// manifestsPerRead bounds how many files are held at once.
const manifestsPerRead = 500

// manifestEdit is a manifest that a commit changed. A side on which it does not exist has no blob.
type manifestEdit struct {
	code                   *change.CodeFacts // Of the commit.
	path, oldBlob, newBlob string
}

func manifestEdits(code *change.CodeFacts, files []git.ChangedFile) []manifestEdit {
	var edits []manifestEdit
	for _, file := range files {
		if manifest.Is(file.Path) && file.Omitted != change.Vendored && file.OldBlob != file.NewBlob {
			edits = append(edits, manifestEdit{code, file.Path, file.OldBlob, file.NewBlob})
		}
	}
	return edits
}

// readDependencies sets the Dependencies of the edits' commits.
// An edit with a side that cannot be read says nothing, rather than that everything was added or dropped.
func readDependencies(ctx context.Context, repository *git.Repository, edits []manifestEdit) error {
	for batch := range slices.Chunk(edits, manifestsPerRead) {
		versions, err := parseManifests(ctx, repository, batch)
		if err != nil {
			return err
		}
		for _, edit := range batch {
			before, hasBefore := versions[edit.oldBlob]
			after, hasAfter := versions[edit.newBlob]
			if hasBefore && hasAfter {
				edit.code.Dependencies = append(edit.code.Dependencies, manifest.Compare(edit.path, before, after)...)
			}
		}
	}
	return nil
}

// parseManifests gives, by blob, the versions that can be read. A manifest that does not exist requires nothing.
func parseManifests(ctx context.Context, repository *git.Repository, edits []manifestEdit,
) (map[string]manifest.Requirements, error) {
	paths := map[string]string{}
	for _, edit := range edits {
		paths[edit.oldBlob], paths[edit.newBlob] = edit.path, edit.path
	}
	delete(paths, "")
	contents, err := repository.ReadBlobs(ctx, slices.Collect(maps.Keys(paths)))
	if err != nil {
		return nil, err
	}
	versions := map[string]manifest.Requirements{"": nil}
	for blob, content := range contents {
		if requirements, err := manifest.Parse(paths[blob], []byte(content)); err == nil {
			versions[blob] = requirements
		}
	}
	return versions, nil
}
