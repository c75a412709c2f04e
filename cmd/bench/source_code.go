package main

import (
	"bytes"
	"context"
	"slices"
	"time"
)

// readPatches times git printing the diffs that an ingest keeps.
func (s source) readPatches(ctx context.Context, leftOut []string) (time.Duration, error) {
	args := slices.Concat([]string{"log", "--first-parent", "-m", "-p"}, ingestedRefs(), exclusions(leftOut))
	cmd := s.git(ctx, args...)
	cmd.Stdout = nil // The null device, so that no time goes on reading a pipe.
	return timed(cmd, nil)
}

// pickaxe is git asked which commits of the default branch altered how often a name occurs.
func (s source) pickaxe(leftOut []string) engine {
	return engine{
		name: "git log -S",
		ask: func(ctx context.Context, q query) ([]byte, error) {
			args := []string{"log", "--first-parent", "-m", "--no-patch", "--format=%H", "-S" + q.added, "HEAD"}
			return s.output(ctx, append(args, exclusions(leftOut)...)...)
		},
		total: countLines,
	}
}

func exclusions(paths []string) []string {
	args := []string{"--"}
	for _, path := range paths {
		args = append(args, ":(exclude,literal)"+path)
	}
	return args
}

func (s source) output(ctx context.Context, args ...string) ([]byte, error) {
	var printed bytes.Buffer
	cmd := s.git(ctx, args...)
	cmd.Stdout = &printed
	_, err := timed(cmd, nil)
	return printed.Bytes(), err
}

func countLines(answer []byte) (int, error) { return bytes.Count(answer, []byte("\n")), nil }
