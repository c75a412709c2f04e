package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
)

// querier is a pool, a connection or a transaction.
type querier interface {
	Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error)
}

func queryAll[T any](ctx context.Context, db querier, scan pgx.RowToFunc[T], sql string, args ...any) ([]T, error) {
	rows, err := db.Query(ctx, sql, args...)
	if err != nil {
		return nil, explain(err)
	}
	all, err := pgx.CollectRows(rows, scan)
	return all, explain(err)
}

// queryOne reports no row as a NotFound problem with the message missing.
func queryOne[T any](
	ctx context.Context, db querier, scan pgx.RowToFunc[T], missing, sql string, args ...any,
) (T, error) {
	rows, err := db.Query(ctx, sql, args...)
	if err != nil {
		var zero T
		return zero, explain(err)
	}
	one, err := pgx.CollectOneRow(rows, scan)
	return one, explainMissing(err, missing)
}

// copyRows fills the columns of a table with one row for each item.
func copyRows[T any](
	ctx context.Context, tx pgx.Tx, table string, columns []string, items []T, row func(int, T) []any,
) error {
	if len(items) == 0 {
		return nil
	}
	_, err := tx.CopyFrom(ctx, pgx.Identifier{table}, columns,
		pgx.CopyFromSlice(len(items), func(i int) ([]any, error) { return row(i, items[i]), nil }))
	return err
}

// replaceRows is copyRows after deleting what the repository had in the table.
func replaceRows[T any](
	ctx context.Context, tx pgx.Tx, repoID int64, table string, columns []string, items []T, row func(int, T) []any,
) error {
	if err := deleteRows(ctx, tx, repoID, table); err != nil {
		return err
	}
	return copyRows(ctx, tx, table, columns, items, row)
}

func deleteRows(ctx context.Context, tx pgx.Tx, repoID int64, tables ...string) error {
	for _, table := range tables {
		statement := `DELETE FROM ` + pgx.Identifier{table}.Sanitize() + ` WHERE repo_id = $1`
		if _, err := tx.Exec(ctx, statement, repoID); err != nil {
			return err
		}
	}
	return nil
}

// nullTime stores an unknown time as null. Scanning null gives the zero time back.
func nullTime(t time.Time) pgtype.Timestamptz { return pgtype.Timestamptz{Time: t, Valid: !t.IsZero()} }
