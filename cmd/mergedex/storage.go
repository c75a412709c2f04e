package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/mergedex/mergedex/internal/ingest"
	"github.com/mergedex/mergedex/internal/store"
	"github.com/mergedex/mergedex/internal/store/localpg"
)

const clusterFolder = "postgres"

// storageFlags are on every command that uses storage.
type storageFlags struct {
	DataDir     string `placeholder:"DIR" help:"Folder for the private Postgres, the index and clones. Default: mergedex in XDG_DATA_HOME, or /var/lib/mergedex for root."`
	DatabaseURL string `placeholder:"URL" help:"Use this Postgres database instead of a private one."`
}

// storage is an open database, and the data folder that goes with it.
type storage struct {
	db  *store.DB
	dir string
}

func (f *storageFlags) dir() (string, error) {
	if f.DataDir != "" {
		return filepath.Abs(f.DataDir)
	}
	if base := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(base) {
		return filepath.Join(base, "mergedex"), nil
	}
	if os.Geteuid() == 0 {
		return "/var/lib/mergedex", nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", fmt.Errorf("cannot choose a data folder; give one with --data-dir: %w", err)
	}
	return filepath.Join(home, ".local", "share", "mergedex"), nil
}

// isNew reports whether the private Postgres has yet to be made.
func (f *storageFlags) isNew() bool {
	dir, _ := f.dir()
	_, err := os.Stat(filepath.Join(dir, clusterFolder))
	return f.DatabaseURL == "" && errors.Is(err, fs.ErrNotExist)
}

// use opens the storage for as long as work runs.
func (f *storageFlags) use(ctx context.Context, work func(*storage) error) (err error) {
	opened, url := &storage{}, f.DatabaseURL
	if opened.dir, err = f.dir(); err != nil {
		return err
	}
	if url == "" {
		var cluster *localpg.Cluster
		if cluster, err = localpg.Acquire(ctx, filepath.Join(opened.dir, clusterFolder)); err != nil {
			return err
		}
		defer func() { err = errors.Join(cluster.Explain(err), cluster.Release()) }()
		url = cluster.URL()
	}
	opened.db, err = store.Open(ctx, url)
	if errors.Is(err, store.ErrUnreachable) && f.DatabaseURL != "" {
		return fmt.Errorf("%w\nCheck too that --database-url is right", err)
	} else if err != nil {
		return err
	}
	defer opened.db.Close()
	return work(opened)
}

// newIngester shows its progress and warnings on the status line. It has no storage yet.
func newIngester(status *statusLine) *ingest.Ingester {
	return &ingest.Ingester{Stdin: os.Stdin, Progress: status.progress, Warn: status.warn}
}

func (s *storage) ingester(status *statusLine) *ingest.Ingester {
	ingester := newIngester(status)
	ingester.DB, ingester.DataDir = s.db, s.dir
	return ingester
}
