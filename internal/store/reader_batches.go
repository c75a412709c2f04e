package store

import (
	"context"
	"fmt"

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

// BatchesBefore lists the batches that merged before a position, newest first. The oldest has the position 0.
func (r *Reader) BatchesBefore(
	ctx context.Context, repo change.Repo, position, limit int,
) ([]change.MergedBatch, error) {
	rows, err := queryAll(ctx, r.pool, pgx.RowToStructByPos[batchRow],
		selectBatches+`AND position < $2 ORDER BY position DESC LIMIT $3`, repo.ID, position, limit)
	if err != nil {
		return nil, err
	}
	return r.withMembers(ctx, repo, rows)
}

// BatchesAround gives the members of the batches before and after a position.
func (r *Reader) BatchesAround(
	ctx context.Context, repo change.Repo, position int,
) (previous, next change.Batch, err error) {
	rows, err := queryAll(ctx, r.pool, pgx.RowToStructByPos[batchRow],
		selectBatches+`AND position IN ($2 - 1, $2 + 1)`, repo.ID, position)
	for _, row := range rows {
		if row.Position < position {
			previous = row.Members
		} else {
			next = row.Members
		}
	}
	return previous, next, err
}

// FindBatch finds a batch by its id, or by the number of one member. Its position counts from the oldest.
func (r *Reader) FindBatch(
	ctx context.Context, repo change.Repo, id string,
) (batch change.MergedBatch, position int, err error) {
	missing := fmt.Sprintf("%s has no batch %s", repo.Name, change.CleanText(id))
	members, ok := change.ParseBatch(id)
	if !ok {
		return batch, 0, &change.Problem{Kind: change.NotFound, Message: missing}
	}
	if len(members) == 1 {
		pulls, err := r.Named(ctx, repo, []change.Name{{Number: members[0]}})
		if err != nil {
			return batch, 0, err
		}
		if len(pulls) == 1 && len(pulls[0].Batch) > 0 {
			members = pulls[0].Batch
		}
	}
	row, err := queryOne(ctx, r.pool, pgx.RowToStructByPos[batchRow], missing,
		selectBatches+`AND (members = $2 OR cardinality($2) = 1 AND members @> $2) ORDER BY position DESC LIMIT 1`, repo.ID,
		[]int(members))
	if err != nil {
		return batch, 0, err
	}
	batches, err := r.withMembers(ctx, repo, []batchRow{row})
	if err != nil {
		return batch, 0, err
	}
	return batches[0], row.Position, nil
}

func (r *Reader) withMembers(ctx context.Context, repo change.Repo, rows []batchRow) ([]change.MergedBatch, error) {
	var names []change.Name
	for _, row := range rows {
		for _, number := range row.Members {
			names = append(names, change.Name{Number: number})
		}
	}
	pulls, err := r.Named(ctx, repo, names)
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
