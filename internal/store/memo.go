package store

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/mergedex/mergedex/internal/change"
)

// memoRowBytes lets Postgres and the driver read a large memo through buffers that they reuse.
const memoRowBytes = 100 << 10

// The kinds of row in the table memos.
const (
	outlinePart   = "outline"
	summaryPart   = "summary"
	knowledgePart = "knowledge"
)

// Memo reads what the last derivation left, which may be nothing.
func (l *Lease) Memo(ctx context.Context) (memo change.Memo, err error) {
	var size int
	const measure = `SELECT coalesce(sum(octet_length(content)), 0) FROM memos WHERE repo_id = $1`
	err = l.conn.QueryRow(ctx, measure, l.Repo.ID).Scan(&size)
	if err != nil {
		return memo, explain(err)
	}
	memo.Outline = make([]byte, 0, size)
	parts := map[string]*[]byte{outlinePart: &memo.Outline, summaryPart: &memo.Summary, knowledgePart: &memo.Knowledge}
	rows, err := l.conn.Query(ctx, `SELECT kind, content FROM memos WHERE repo_id = $1 ORDER BY position`, l.Repo.ID)
	if err != nil {
		return memo, explain(err)
	}
	var kind string
	var content pgtype.DriverBytes
	_, err = pgx.ForEachRow(rows, []any{&kind, &content}, func() error {
		*parts[kind] = append(*parts[kind], content...)
		return nil
	})
	return memo, explain(err)
}

// BatchMembers lists all of the repository's batches, without their records.
func (l *Lease) BatchMembers(ctx context.Context) ([]change.MergedBatch, error) {
	return queryAll(ctx, l.conn, func(row pgx.CollectableRow) (change.MergedBatch, error) {
		stored, err := pgx.RowToStructByPos[batchRow](row)
		return change.MergedBatch{Members: stored.Members, MergedAt: stored.MergedAt.Time.UTC()}, err
	}, selectBatches, l.Repo.ID)
}

func (s *Saving) saveMemo(ctx context.Context, derived *change.Derived) error {
	var batch pgx.Batch
	batch.Queue(`DELETE FROM memos WHERE repo_id = $1 AND (NOT $2 OR kind = $3)`, s.repoID, derived.Step, summaryPart)
	add := func(kind string, content []byte) {
		for chunk := range slices.Chunk(content, memoRowBytes) {
			batch.Queue(`INSERT INTO memos (repo_id, kind, content) VALUES ($1, $2, $3)`, s.repoID, kind, chunk)
		}
	}
	add(outlinePart, derived.Memo.Outline)
	add(summaryPart, derived.Memo.Summary)
	add(knowledgePart, derived.Memo.Knowledge)
	return s.tx.SendBatch(ctx, &batch).Close()
}
