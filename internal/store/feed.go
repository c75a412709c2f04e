package store

import (
	"context"
	"crypto/rand"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/mergedex/mergedex/internal/change"
)

// Feed lets an index follow what changes.
type Feed struct{ pool *pgxpool.Pool }

// Head is the newest position. It is cheap enough to poll.
func (f *Feed) Head(ctx context.Context) (change.Position, error) { return readHead(ctx, f.pool) }

func readHead(ctx context.Context, db querier) (change.Position, error) {
	head, err := queryAll(ctx, db, pgx.RowToStructByPos[change.Position], `SELECT number, token FROM revisions ORDER BY number DESC LIMIT 1`)
	if len(head) == 0 {
		return change.Position{}, err
	}
	return head[0], err
}

// Knows reports whether the position is in this database's past. It is not after a restore, or in another database.
func (f *Feed) Knows(ctx context.Context, position change.Position) (bool, error) {
	if position == (change.Position{}) {
		return true, nil
	}
	var known bool
	err := f.pool.QueryRow(ctx, `SELECT EXISTS (SELECT FROM revisions WHERE number = $1 AND token = $2)`,
		position.Revision, position.Token).Scan(&known)
	return known, explain(err)
}

// Changes streams all that changed after a position from one snapshot, and returns the position that they lead to.
func (f *Feed) Changes(ctx context.Context, after change.Position, each func(event change.Event, total int) error) (change.Position, error) {
	tx, err := f.pool.BeginTx(ctx, snapshot())
	if err != nil {
		return after, explain(err)
	}
	defer func() { _ = tx.Rollback(ctx) }() // It only read.

	head, err := readHead(ctx, tx)
	if err != nil {
		return after, err
	}
	// A follower that has nothing has nothing to delete.
	deleted, err := queryAll(ctx, tx, pgx.RowTo[change.ID], `SELECT id FROM tombstones WHERE revision > $1 AND $1 > 0`, after.Revision)
	if err != nil {
		return after, err
	}
	var total int
	if err := tx.QueryRow(ctx, `SELECT count(*) FROM changes WHERE revision > $1`, after.Revision).Scan(&total); err != nil {
		return after, explain(err)
	}
	total += len(deleted)
	for _, id := range deleted {
		if err := each(change.Event{ID: id}, total); err != nil {
			return after, err
		}
	}

	rows, err := tx.Query(ctx, `SELECT `+feedColumns+` FROM changes WHERE revision > $1`, after.Revision)
	if err != nil {
		return after, explain(err)
	}
	defer rows.Close()
	for rows.Next() {
		pull, err := scanPull(rows)
		if err != nil {
			return after, explain(err)
		}
		if err := each(change.Event{ID: pull.ID(), Pull: &pull}, total); err != nil {
			return after, err
		}
	}
	if err := rows.Err(); err != nil {
		return after, explain(err)
	}
	return head, nil
}

// takeRevision makes other writers wait for this transaction. A sequence could commit out of order, and a follower would miss rows.
func takeRevision(ctx context.Context, tx pgx.Tx) (revision int64, err error) {
	if _, err := tx.Exec(ctx, `LOCK TABLE revisions IN EXCLUSIVE MODE`); err != nil {
		return 0, err
	}
	err = tx.QueryRow(ctx, `INSERT INTO revisions SELECT coalesce(max(number), 0) + 1, $1 FROM revisions RETURNING number`, rand.Text()).Scan(&revision)
	return revision, err
}
