package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/mergedex/mergedex/internal/change"
)

// TipThatStarts gives the longest branch or tag name with which a slash-separated path starts, if any.
func (r *Reader) TipThatStarts(ctx context.Context, repo change.Repo, path string) (string, error) {
	names, err := queryAll(ctx, r.pool, pgx.RowTo[string], `
		SELECT name FROM tips WHERE repo_id = $1 AND starts_with($2 || '/', name || '/')
		ORDER BY length(name) DESC LIMIT 1`,
		repo.ID, path)
	if len(names) == 0 {
		return "", err
	}
	return names[0], err
}
