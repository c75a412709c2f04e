package index

import (
	"slices"
	"strconv"
	"strings"

	"github.com/mergedex/mergedex/internal/change"
)

// Column is a property that records are filtered or counted by.
type Column int

// The columns. Those that can be counted are exported.
const (
	Repos Column = iota
	SIGs
	Kinds
	Areas
	Authors
	Branches
	Years
	Months
	Releases
	Folders
	Priorities
	Assignees
	Labels
	Milestones
	StatedSIGs
	firstReleases
	states
	numbers
	fixes
	mentions
	batches
	backportOf
	revertOf
	paths
	columnCount
)

// columnValues gives a record's values in every column. A reference into its own repository is a bare number.
func columnValues(pull *change.Record, described bool) (all [columnCount][]string) {
	add := func(column Column, values ...string) {
		for _, value := range values {
			if value != "" {
				all[column] = append(all[column], value)
			}
		}
	}
	add(Repos, pull.Repo)
	for _, sig := range pull.SIGs {
		add(SIGs, sig.Name)
		if sig.Source.Stated() {
			add(StatedSIGs, sig.Name)
		}
	}
	add(Kinds, pull.Kinds...)
	add(Areas, pull.Areas...)
	add(Authors, pull.AuthorKey())
	add(Authors, pull.OriginalAuthors...)
	add(Branches, pull.Branch)
	if !pull.MergedAt.IsZero() {
		add(Years, pull.MergedAt.UTC().Format("2006"))
		add(Months, pull.MergedAt.UTC().Format("2006-01"))
	}
	for _, shipment := range pull.ShippedIn {
		if !shipment.Reverted {
			add(Releases, shipment.Version)
		}
	}
	if !slices.ContainsFunc(pull.ShippedIn, func(s change.Shipment) bool { return s.Version == pull.FirstRelease }) {
		add(firstReleases, pull.FirstRelease)
	}
	add(Priorities, pull.Priority)
	add(Labels, pull.Labels...)
	add(Milestones, pull.Milestone)
	for _, batch := range pull.Batches() {
		all[batches] = append(append(all[batches], batch.ID()), numberTexts(batch)...)
	}
	if pull.Number != 0 {
		add(numbers, strconv.Itoa(pull.Number))
	}
	add(Assignees, pull.Assignees...)
	add(states, statesOf(pull, described)...)
	all[fixes], all[mentions] = refTexts(pull.Repo, pull.Fixes), refTexts(pull.Repo, pull.Mentions)
	all[backportOf], all[revertOf] = numberTexts(pull.CherryPickOf), numberTexts(pull.Reverts)
	all[paths], all[Folders] = pull.Paths, foldersOf(pull.Paths)
	for column := range StatedSIGs + 1 {
		all[column] = distinct(all[column]) // Or a record would be counted twice.
	}
	return all
}

func distinct(values []string) []string {
	if len(values) < 2 {
		return values
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(values, func(value string) bool {
		key := strings.ToLower(value)
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
}

// statesOf lists the values of is: and has: that the record meets.
func statesOf(pull *change.Record, described bool) []string {
	var met []string
	for _, state := range []struct {
		name  string
		holds bool
	}{
		{"pr", pull.Type() == change.TypePull},
		{"commit", pull.Type() == change.TypeCommit},
		{"breaking", pull.Breaking},
		{"bot", pull.Bot},
		{"advisory", len(pull.Advisories) > 0},
		{"backport", len(pull.CherryPickOf) > 0},
		{"backported", len(pull.Backports) > 0 || slices.ContainsFunc(pull.Copies, func(c change.Copy) bool { return c.Branch != pull.Branch })},
		{"revert", len(pull.Reverts) > 0},
		{"reverted", pull.Reverted},
		{"batched", len(pull.Batch) > 0},
		{"unreleased", pull.Unreleased},
		{"action-required", pull.Note != nil && pull.Note.ActionRequired},
		{"release-note", pull.Note != nil},
		{"sig", len(pull.SIGs) > 0},
		{"stated-sig", slices.ContainsFunc(pull.SIGs, func(sig change.SIG) bool { return sig.Source.Stated() })},
		{"issue", len(pull.Fixes) > 0},
		{"description", described},
	} {
		if state.holds {
			met = append(met, state.name)
		}
	}
	return met
}

func numberTexts(all []int) []string {
	texts := make([]string, len(all))
	for i, number := range all {
		texts[i] = strconv.Itoa(number)
	}
	return texts
}

func refTexts(repo string, refs []change.Ref) []string {
	texts := make([]string, len(refs))
	for i, ref := range refs {
		if strings.EqualFold(ref.Repo, repo) {
			ref.Repo = ""
		}
		texts[i] = refText(ref)
	}
	return texts
}

func refText(ref change.Ref) string { return strings.TrimPrefix(ref.Key(), "#") }

// foldersOf lists the first and second level of folders above the files.
func foldersOf(files []string) []string {
	var folders []string
	for _, file := range files {
		end := -1
		for range 2 {
			slash := strings.IndexByte(file[end+1:], '/')
			if slash < 0 {
				break
			}
			end += 1 + slash
			folders = append(folders, file[:end])
		}
	}
	return folders
}
