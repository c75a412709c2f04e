package store

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"

	"github.com/mergedex/mergedex/migrations"
)

const migrationLock = "schema"

func migrate(ctx context.Context, pool *pgxpool.Pool) error {
	db := stdlib.OpenDBFromPool(pool)
	defer db.Close()
	provider, err := goose.NewProvider(goose.DialectPostgres, db, migrations.Files)
	if err != nil {
		return fmt.Errorf("read the migrations: %w", err)
	}
	sources := provider.ListSources()
	known := sources[len(sources)-1].Version

	// Asked directly, because goose would create its table, which a read-only role may not.
	var stored int64
	err = pool.QueryRow(ctx, `SELECT coalesce(max(version_id), 0) FROM goose_db_version`).Scan(&stored)
	switch {
	case err != nil && errorCode(err) != undefinedTable:
		return fmt.Errorf("read the schema version: %w", explain(err))
	case stored == known:
		return nil
	case stored > known:
		return fmt.Errorf("the database has schema version %d, newer than the %d that this mergedex knows: "+
			"upgrade mergedex, or restore a backup made before the upgrade", stored, known)
	}

	// goose's own lock polls by the second and leaves the creation of its table unguarded.
	conn, err := pgx.ConnectConfig(ctx, pool.Config().ConnConfig)
	if err != nil {
		return explain(err)
	}
	defer func() { _ = conn.Close(ctx) }() // Frees the lock.
	if _, err := conn.Exec(ctx, `SELECT pg_advisory_lock($1)`, lockKey(migrationLock)); err != nil {
		return explain(err)
	}
	if _, err := provider.Up(ctx); err != nil {
		return fmt.Errorf("update the schema from version %d to %d: %w", stored, known, explain(err))
	}
	return nil
}
