package index

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
)

const (
	lockName         = "lock"
	currentName      = "current" // A link to the generation in use.
	generationPrefix = "bleve-"
)

// ErrInUse is why a second process cannot open an index.
var ErrInUse = errors.New("another mergedex server is using the index")

// folder holds the generations of one server's index.
type folder struct {
	dir  string
	lock *flock.Flock
}

// claim takes the folder for this process. It makes the folder, and makes it again if someone has deleted it.
func (f *folder) claim() error {
	path := filepath.Join(f.dir, lockName)
	if f.lock != nil {
		held, heldErr := f.lock.Stat()
		if named, err := os.Stat(path); err == nil && heldErr == nil && os.SameFile(held, named) {
			return nil
		}
		_ = f.release() // The file is gone.
	}
	if err := os.MkdirAll(f.dir, 0o755); err != nil {
		return fmt.Errorf("cannot make the index folder: %w", err)
	}
	lock := flock.New(path)
	locked, err := lock.TryLock()
	if err != nil {
		return fmt.Errorf("cannot write to the index folder %s: %w", f.dir, err)
	}
	if !locked {
		return fmt.Errorf("%w in %s; stop it, or give this one a folder of its own", ErrInUse, f.dir)
	}
	f.lock = lock
	return nil
}

func (f *folder) release() error {
	lock := f.lock
	f.lock = nil
	if lock == nil {
		return nil
	}
	return lock.Close()
}

// current is the folder of the generation in use, or empty.
func (f *folder) current() string {
	name, err := os.Readlink(filepath.Join(f.dir, currentName))
	if err != nil || !strings.HasPrefix(name, generationPrefix) {
		return ""
	}
	return filepath.Join(f.dir, filepath.Base(name))
}

func (f *folder) newGenerationDir() string {
	return filepath.Join(f.dir, generationPrefix+strings.ToLower(rand.Text()[:10]))
}

// promote makes a finished generation the one in use, in one step.
func (f *folder) promote(dir string) error {
	link, current := dir+".link", filepath.Join(f.dir, currentName)
	if err := os.Symlink(filepath.Base(dir), link); err != nil {
		return err
	}
	// A copy of the folder may have turned the link into a folder, which cannot be renamed over.
	if info, err := os.Lstat(current); err == nil && info.IsDir() {
		if err := os.RemoveAll(current); err != nil {
			return err
		}
	}
	return os.Rename(link, current)
}

// sweep deletes every generation but the one in use.
func (f *folder) sweep() error {
	entries, err := os.ReadDir(f.dir)
	keep := f.current()
	for _, entry := range entries {
		if path := filepath.Join(f.dir, entry.Name()); strings.HasPrefix(entry.Name(), generationPrefix) && path != keep {
			err = errors.Join(err, os.RemoveAll(path))
		}
	}
	return err
}
