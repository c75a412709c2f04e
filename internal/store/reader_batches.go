package store

import (
	"context"
	"fmt"
	"math"
	"strconv"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/mergedex/mergedex/internal/change"
)

type batchRow struct {
	Position int
	Members  []int
	MergedAt pgtype.Timestamptz
}

const selectBatches = `SELECT position, members, merged_at FROM batches WHERE repo_id = $1 `

// Batches lists a repository's batches, newest first.
func (r *Reader) Batches(ctx context.Context, repo change.Repo, cursor string, limit int) (change.Page[change.MergedBatch], error) {
	page := change.Page[change.MergedBatch]{Total: repo.Counts.Batches}
	before := math.MaxInt32
	if cursor != "" {
		var ok bool
		if before, ok = change.ParseNumber(cursor); !ok {
			return page, change.Problemf(change.Invalid, "the cursor is not one that this list gave out")
		}
	}
	rows, err := queryAll(ctx, r.pool, pgx.RowToStructByPos[batchRow],
		selectBatches+`AND position < $2 ORDER BY position DESC LIMIT $3`, repo.ID, before, limit)
	if err != nil {
		return page, err
	}
	if len(rows) > 0 && rows[len(rows)-1].Position > 0 {
		page.NextCursor = strconv.Itoa(rows[len(rows)-1].Position)
	}
	page.Items, err = r.withMembers(ctx, repo, rows)
	return page, err
}

// Batch finds a batch by its id, or by the number of one member.
func (r *Reader) Batch(ctx context.Context, repo change.Repo, id string) (change.MergedBatch, error) {
	missing := fmt.Sprintf("%s has no batch %s", repo.Name, change.CleanText(id))
	members, ok := change.ParseBatch(id)
	if !ok {
		return change.MergedBatch{}, &change.Problem{Kind: change.NotFound, Message: missing}
	}
	if len(members) == 1 {
		pulls, err := r.Summaries(ctx, []change.ID{change.NumberID(repo.Name, members[0])})
		if err != nil {
			return change.MergedBatch{}, err
		}
		if len(pulls) == 1 && len(pulls[0].Batch) > 0 {
			members = pulls[0].Batch
		}
	}
	row, err := queryOne(ctx, r.pool, pgx.RowToStructByPos[batchRow], missing,
		selectBatches+`AND (members = $2 OR cardinality($2) = 1 AND members @> $2) ORDER BY position DESC LIMIT 1`, repo.ID, []int(members))
	if err != nil {
		return change.MergedBatch{}, err
	}
	batches, err := r.withMembers(ctx, repo, []batchRow{row})
	if err != nil {
		return change.MergedBatch{}, err
	}
	return batches[0], nil
}

func (r *Reader) withMembers(ctx context.Context, repo change.Repo, rows []batchRow) ([]change.MergedBatch, error) {
	var ids []change.ID
	for _, row := range rows {
		for _, number := range row.Members {
			ids = append(ids, change.NumberID(repo.Name, number))
		}
	}
	pulls, err := r.Summaries(ctx, ids)
	if err != nil {
		return nil, err
	}
	byNumber := make(map[int]change.Summary, len(pulls))
	for _, pull := range pulls {
		byNumber[pull.Number] = pull
	}
	batches := make([]change.MergedBatch, len(rows))
	for i, row := range rows {
		batches[i] = change.MergedBatch{Members: row.Members, MergedAt: row.MergedAt.Time.UTC()}
		for _, number := range row.Members {
			if pull, ok := byNumber[number]; ok {
				batches[i].Pulls = append(batches[i].Pulls, pull)
			}
		}
	}
	return batches, nil
}
