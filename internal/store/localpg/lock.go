package localpg

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/gofrs/flock"
)

// pollInterval is short because every command waits for a start and a stop.
const pollInterval = 5 * time.Millisecond

const runningLockName = "running.lock"

// openLock makes the lock's file first, so that it has the right owner.
func (c *Cluster) openLock(name string) (*flock.Flock, error) {
	file, err := c.openOwn(name, 0)
	if err != nil {
		return nil, err
	}
	return flock.New(file.Name(), flock.SetFlag(os.O_RDWR|syscall.O_NOFOLLOW)), file.Close()
}

func waitForLock(ctx context.Context, lock *flock.Flock) error {
	if _, err := lock.TryLockContext(ctx, pollInterval); err != nil {
		return fmt.Errorf("waiting for %s: %w", lock, err)
	}
	return nil
}

// isFree reports whether nobody holds the lock.
func isFree(lock *flock.Flock) (bool, error) {
	free, err := lock.TryLock()
	return free, errors.Join(err, lock.Unlock())
}

// waitUntilStopped waits out any Postgres program, such as an initdb whose parent was killed.
func (c *Cluster) waitUntilStopped(ctx context.Context) error {
	if err := waitForLock(ctx, c.running); err != nil {
		return err
	}
	return c.running.Unlock()
}

// runningLockToHandOver is a locked file for a child to inherit, which package flock cannot give.
// It needs the control lock, so that nobody else takes the lock in between.
func (c *Cluster) runningLockToHandOver(ctx context.Context) (*os.File, error) {
	if err := c.waitUntilStopped(ctx); err != nil {
		return nil, err
	}
	file, err := c.openOwn(runningLockName, 0)
	if err != nil {
		return nil, err
	}
	if err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}

// openOwn opens or creates a file in the cluster's folder. What root creates goes to the folder's
// owner, so that one run under sudo does not lock that user out.
func (c *Cluster) openOwn(name string, flags int) (*os.File, error) {
	path := filepath.Join(c.dir, name)
	flags |= os.O_RDWR | syscall.O_NOFOLLOW
	file, err := os.OpenFile(path, flags|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, os.ErrExist) {
		return os.OpenFile(path, flags, 0)
	}
	if err != nil {
		return nil, err
	}
	if owner, ok := ownerOf(c.dir); ok && c.account.switches && owner.uid != 0 {
		if err := file.Chown(int(owner.uid), int(owner.gid)); err != nil {
			return nil, errors.Join(err, file.Close())
		}
	}
	return file, nil
}
