package store

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/klauspost/compress/zstd"

	"github.com/mergedex/mergedex/internal/change"
)

// PackedDiff is a change's diff as it is stored, a part for each of its commits. It is empty if code was not read.
//
// A part is a zstd frame. That holds one line of JSON which lists the files and hunks, and then the hunks' lines as
// they are, so that unpacking neither unquotes nor copies each line.
type PackedDiff [][]byte

type packedFile struct {
	Path    string            `json:"path"`
	OldPath string            `json:"old_path,omitzero"`
	Status  change.FileStatus `json:"status"`
	Added   int               `json:"added,omitzero"`
	Removed int               `json:"removed,omitzero"`
	Omitted change.Omission   `json:"omitted,omitzero"`
	Hunks   []packedHunk      `json:"hunks,omitempty"`
}

type packedHunk struct {
	OldStart int    `json:"old"`
	NewStart int    `json:"new"`
	Heading  string `json:"heading,omitzero"`
	Lines    int    `json:"lines"`
}

var (
	diffEncoder = sync.OnceValues(
		func() (*zstd.Encoder, error) { return zstd.NewWriter(nil, zstd.WithWindowSize(1<<20)) })
	diffDecoder = sync.OnceValues(
		func() (*zstd.Decoder, error) { return zstd.NewReader(nil, zstd.WithDecoderConcurrency(0)) })
)

func packDiff(diff change.Diff) ([]byte, error) {
	files := make([]packedFile, len(diff.Files))
	var lines bytes.Buffer
	for i, file := range diff.Files {
		files[i] = packedFile{file.Path, file.OldPath, file.Status, file.Added, file.Removed, file.Omitted, nil}
		for _, hunk := range file.Hunks {
			files[i].Hunks = append(
				files[i].Hunks, packedHunk{hunk.OldStart, hunk.NewStart, hunk.Heading, len(hunk.Lines)})
			for _, line := range hunk.Lines {
				lines.WriteByte('\n')
				lines.WriteString(line)
			}
		}
	}
	list, err := json.Marshal(files)
	if err != nil {
		return nil, err
	}
	encoder, err := diffEncoder()
	if err != nil {
		return nil, err
	}
	return encoder.EncodeAll(append(list, lines.Bytes()...), nil), nil
}

// Unpack decompresses the diff. Several goroutines may call it.
func (p PackedDiff) Unpack() (change.Diff, error) {
	diffs := make([]change.Diff, len(p))
	for i, part := range p {
		diff, err := unpackDiff(part)
		if err != nil {
			return change.Diff{}, fmt.Errorf(
				"a stored diff is damaged; `mergedex ingest --replace` reads it again: %w", err)
		}
		diffs[i] = diff
	}
	return change.JoinDiffs(diffs...), nil
}

func unpackDiff(part []byte) (change.Diff, error) {
	decoder, err := diffDecoder()
	if err != nil {
		return change.Diff{}, err
	}
	plain, err := decoder.DecodeAll(part, nil)
	if err != nil {
		return change.Diff{}, err
	}
	list, text, _ := bytes.Cut(plain, []byte("\n"))
	var files []packedFile
	if err := json.Unmarshal(list, &files); err != nil {
		return change.Diff{}, err
	}
	lines := strings.Split(string(text), "\n")
	diff := change.Diff{Files: make([]change.FileDiff, len(files))}
	for i, file := range files {
		diff.Files[i] = change.FileDiff{
			Path: file.Path, OldPath: file.OldPath, Status: file.Status, Added: file.Added, Removed: file.Removed,
			Omitted: file.Omitted,
		}
		for _, hunk := range file.Hunks {
			if hunk.Lines < 0 || hunk.Lines > len(lines) {
				return change.Diff{}, errors.New("it lacks lines")
			}
			diff.Files[i].Hunks = append(diff.Files[i].Hunks, change.Hunk{
				OldStart: hunk.OldStart, NewStart: hunk.NewStart, Heading: hunk.Heading,
				Lines: lines[:hunk.Lines:hunk.Lines],
			})
			lines = lines[hunk.Lines:]
		}
	}
	return diff, nil
}
