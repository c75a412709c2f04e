package index

import (
	"slices"
	"strconv"
	"strings"

	"github.com/mergedex/mergedex/internal/history"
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
func columnValues(pull *history.Pull, described bool) (all [columnCount][]string) {
	add := func(column Column, values ...string) {
		for _, value := range values {
			if value != "" && !slices.ContainsFunc(all[column], func(have string) bool { return strings.EqualFold(have, value) }) {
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
	add(Authors, pull.Author)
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
	if !slices.ContainsFunc(pull.ShippedIn, func(s history.Shipment) bool { return s.Version == pull.FirstRelease }) {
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
	all[Assignees], all[states] = pull.Assignees, statesOf(pull, described)
	all[fixes], all[mentions] = refTexts(pull.Repo, pull.Fixes), refTexts(pull.Repo, pull.Mentions)
	all[backportOf], all[revertOf] = numberTexts(pull.CherryPickOf), numberTexts(pull.Reverts)
	all[paths], all[Folders] = pull.Paths, foldersOf(pull.Paths)
	return all
}

// statesOf lists the values of is: and has: that the record meets.
func statesOf(pull *history.Pull, described bool) []string {
	var met []string
	for _, state := range []struct {
		name  string
		holds bool
	}{
		{"backport", len(pull.CherryPickOf) > 0},
		{"backported", len(pull.Backports) > 0 || slices.ContainsFunc(pull.Copies, func(c history.Copy) bool { return c.Branch != pull.Branch })},
		{"revert", len(pull.Reverts) > 0},
		{"reverted", pull.Reverted},
		{"batched", len(pull.Batch) > 0},
		{"unreleased", pull.Unreleased},
		{"action-required", pull.Note != nil && pull.Note.ActionRequired},
		{"release-note", pull.Note != nil},
		{"sig", len(pull.SIGs) > 0},
		{"stated-sig", slices.ContainsFunc(pull.SIGs, func(sig history.SIG) bool { return sig.Source.Stated() })},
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

func refTexts(repo string, refs []history.Ref) []string {
	texts := make([]string, len(refs))
	for i, ref := range refs {
		if strings.EqualFold(ref.Repo, repo) {
			ref.Repo = ""
		}
		texts[i] = refText(ref)
	}
	return texts
}

func refText(ref history.Ref) string { return strings.TrimPrefix(ref.Key(), "#") }

// foldersOf lists the first and second level of folders above the files.
func foldersOf(files []string) []string {
	var folders []string
	seen := map[string]bool{}
	for _, file := range files {
		end := -1
		for range 2 {
			slash := strings.IndexByte(file[end+1:], '/')
			if slash < 0 {
				break
			}
			end += 1 + slash
			if key := strings.ToLower(file[:end]); !seen[key] {
				seen[key] = true
				folders = append(folders, file[:end])
			}
		}
	}
	return folders
}

// dictionary numbers the values of one column. It only grows, so a snapshot can share its slices.
type dictionary struct {
	ids           map[string]uint32
	names, folded []string
}

func (d *dictionary) id(name []byte) uint32 {
	id, known := d.ids[string(name)]
	if !known {
		if d.ids == nil {
			d.ids = map[string]uint32{}
		}
		kept := string(name)
		id = uint32(len(d.names))
		d.ids[kept] = id
		d.names, d.folded = append(d.names, kept), append(d.folded, strings.ToLower(kept))
	}
	return id
}

// column holds one property of every record of a snapshot.
type column struct {
	names, folded []string // By id.
	starts        []uint32 // Record d has ids[starts[d]:starts[d+1]].
	ids           []uint32
}

// newColumn gives values that differ only in case one id, that of the newest record's spelling.
func newColumn(which Column, values *dictionary, records []*record) column {
	c := column{names: values.names, folded: values.folded, starts: make([]uint32, 1, len(records)+1)}
	size := 0
	for _, r := range records {
		size += len(r.valuesOf(which))
	}
	c.ids = make([]uint32, 0, size)
	for _, r := range records {
		c.ids = append(c.ids, r.valuesOf(which)...)
		c.starts = append(c.starts, uint32(len(c.ids)))
	}
	if which > StatedSIGs {
		return c
	}
	first := map[string]uint32{}
	shared := make([]uint32, len(c.names)) // Plus one, so that zero is "not met yet".
	for i, id := range c.ids {
		if shared[id] == 0 {
			if first[c.folded[id]] == 0 {
				first[c.folded[id]] = id + 1
			}
			shared[id] = first[c.folded[id]]
		}
		c.ids[i] = shared[id] - 1
	}
	return c
}

// where finds the records with a value, in lower case, that passes the test.
func (c *column) where(test func(value string) bool) bitset {
	found := newBitset(len(c.starts) - 1)
	wanted, some := make([]bool, len(c.folded)), false
	for id, value := range c.folded {
		if test(value) {
			wanted[id], some = true, true
		}
	}
	if !some {
		return found
	}
	d := doc(0)
	for at, id := range c.ids {
		if wanted[id] {
			for c.starts[d+1] <= uint32(at) {
				d++
			}
			found.add(d)
		}
	}
	return found
}

func (c *column) equal(value string) bitset {
	return c.where(func(have string) bool { return have == value })
}

// Count is how many records have a value.
type Count struct {
	Value   string
	Records int
}

// count tallies the values of some records, in no order.
func (c *column) count(among bitset) []Count {
	tallies := make([]int32, len(c.names))
	for d := range among.docs() {
		for _, id := range c.ids[c.starts[d]:c.starts[d+1]] {
			tallies[id]++
		}
	}
	var found []Count
	for id, tally := range tallies {
		if tally > 0 {
			found = append(found, Count{c.names[id], int(tally)})
		}
	}
	return found
}
