package git

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/mergedex/mergedex/internal/change"
)

const (
	// contentSample is how many commits are looked at to learn whether a clone has file contents.
	contentSample = 30
	maxBlobBytes  = 1 << 20
	// endOfDiff is a line that git echoes after each diff, as it does with any input that is no hash.
	endOfDiff = "end"
)

// ObjectStore sees a repository's objects through an empty repository that borrows them. That has no remote, so no
// version of git can fetch, and no settings or work tree, so a diff is the same whichever clone it is read from.
type ObjectStore struct {
	borrower *Repository

	parsing sync.Mutex
	rules   map[string][]attributeRule // By the hash of a .gitattributes file.
}

// OpenObjects makes an ObjectStore, which must be closed.
func (r *Repository) OpenObjects(ctx context.Context) (*ObjectStore, error) {
	answers, err := r.output(ctx, nil, "rev-parse", "--show-object-format", "--path-format=absolute", "--git-path", "objects")
	if err != nil {
		return nil, err
	}
	hashName, objects, _ := strings.Cut(answers, "\n")
	dir, err := os.MkdirTemp("", "mergedex-objects-")
	if err != nil {
		return nil, err
	}
	store := &ObjectStore{borrower: &Repository{dir: dir}, rules: map[string][]attributeRule{}}
	_, err = store.borrower.output(ctx, nil, "init", "--quiet", "--template=", "--object-format="+hashName)
	if err == nil {
		err = os.WriteFile(filepath.Join(dir, ".git", "objects", "info", "alternates"), []byte(objects+"\n"), 0o600)
	}
	if err != nil {
		return nil, errors.Join(err, store.Close())
	}
	return store, nil
}

// Close removes the borrowing repository.
func (s *ObjectStore) Close() error { return os.RemoveAll(s.borrower.dir) }

// HoldsContents reports whether the clone has most of the files that the commits up to tip replaced.
// The newest versions would not tell, as a clone without contents gets those for its checkout.
func (r *Repository) HoldsContents(ctx context.Context, tip string) (bool, error) {
	commits, err := r.output(ctx, nil, "rev-list", "--first-parent", "--parents", "--max-count="+strconv.Itoa(contentSample), tip)
	if err != nil {
		return false, err
	}
	var pairs, replaced, written []string
	for line := range strings.Lines(commits) {
		hashes := strings.Fields(line)
		pairs = append(pairs, strings.Join(hashes[:min(len(hashes), 2)], " "))
	}
	err = (&ObjectStore{borrower: r}).eachFileList(ctx, pairs, nil, func(_ int, files []ChangedFile) error {
		for _, file := range files[:min(len(files), contentSample)] {
			replaced, written = appendHash(replaced, file.OldBlob), appendHash(written, file.NewBlob)
		}
		return nil
	})
	if err != nil {
		return false, err
	}
	sample := replaced
	if len(sample) == 0 {
		sample = written
	}
	slices.Sort(sample)
	sample = slices.Compact(sample)
	present, err := r.has(ctx, sample)
	return 2*len(present) >= len(sample), err
}

func appendHash(hashes []string, hash string) []string {
	if hash == "" {
		return hashes
	}
	return append(hashes, hash)
}

// withoutContents picks the files of which the clone lacks a side.
func (s *ObjectStore) withoutContents(ctx context.Context, files []ChangedFile) ([]ChangedFile, error) {
	var blobs []string
	for _, file := range files {
		blobs = appendHash(appendHash(blobs, file.OldBlob), file.NewBlob)
	}
	present, err := s.borrower.has(ctx, blobs)
	lacks := func(blob string) bool { return blob != "" && !present[blob] }
	return slices.DeleteFunc(slices.Clone(files), func(file ChangedFile) bool {
		return !lacks(file.OldBlob) && !lacks(file.NewBlob)
	}), err
}

// EachBlob hands over the contents of small files in the order asked. Content is nil for one that is missing or over 1 MiB.
func (s *ObjectStore) EachBlob(ctx context.Context, blobs []string, each func(blob string, content []byte)) error {
	if len(blobs) == 0 {
		return nil
	}
	return s.borrower.stream(ctx, blobs, func(out *bufio.Reader) error {
		for _, blob := range blobs {
			content, err := readSmallBlob(out)
			if err != nil {
				return fmt.Errorf("the file %s: %w", blob, err)
			}
			each(blob, content)
		}
		return nil
	}, "cat-file", "--buffer", "--batch=%(objectsize)")
}

func readSmallBlob(out *bufio.Reader) ([]byte, error) {
	header, err := out.ReadString('\n')
	if err != nil || strings.HasSuffix(header, " missing\n") {
		return nil, err
	}
	size, err := strconv.Atoi(strings.TrimSpace(header))
	if err != nil {
		return nil, err
	}
	if size > maxBlobBytes {
		_, err = out.Discard(size + len("\n"))
		return nil, err
	}
	content := make([]byte, size+len("\n"))
	_, err = io.ReadFull(out, content)
	return content[:size], err
}

// diffTree prints, for each "commit parent" pair, a list of files, what the options add, and endOfDiff.
func (s *ObjectStore) diffTree(ctx context.Context, pairs, options []string, read func(*bufio.Reader) error) error {
	input := make([]string, 0, 2*len(pairs))
	for _, pair := range pairs {
		input = append(input, pair, endOfDiff)
	}
	return s.borrower.stream(ctx, input, read, append([]string{
		// These bound the memory of each process. Git takes a larger file as binary, without reading it.
		"-c", "core.deltaBaseCacheLimit=64m", "-c", "core.packedGitLimit=128m", "-c", "core.packedGitWindowSize=16m",
		"-c", "core.bigFileThreshold=32m",
		"-c", "core.attributesFile=" + os.DevNull, "-c", "diff.suppressBlankEmpty=false",
		"diff-tree", "--stdin", "-r", "-z", "--root", "--no-commit-id", "--raw", "--no-abbrev", "--full-index",
	}, options...)...)
}

// eachFileList compares trees only, so it needs no file contents.
func (s *ObjectStore) eachFileList(ctx context.Context, pairs, pathspecs []string, each func(int, []ChangedFile) error) error {
	if len(pairs) == 0 {
		return nil
	}
	return s.diffTree(ctx, pairs, append([]string{"--no-renames", "--"}, pathspecs...), func(out *bufio.Reader) error {
		for i := range pairs {
			files, err := readFileList(out)
			if err == nil {
				_, err = out.Discard(len(endOfDiff + "\n"))
			}
			if err == nil {
				err = each(i, files)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// WithParents picks the commits that are here with their first parents. In a shallow clone, one that was cut off from
// its parent would seem to add every file.
func (r *Repository) WithParents(ctx context.Context, commits []*change.Commit) ([]*change.Commit, error) {
	var hashes []string
	for _, commit := range commits {
		hashes = appendHash(append(hashes, commit.SHA), parentOf(commit))
	}
	present, err := r.has(ctx, hashes)
	return slices.DeleteFunc(slices.Clone(commits), func(commit *change.Commit) bool {
		return !present[commit.SHA] || !present[parentOf(commit)]
	}), err
}
