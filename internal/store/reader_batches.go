package store

import (
	"context"
	"fmt"
	"math"
	"strconv"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/mergedex/mergedex/internal/history"
)

type batchRow struct {
	Position int
	Members  []int
	MergedAt pgtype.Timestamptz
}

const selectBatches = `SELECT position, members, merged_at FROM batches WHERE repo_id = $1 `

// Batches lists a repository's batches, newest first.
func (r *Reader) Batches(ctx context.Context, repo history.Repo, cursor string, limit int) (history.Page[history.MergedBatch], error) {
	page := history.Page[history.MergedBatch]{Total: repo.Counts.Batches}
	before := math.MaxInt32
	if cursor != "" {
		var ok bool
		if before, ok = history.ParseNumber(cursor); !ok {
			return page, history.Problemf(history.Invalid, "the cursor is not one that this list gave out")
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
func (r *Reader) Batch(ctx context.Context, repo history.Repo, id string) (history.MergedBatch, error) {
	missing := fmt.Sprintf("%s has no batch %s", repo.Name, history.CleanText(id))
	members, ok := history.ParseBatch(id)
	if !ok {
		return history.MergedBatch{}, &history.Problem{Kind: history.NotFound, Message: missing}
	}
	if len(members) == 1 {
		pulls, err := r.Summaries(ctx, []history.PullID{history.NumberID(repo.Name, members[0])})
		if err != nil {
			return history.MergedBatch{}, err
		}
		if len(pulls) == 1 && len(pulls[0].Batch) > 0 {
			members = pulls[0].Batch
		}
	}
	row, err := queryOne(ctx, r.pool, pgx.RowToStructByPos[batchRow], missing,
		selectBatches+`AND (members = $2 OR cardinality($2) = 1 AND members @> $2) ORDER BY position DESC LIMIT 1`, repo.ID, []int(members))
	if err != nil {
		return history.MergedBatch{}, err
	}
	batches, err := r.withMembers(ctx, repo, []batchRow{row})
	if err != nil {
		return history.MergedBatch{}, err
	}
	return batches[0], nil
}

func (r *Reader) withMembers(ctx context.Context, repo history.Repo, rows []batchRow) ([]history.MergedBatch, error) {
	var ids []history.PullID
	for _, row := range rows {
		for _, number := range row.Members {
			ids = append(ids, history.NumberID(repo.Name, number))
		}
	}
	pulls, err := r.Summaries(ctx, ids)
	if err != nil {
		return nil, err
	}
	byNumber := make(map[int]history.Summary, len(pulls))
	for _, pull := range pulls {
		byNumber[pull.Number] = pull
	}
	batches := make([]history.MergedBatch, len(rows))
	for i, row := range rows {
		batches[i] = history.MergedBatch{Members: row.Members, MergedAt: row.MergedAt.Time.UTC()}
		for _, number := range row.Members {
			if pull, ok := byNumber[number]; ok {
				batches[i].Pulls = append(batches[i].Pulls, pull)
			}
		}
	}
	return batches, nil
}
