package api

import (
	"cmp"
	"context"
	"slices"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/http/wire"
)

// summariesAtOnce bounds the memory that counting a large release takes.
const summariesAtOnce = 2000

type releaseParams struct {
	RepoParams
	Tag string `path:"tag" doc:"The release's tag."`
}

func (h *handlers) routeReleases(r *registry) {
	get(r, operation{
		id: "list-releases", path: repoPath + "/releases", example: repoPath + "/releases",
		summary:     "List releases",
		description: "The tags that are versions, the highest first.",
	}, h.listReleases)
	get(r, operation{
		id: "get-release", path: repoPath + "/releases/" + tagTail, example: repoPath + "/releases/{tag}",
		summary:     "Summarise a release",
		description: "The pull requests since the previous release, counted by SIG, kind and author.",
	}, h.getRelease)
}

func (h *handlers) listReleases(ctx context.Context, in *repoListParams) (wire.List[wire.Release], error) {
	repo, err := h.repo(ctx, in.RepoParams)
	if err != nil {
		return wire.List[wire.Release]{}, err
	}
	releases, err := h.Reader.Releases(ctx, repo)
	if err != nil {
		return wire.List[wire.Release]{}, err
	}
	items := wire.Map(releases, func(release change.Release) wire.Release { return wire.NewRelease(repo.Name, release) })
	return pageOf(items, in.PageParams, func(release wire.Release) string { return release.Tag })
}

func (h *handlers) getRelease(ctx context.Context, in *releaseParams) (wire.ReleaseSummary, error) {
	repo, err := h.repo(ctx, in.RepoParams)
	if err != nil {
		return wire.ReleaseSummary{}, err
	}
	release, changes, err := h.Comparer.Release(ctx, repo, in.Tag)
	if err != nil {
		return wire.ReleaseSummary{}, err
	}
	summary := wire.ReleaseSummary{Release: wire.NewRelease(repo.Name, release)}
	sigs, kinds, authors := tally{}, tally{}, tally{}
	for ids := range slices.Chunk(changes.IDs, summariesAtOnce) {
		pulls, err := h.Reader.Summaries(ctx, ids)
		if err != nil {
			return wire.ReleaseSummary{}, err
		}
		for _, pull := range pulls {
			sigs.add(wire.Map(pull.SIGs, sigName)...)
			kinds.add(pull.Kinds...)
			authors.add(pull.Author)
			countRoles(&summary, pull)
		}
	}
	summary.SIGs, summary.Kinds, summary.Authors = sigs.counts(), kinds.counts(), authors.counts()
	return summary, nil
}

func countRoles(summary *wire.ReleaseSummary, pull change.Summary) {
	if pull.Note != nil && pull.Note.ActionRequired {
		summary.ActionRequired++
	}
	if len(pull.CherryPickOf) > 0 {
		summary.Backports++
	}
	if len(pull.Reverts) > 0 {
		summary.Reverts++
	}
}

func sigName(sig change.SIG) string { return sig.Name }

// tally counts how often each known value occurs.
type tally map[string]int

func (t tally) add(values ...string) {
	for _, value := range values {
		if value != "" {
			t[value]++
		}
	}
}

// counts gives the most frequent first.
func (t tally) counts() []wire.Count {
	counts := make([]wire.Count, 0, len(t))
	for value, count := range t {
		counts = append(counts, wire.Count{Value: value, Count: count})
	}
	slices.SortFunc(counts, func(a, b wire.Count) int { return cmp.Or(b.Count-a.Count, cmp.Compare(a.Value, b.Value)) })
	return counts
}
