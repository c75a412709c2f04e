package localpg

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"time"
)

// pollInterval is short because every command waits for a start and a stop.
const pollInterval = 5 * time.Millisecond

// fileLock is flock(2) on an open file.
type fileLock struct{ *os.File }

// lock waits for the exclusive lock. It polls, since a blocked flock cannot be cancelled.
func (l fileLock) lock(ctx context.Context) error {
	for {
		if got, err := l.try(syscall.LOCK_EX); got || err != nil {
			return err
		}
		if err := sleep(ctx, pollInterval); err != nil {
			return fmt.Errorf("waiting for %s: %w", l.Name(), err)
		}
	}
}

func (l fileLock) share() error {
	got, err := l.try(syscall.LOCK_SH)
	if err == nil && !got {
		return fmt.Errorf("another program has locked %s", l.Name())
	}
	return err
}

// free reports whether nobody holds the lock.
func (l fileLock) free() (bool, error) {
	got, err := l.try(syscall.LOCK_EX)
	if got {
		l.unlock()
	}
	return got, err
}

func (l fileLock) unlock() { _, _ = l.try(syscall.LOCK_UN) }

func (l fileLock) try(how int) (bool, error) {
	switch err := syscall.Flock(int(l.Fd()), how|syscall.LOCK_NB); {
	case err == nil:
		return true, nil
	case errors.Is(err, syscall.EWOULDBLOCK):
		return false, nil
	default:
		return false, &os.PathError{Op: "lock", Path: l.Name(), Err: err}
	}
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
