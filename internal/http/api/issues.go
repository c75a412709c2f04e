package api

import (
	"cmp"
	"context"
	"slices"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/http/wire"
)

type issueParams struct {
	RepoParams
	Number string `path:"number" doc:"The issue's number."`
}

func (h *handlers) routeIssues(r *registry) {
	get(r, operation{
		id: "get-issue", path: repoPath + "/issues/{number}", example: repoPath + "/issues/{issue}",
		summary: "Get what fixes and mentions an issue",
		description: "Pull requests from every ingested repository, and the versions that shipped a fix. " +
			"The lists are empty for an issue that nothing refers to.",
	}, h.getIssue)
}

func (h *handlers) getIssue(ctx context.Context, in *issueParams) (wire.Issue, error) {
	number, err := parseNumber(in.Number)
	if err != nil {
		return wire.Issue{}, err
	}
	referrers, err := h.Reader.Referrers(ctx, change.Ref{Repo: in.fullName(), Number: number})
	if err != nil {
		return wire.Issue{}, err
	}
	repo, err := h.repo(ctx, in.RepoParams)
	// A repository need not be ingested for others to fix its issues.
	if change.IsProblem(err, change.NotFound) && len(referrers.FixedBy)+len(referrers.MentionedBy) > 0 {
		repo, err = change.Repo{Name: in.fullName()}, nil
	}
	return wire.Issue{
		Repo: repo.Name, Number: number, UpstreamURL: wire.Known(repo.IssueURL(number)),
		FixedBy: wire.Map(referrers.FixedBy, wire.NewSummary), MentionedBy: wire.Map(referrers.MentionedBy, wire.NewSummary),
		FixedIn: fixedIn(referrers.FixedBy),
	}, err
}

// fixedIn lists each version once, under the earliest pull request that shipped in it.
func fixedIn(newestFirst []change.Summary) []wire.Fix {
	fixes := []wire.Fix{}
	for _, pull := range slices.Backward(newestFirst) {
		for _, shipment := range pull.ShippedIn {
			if !shipment.Reverted {
				fixes = append(fixes, wire.Fix{Repo: pull.Repo, Version: shipment.Version, Pull: wire.Known(pull.Number), Via: wire.Known(shipment.Via)})
			}
		}
	}
	slices.SortStableFunc(fixes, func(a, b wire.Fix) int {
		return cmp.Or(cmp.Compare(a.Repo, b.Repo), change.CompareVersions(a.Version, b.Version))
	})
	return slices.CompactFunc(fixes, func(a, b wire.Fix) bool { return a.Repo == b.Repo && a.Version == b.Version })
}
