package compare

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/mergedex/mergedex/internal/catalog/notes"
	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/derive/lineage"
)

// Range is the pull requests whose merge, or a copy of it, is in `git rev-list From..To`.
type Range struct {
	Repo     change.Repo
	From, To string
	IDs      []change.ID // In merge order, newest first.
	// AlreadyHad maps a change that From has in another form to the pull request that brought it there.
	AlreadyHad map[change.ID]int

	older map[int]int // Each number that From has, itself or through a backport, and what brought it.
}

// Range compares two tags, branches or commits. An empty from is the start of history.
func (c *Comparer) Range(ctx context.Context, repo change.Repo, from, to string) (*Range, error) {
	known, err := c.ancestry(ctx, repo)
	if err != nil {
		return nil, err
	}
	var older lineage.Set
	if from != "" {
		node, err := resolve(known.graph, repo, from)
		if err != nil {
			return nil, err
		}
		older = known.graph.Ancestors(node)
	}
	node, err := resolve(known.graph, repo, to)
	if err != nil {
		return nil, err
	}
	result := &Range{Repo: repo, From: from, To: to, AlreadyHad: map[change.ID]int{}}
	result.fill(known, older, node)
	return result, nil
}

func (r *Range) fill(known *ancestry, older lineage.Set, to lineage.Node) {
	// Shared history is left out: picking a change that both sides have applies it again.
	r.older = known.standing(slices.Collect(older.Without(known.graph.Ancestors(to))))
	listed := map[change.ID]bool{}
	for _, node := range slices.Backward(known.graph.Since(older, to)) {
		for _, landed := range known.landings[node] {
			if listed[landed.Pull] {
				continue
			}
			listed[landed.Pull] = true
			r.IDs = append(r.IDs, landed.Pull)
			if by := r.broughtBy(landed); by != 0 {
				r.AlreadyHad[landed.Pull] = by
			}
		}
	}
}

// standing maps each change that the commits bring, and do not revert again, to the pull request that brought it.
// It goes from the newest back, so that a revert is known to be undone itself before it is applied.
func (a *ancestry) standing(oldestFirst []lineage.Node) map[int]int {
	brought, undone := map[int]int{}, map[int]bool{}
	for _, node := range slices.Backward(oldestFirst) {
		for _, landed := range a.landings[node] {
			for _, change := range append(a.originals(landed.Number), landed.Number) {
				if undone[change] {
					continue
				}
				brought[change] = cmp.Or(brought[change], landed.Number)
				for _, target := range a.reverts[change] {
					for _, number := range append(a.originals(target), target) {
						undone[number] = true
					}
				}
			}
		}
	}
	return brought
}

// broughtBy counts a backport as had only if every change that it picks was.
func (r *Range) broughtBy(landed change.Landing) int {
	by := r.older[landed.Number]
	if by != 0 {
		return by
	}
	for _, original := range landed.CherryPickOf {
		if by = r.older[original]; by == 0 {
			return 0
		}
	}
	return by
}

// originals follows picks of picks.
func (a *ancestry) originals(number int) []int {
	return lineage.Reach(number, func(pick int) []int { return a.picks[pick] })
}

// Release is a version with the changes since the one before it.
func (c *Comparer) Release(ctx context.Context, repo change.Repo, tag string) (change.Release, *Range, error) {
	releases, err := c.reader.Releases(ctx, repo)
	if err != nil {
		return change.Release{}, nil, err
	}
	tags := make([]string, len(releases))
	for i, release := range releases {
		tags[i] = release.Tag
	}
	at := indexOfName(tags, tag)
	if at < 0 {
		return change.Release{}, nil, unknownName(repo, "release", tag, tags)
	}
	changes, err := c.Range(ctx, repo, releases[at].Previous, releases[at].Tag)
	return releases[at], changes, err
}

// Only narrows the range, and keeps its order.
func (r *Range) Only(keep map[change.ID]bool) *Range {
	narrowed := *r
	narrowed.IDs = slices.DeleteFunc(slices.Clone(r.IDs), func(id change.ID) bool { return !keep[id] })
	return &narrowed
}

// List reads one page of the range. The cursor counts from the oldest merge, so that a branch may grow meanwhile.
func (c *Comparer) List(ctx context.Context, r *Range, cursor string, limit int) (change.Page[change.Summary], error) {
	page := change.Page[change.Summary]{Total: len(r.IDs)}
	rest := r.IDs
	if cursor != "" {
		remaining, ok := change.ParseNumber(cursor)
		if !ok || remaining > len(rest) {
			return page, change.Problemf(change.Invalid, "the cursor is not one that this list gave out")
		}
		rest = rest[len(rest)-remaining:]
	}
	if len(rest) > limit {
		page.NextCursor = strconv.Itoa(len(rest) - limit)
		rest = rest[:limit]
	}
	var err error
	page.Items, err = c.reader.Summaries(ctx, rest)
	return page, err
}

// Notes writes the release notes of a range.
func (c *Comparer) Notes(ctx context.Context, r *Range) (*notes.Notes, error) {
	known, err := c.ancestry(ctx, r.Repo)
	if err != nil {
		return nil, err
	}
	merged, err := c.reader.Summaries(ctx, r.IDs)
	if err != nil {
		return nil, err
	}
	var picked []change.ID
	for i := range merged {
		for _, original := range known.originals(merged[i].Number) {
			picked = append(picked, change.NumberID(r.Repo.Name, original))
		}
	}
	originals, err := c.reader.Summaries(ctx, picked)
	if err != nil {
		return nil, err
	}
	return notes.Write(notes.Input{Repo: r.Repo, From: r.From, To: r.To, Merged: merged, Originals: originals, AlreadyHad: r.older}), nil
}
