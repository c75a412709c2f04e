package main

import (
	"context"
	"io"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// source is a scratch repository that borrows the objects of the one given, so that nothing can write to that one.
type source struct{ dir string }

func borrow(ctx context.Context, repo, dir string) (source, error) {
	repo, err := filepath.Abs(repo)
	if err != nil {
		return source{}, err
	}
	s := source{dir}
	clone := command(ctx, "git", "clone", "--quiet", "--mirror", "--shared", "--", repo, dir)
	if _, err := timed(clone, nil); err != nil {
		return s, err
	}
	// The first read fills the page cache, which would favour whoever came second.
	_, err = timed(s.git(ctx, "rev-list", "--all", "--count"), nil)
	return s, err
}

func (s source) git(ctx context.Context, args ...string) *exec.Cmd {
	cmd := command(ctx, "git", append([]string{"--git-dir", s.dir}, args...)...)
	cmd.Stdout = io.Discard
	return cmd
}

func ingestedRefs() []string {
	refs := []string{"HEAD", "--tags"}
	for _, branches := range []string{"release-*", "release/*", "*-stable"} {
		refs = append(refs, "--branches="+branches, "--remotes=origin/"+branches)
	}
	return refs
}

// readAlone times the least that any ingest must do: read every message of the refs
// that mergedex reads, then the paths that each merged pull request changed.
func (s source) readAlone(ctx context.Context, records []record) (time.Duration, error) {
	began := time.Now()
	messages, err := s.output(ctx, append([]string{"log", "-z", "--format=%H %P%n%an%n%ct%n%B"}, ingestedRefs()...)...)
	if err != nil {
		return 0, err
	}
	log := time.Since(began)

	merges := make(map[string]bool, len(records))
	for _, record := range records {
		merges[record.Commit] = true
	}
	var pairs strings.Builder
	for commit := range strings.SplitSeq(string(messages), "\x00") {
		line, _, _ := strings.Cut(commit, "\n")
		if hashes := strings.Fields(line); len(hashes) > 1 && merges[hashes[0]] {
			pairs.WriteString(hashes[0] + " " + hashes[1] + "\n")
		}
	}
	cmd := s.git(ctx, "diff-tree", "--stdin", "-r", "--name-only", "--no-renames")
	cmd.Stdin = strings.NewReader(pairs.String())
	diff, err := timed(cmd, nil)
	return log + diff, err
}

// grep is git as a search engine. It has no filters or facets, and reads to the end to learn the total.
func (s source) grep() engine {
	return engine{
		name: "git log --grep",
		ask: func(ctx context.Context, q query) ([]byte, error) {
			args := []string{"log", "--all", "-i", "--fixed-strings", "--all-match", "--format=%H %s"}
			terms := q.words
			if q.phrase {
				terms = []string{strings.Join(q.words, " ")}
			}
			for _, term := range terms {
				args = append(args, "--grep="+term)
			}
			return s.output(ctx, args...)
		},
		total: countLines,
	}
}
