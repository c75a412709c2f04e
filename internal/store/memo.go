package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/mergedex/mergedex/internal/change"
)

// The kinds of row in the table memos.
const (
	outlinePart   = "outline"
	summaryPart   = "summary"
	knowledgePart = "knowledge"
)

// Memo reads what the last derivation left, which may be nothing.
func (l *Lease) Memo(ctx context.Context) (memo change.Memo, err error) {
	type part struct {
		Kind    string
		Content []byte
	}
	parts, err := queryAll(ctx, l.conn, pgx.RowToStructByPos[part],
		`SELECT kind, content FROM memos WHERE repo_id = $1 ORDER BY position`, l.Repo.ID)
	for _, p := range parts {
		switch p.Kind {
		case outlinePart:
			memo.Outline = append(memo.Outline, p.Content)
		case summaryPart:
			memo.Summary = p.Content
		case knowledgePart:
			memo.Knowledge = p.Content
		}
	}
	return memo, err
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
		if len(content) > 0 {
			batch.Queue(`INSERT INTO memos (repo_id, kind, content) VALUES ($1, $2, $3)`, s.repoID, kind, content)
		}
	}
	for _, part := range derived.Memo.Outline {
		add(outlinePart, part)
	}
	add(summaryPart, derived.Memo.Summary)
	add(knowledgePart, derived.Memo.Knowledge)
	return s.tx.SendBatch(ctx, &batch).Close()
}
