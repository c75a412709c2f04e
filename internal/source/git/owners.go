package git

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/mergedex/mergedex/internal/change"
)

const (
	ownersName     = "OWNERS"
	maxOwnersBytes = 1 << 20
)

// ListOwners finds the OWNERS files at a commit, and the last version of those that the changes, oldest first, deleted.
// It leaves their Content for ReadOwners.
func (r *Repository) ListOwners(ctx context.Context, tip string, changes []*change.Commit) ([]change.File, error) {
	files := map[string]change.File{}
	err := r.stream(ctx, nil, eachField(maxPathBytes, func(entry string) error {
		about, name, _ := strings.Cut(change.CleanText(entry), "\t")
		if fields := strings.Fields(about); isOwners(name) && len(fields) == 3 && isFile(fields[0]) {
			files[name] = change.File{Path: name, Blob: fields[2]}
		}
		return nil
	}), "ls-tree", "-r", "-z", "--full-tree", tip)
	if err == nil {
		err = r.addDeletedOwners(ctx, files, changes)
	}
	return slices.SortedFunc(maps.Values(files), func(a, b change.File) int { return strings.Compare(a.Path, b.Path) }), err
}

func isOwners(name string) bool { return path.Base(name) == ownersName }

// isFile is false for the modes of links and submodules.
func isFile(mode string) bool { return strings.HasPrefix(mode, "100") }

func (r *Repository) addDeletedOwners(ctx context.Context, files map[string]change.File, changes []*change.Commit) error {
	var deleters []*change.Commit
	seen := map[string]bool{}
	for _, change := range slices.Backward(changes) {
		deletes := false
		for _, name := range change.Paths {
			if isOwners(name) && files[name].Path == "" && !seen[name] {
				seen[name], deletes = true, true
			}
		}
		if deletes {
			deleters = append(deleters, change)
		}
	}
	if len(deleters) == 0 {
		return nil
	}
	var about []string // The modes and hashes of the path that comes next.
	return r.stream(ctx, firstParentPairs(deleters), eachField(maxPathBytes, func(field string) error {
		if about == nil {
			if modes, ok := strings.CutPrefix(field, ":"); ok {
				about = strings.Fields(modes)
			}
			return nil
		}
		if name := change.CleanText(field); seen[name] && files[name].Path == "" && len(about) > 2 && isFile(about[0]) {
			files[name] = change.File{Path: name, Blob: about[2], Gone: true}
		}
		about = nil
		return nil
	}), diffTreeArgs("--raw", "--no-abbrev", "--diff-filter=D")...)
}

// ReadOwners gives the contents of the blobs. A partial clone fetches those that it lacks in one request.
// With an error it still gives what it could read.
func (r *Repository) ReadOwners(ctx context.Context, blobs []string) (map[string]string, error) {
	present, err := r.has(ctx, blobs)
	if err != nil {
		return nil, err
	}
	var fetchErr error
	if missing := slices.DeleteFunc(slices.Clone(blobs), func(blob string) bool { return present[blob] }); len(missing) > 0 {
		_, fetchErr = r.output(ctx, missing, "-c", "fetch.negotiationAlgorithm=noop", "-c", "gc.auto=0", "-c", "maintenance.auto=false",
			"fetch", "--quiet", "--no-tags", "--no-write-fetch-head", "--recurse-submodules=no", "--filter=blob:none", "--stdin", "origin")
		if present, err = r.has(ctx, blobs); err != nil {
			return nil, err
		}
	}
	contents := make(map[string]string, len(present))
	err = r.stream(ctx, slices.Collect(maps.Keys(present)), func(out *bufio.Reader) error {
		for range len(present) {
			if err := readBlob(out, contents); err != nil {
				return err
			}
		}
		return nil
	}, "cat-file", "--batch=%(objectname) %(objectsize)")
	if err != nil {
		return contents, err
	}
	return contents, fetchErr
}

func readBlob(out *bufio.Reader, contents map[string]string) error {
	var blob string
	var size int
	if _, err := fmt.Fscanf(out, "%s %d\n", &blob, &size); err != nil {
		return err
	}
	content := make([]byte, min(size, maxOwnersBytes))
	if _, err := io.ReadFull(out, content); err != nil {
		return err
	}
	contents[blob] = change.CleanText(string(content))
	_, err := out.Discard(size - len(content) + len("\n"))
	return err
}
