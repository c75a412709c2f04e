package api

import (
	"context"
	"strings"

	"github.com/mergedex/mergedex/internal/catalog/compare"
	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/http/wire"
)

type compareParams struct {
	RangeParams
	Query string `query:"q" doc:"A search that narrows the list, such as sig:node or path:pkg/proxy. It is never widened."`
	PageParams
}

func (h *handlers) routeCompare(r *registry) {
	get(r, operation{
		id: "compare", path: repoPath + "/compare/" + rangeTail, example: repoPath + "/compare/{range}?q=kind:bug",
		summary: "List the pull requests between two refs",
		description: "What TO has merged and FROM has not, latest arrival first. " +
			"Across branches, already_had marks a change that FROM had as a backport.",
	}, h.compare)
}

func (h *handlers) compare(ctx context.Context, in *compareParams) (wire.Comparison, error) {
	changes, err := h.resolveRange(ctx, in.RangeParams)
	if err != nil {
		return wire.Comparison{}, err
	}
	if strings.TrimSpace(in.Query) != "" {
		matching, err := h.Searcher.Matching(ctx, in.Query)
		if err != nil {
			return wire.Comparison{}, err
		}
		changes = changes.Only(matching)
	}
	page, err := h.Comparer.List(ctx, changes, in.Cursor, in.Limit)
	list := newList(page, func(pull change.Summary) wire.Change {
		return wire.Change{Summary: wire.NewSummary(pull), AlreadyHad: wire.Known(changes.AlreadyHad[pull.ID()])}
	})
	return wire.Comparison{List: list, Repo: changes.Repo.Name, From: changes.From, To: changes.To}, err
}

func (h *handlers) resolveRange(ctx context.Context, in RangeParams) (*compare.Range, error) {
	repo, err := h.repo(ctx, in.RepoParams)
	if err != nil {
		return nil, err
	}
	return h.Comparer.Range(ctx, repo, in.From, in.To)
}
