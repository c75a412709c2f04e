package main

import (
	"context"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/store"
)

const diffsPerRead = 200

// compoundName finds names of several words, as people paste them from code.
var compoundName = regexp.MustCompile(`\b[A-Za-z][a-z]+(?:[A-Z][a-z]+|_[a-z]+)+\b`)

// codeSample is what the stored diffs give to the comparisons with git.
type codeSample struct {
	names   []string // One from the added lines of each change that has any, shuffled.
	leftOut []string // Files and folders of which mergedex keeps no text, so git is spared them too.
}

func sampleCode(ctx context.Context, reader *store.Reader, ids []change.ID, seed uint64) (*codeSample, error) {
	random := seeded(seed)
	sample, leftOut := &codeSample{}, map[string]bool{}
	slices.Sort(ids)
	for batch := range slices.Chunk(ids, diffsPerRead) {
		diffs, err := reader.Diffs(ctx, batch)
		if err != nil {
			return nil, err
		}
		for _, packed := range diffs {
			diff, err := packed.Unpack()
			if err != nil {
				return nil, err
			}
			sample.names = append(sample.names, addedName(random, diff)...)
			for _, file := range diff.Files {
				if file.Omitted != "" && file.Omitted != change.Binary && file.Omitted != change.TooLarge {
					leftOut[vendorFolderOr(file.Path)] = true
				}
			}
		}
	}
	sample.names, sample.leftOut = some(random, sample.names, len(sample.names)), slices.Sorted(maps.Keys(leftOut))
	return sample, nil
}

// addedName gives one name from a random hunk's added lines, or none.
func addedName(random *rand.Rand, diff change.Diff) []string {
	var names []string
	for _, file := range some(random, diff.Files, 1) {
		for _, hunk := range some(random, file.Hunks, 1) {
			for _, line := range hunk.Lines {
				if line[0] == '+' {
					names = append(names, compoundName.FindAllString(line, -1)...)
				}
			}
		}
	}
	return some(random, names, 1)
}

// vendorFolderOr keeps the list of exclusions short, as git matches every path against each.
func vendorFolderOr(path string) string {
	folder := ""
	for part := range strings.SplitAfterSeq(path, "/") {
		folder += part
		if change.OmissionByName(folder) == change.Vendored {
			break
		}
	}
	return folder
}
