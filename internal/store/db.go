// Package store holds all SQL: a writer, a reader and a change feed that meet only in Postgres.
package store

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
)

// connectTimeout keeps a 503 quick while Postgres is away.
const connectTimeout = 3 * time.Second

// DB is an open database.
type DB struct {
	Reader *Reader
	Feed   *Feed
	Writer *Writer
	pool   *pgxpool.Pool
}

// Open connects, and brings the schema up to date. A current schema needs only the right to read.
func Open(ctx context.Context, url string) (*DB, error) {
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		// The parser's own text may quote a password.
		return nil, errors.New("the database URL is not valid: write it as postgres://USER@HOST:PORT/DATABASE")
	}
	if config.ConnConfig.ConnectTimeout == 0 {
		config.ConnConfig.ConnectTimeout = connectTimeout
	}
	if defaultSize := max(4, runtime.NumCPU()); int(config.MaxConns) == defaultSize {
		// The feed and a sync each hold a connection for seconds.
		config.MaxConns += 4
	}
	config.ConnConfig.RuntimeParams["application_name"] = "mergedex"
	pool, err := pgxpool.NewWithConfig(ctx, config)
	if err != nil {
		return nil, fmt.Errorf("set up the database connections: %w", err)
	}
	if err := pool.Ping(ctx); err != nil {
		pool.Close()
		return nil, fmt.Errorf("cannot reach the database %q at %s; check that Postgres is running and that --database-url is right: %w",
			config.ConnConfig.Database, config.ConnConfig.Host, err)
	}
	if err := migrate(ctx, pool); err != nil {
		pool.Close()
		return nil, err
	}
	return &DB{Reader: &Reader{pool}, Feed: &Feed{pool}, Writer: &Writer{pool}, pool: pool}, nil
}

// Ping checks that Postgres answers.
func (db *DB) Ping(ctx context.Context) error { return explain(db.pool.Ping(ctx)) }

// Close waits for running queries, and disconnects.
func (db *DB) Close() { db.pool.Close() }
