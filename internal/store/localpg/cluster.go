// Package localpg runs a private Postgres cluster from the machine's own Postgres programs.
//
// Any number of processes may share one cluster. They agree through three file locks, which the
// kernel drops when a process dies, so no crash leaves anything to clear up by hand:
//
//   - control.lock is held while one of them creates, starts or stops the cluster;
//   - users.lock is shared by all of them, and whoever leaves last stops Postgres;
//   - running.lock is inherited by Postgres itself, and so tells whether any part of it is alive.
package localpg

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/gofrs/flock"
)

const (
	watchInterval = 500 * time.Millisecond
	stopTimeout   = 2 * time.Minute
)

// Cluster is one process's hold on a running private Postgres.
type Cluster struct {
	dir        string
	disposable bool
	account    account
	socket     socketFolder

	control, users, running *flock.Flock

	stopWatching func()
	release      sync.Once
	releaseErr   error
}

// Acquire joins the cluster in dir, creating and starting it if need be. The folder is the
// cluster's alone. Until Release, a Postgres that dies is started again.
func Acquire(ctx context.Context, dir string) (*Cluster, error) {
	return acquire(ctx, dir, false)
}

// AcquireDisposable is Acquire for data that need not survive a power cut, which is much quicker.
func AcquireDisposable(ctx context.Context, dir string) (*Cluster, error) {
	return acquire(ctx, dir, true)
}

func acquire(ctx context.Context, dir string, disposable bool) (*Cluster, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, fmt.Errorf("private Postgres: %w", err)
	}
	c := &Cluster{dir: dir, disposable: disposable, stopWatching: func() {}}
	if err := c.openFolder(); err != nil {
		c.closeFiles()
		return nil, explainFolderError(dir, err)
	}
	if err := c.join(ctx); err != nil {
		c.closeFiles()
		return nil, explainFolderError(dir, err)
	}
	c.watch(context.WithoutCancel(ctx))
	return c, nil
}

// URL returns the connection string, which holds until Release.
func (c *Cluster) URL() string { return c.socket.url() }

// Release leaves the cluster, and stops it if no other process is using it.
func (c *Cluster) Release() error {
	c.release.Do(func() {
		c.stopWatching()
		defer c.closeFiles()
		ctx, cancel := context.WithTimeout(context.Background(), stopTimeout)
		defer cancel()
		if c.releaseErr = waitForLock(ctx, c.control); c.releaseErr != nil {
			return
		}
		defer c.control.Close()
		c.releaseErr = c.leave(ctx)
	})
	return c.releaseErr
}

// Explain blames a full disk for an error, if the disk is full. Postgres then crashes or refuses connections,
// and its clients hear only of that.
func (c *Cluster) Explain(err error) error {
	if err == nil || errors.Is(err, context.Canceled) || !nearlyFull(c.dir) {
		return err
	}
	return diskFullError(c.dir, err)
}

func diskFullError(dir string, cause error) error {
	return fmt.Errorf("the disk that holds %s is full: free some space and try again: %w", dir, cause)
}

func (c *Cluster) dataDir() string { return filepath.Join(c.dir, "data") }

func (c *Cluster) openFolder() (err error) {
	if err := os.MkdirAll(c.dir, 0o755); err != nil {
		return err
	}
	if c.account, err = chooseAccount(c.dataDir(), c.dir); err != nil {
		return err
	}
	if c.control, err = c.openLock("control.lock"); err != nil {
		return err
	}
	if c.users, err = c.openLock("users.lock"); err != nil {
		return err
	}
	c.running, err = c.openLock(runningLockName)
	return err
}

func (c *Cluster) join(ctx context.Context) (err error) {
	if err := waitForLock(ctx, c.control); err != nil {
		return err
	}
	defer c.control.Close()
	if _, err := c.users.TryRLockContext(ctx, pollInterval); err != nil {
		return err
	}
	if err = c.create(ctx); err == nil {
		if c.socket, err = openSocketFolder(c.dataDir()); err == nil {
			err = c.ensureRunning(ctx)
		}
	}
	if err != nil {
		// An interrupted start must not leave Postgres behind.
		stopCtx, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopTimeout)
		defer cancel()
		return errors.Join(err, c.leave(stopCtx))
	}
	return nil
}

// leave needs the control lock.
func (c *Cluster) leave(ctx context.Context) error {
	if err := c.users.Unlock(); err != nil {
		return err
	}
	if last, err := isFree(c.users); err != nil || !last {
		return err
	}
	return c.stop(ctx)
}

// watch restarts Postgres whenever it is found dead. Failures are left in its log and tried again:
// the callers' own queries report that the database is away.
func (c *Cluster) watch(ctx context.Context) {
	ctx, cancel := context.WithCancel(ctx)
	var watcher sync.WaitGroup
	c.stopWatching = func() { cancel(); watcher.Wait() }
	watcher.Go(func() {
		for delay := watchInterval; sleep(ctx, delay) == nil; {
			if c.revive(ctx) == nil {
				delay = watchInterval
			} else {
				delay = min(2*delay, 10*watchInterval)
			}
		}
	})
}

func (c *Cluster) revive(ctx context.Context) error {
	if err := waitForLock(ctx, c.control); err != nil {
		return err
	}
	defer c.control.Close()
	if dead, err := isFree(c.running); err != nil || !dead {
		return err
	}
	return c.ensureRunning(ctx)
}

func (c *Cluster) closeFiles() {
	c.socket.close()
	if c.users != nil {
		_ = c.users.Close()
	}
}

func explainFolderError(dir string, err error) error {
	switch {
	case errors.Is(err, fs.ErrPermission):
		return fmt.Errorf("cannot use %s for the private Postgres: %w\nRun as the user who made that folder, "+
			"or choose another with --data-dir", dir, err)
	case isDiskFull(err):
		return diskFullError(dir, err)
	}
	if _, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot use %s for the private Postgres: %w\nChoose another folder with --data-dir", dir, err)
	}
	return err
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(d):
		return nil
	}
}
