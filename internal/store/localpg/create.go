package localpg

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// create makes the cluster unless it is there. It is built aside and renamed, so the data folder
// is either whole or absent.
func (c *Cluster) create(ctx context.Context) error {
	if _, err := os.Stat(filepath.Join(c.dataDir(), "PG_VERSION")); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if entries, _ := os.ReadDir(c.dataDir()); len(entries) > 0 {
		return fmt.Errorf("%s is not a whole Postgres cluster: "+
			"its PG_VERSION file is missing.\nRestore it from a backup, or move it away and ingest again", c.dataDir())
	}
	programs, err := newestInstallation(ctx, c.account)
	if err != nil {
		return err
	}
	if err := c.waitUntilStopped(ctx); err != nil {
		return err
	}

	aside := c.dataDir() + ".new"
	if err := errors.Join(os.RemoveAll(aside), os.RemoveAll(c.dataDir())); err != nil {
		return err
	}
	if err := os.Mkdir(aside, 0o700); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(aside) }()
	if err := c.account.adopt(aside); err != nil {
		return err
	}
	if err := c.initialise(ctx, programs, aside); err != nil {
		return err
	}
	if err := os.Rename(aside, c.dataDir()); err != nil {
		return err
	}
	return syncFolder(c.dir)
}

func (c *Cluster) initialise(ctx context.Context, programs installation, dataDir string) error {
	// Trust is safe here: the only socket lies in a folder that no other user may enter.
	args := []string{"--username", superuser, "--auth-local", "trust",
		"--auth-host", "reject", "--encoding", "UTF8", "--locale", "C"}
	if c.disposable {
		args = append(args, "--no-sync")
	}
	initdb, err := c.launch(ctx, filepath.Join(programs.bin, "initdb"), dataDir, args...)
	if err != nil {
		return err
	}
	if err := initdb.wait(ctx); err != nil {
		return c.failure(initdb, "could not be created", err)
	}
	return nil
}

func syncFolder(path string) error {
	folder, err := os.Open(path)
	if err != nil {
		return err
	}
	defer folder.Close()
	return folder.Sync()
}
