package git

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// IsRepository reports whether dir is itself a work tree or a bare repository. A folder inside one is not.
func IsRepository(dir string) bool {
	has := func(name string) bool {
		_, err := os.Stat(filepath.Join(dir, name))
		return err == nil
	}
	return has(".git") || has("HEAD") && has("objects")
}

// Open reads a repository where it lies.
func Open(ctx context.Context, dir string) (*Repository, error) {
	repository := &Repository{dir: dir}
	if _, err := repository.output(ctx, nil, "rev-parse", "--git-dir"); err != nil {
		return nil, fmt.Errorf("cannot open the repository %s: %w", dir, err)
	}
	return repository, nil
}

// Origin is the remote named origin. It is zero if there is none, or if it is a local path.
func (r *Repository) Origin(ctx context.Context) Remote {
	remote, _ := ParseRemote(r.setting(ctx, "config", "--get", "remote.origin.url"))
	return remote
}

// Shallow reports whether the history is cut off.
func (r *Repository) Shallow(ctx context.Context) bool {
	return r.setting(ctx, "rev-parse", "--is-shallow-repository") == "true"
}

// Mirror makes or updates a clone in dir that has the remote's branches and tags but no file contents.
// The caller sees to it that only one process uses dir.
func Mirror(ctx context.Context, remote Remote, dir string) (*Repository, error) {
	mirror := &Repository{dir: dir, remote: remote}
	err := mirror.update(ctx)
	if err != nil && strings.Contains(err.Error(), ".lock") {
		// A git that was killed left its lock behind. The mirror is only a cache.
		if err = os.RemoveAll(dir); err == nil {
			err = mirror.update(ctx)
		}
	}
	if err != nil {
		return nil, errors.Join(
			fmt.Errorf("cannot fetch %s; check the address, the network and git's credentials for it: %w", remote.URL, err),
			mirror.removeIfEmpty())
	}
	return mirror, nil
}

func (r *Repository) removeIfEmpty() error {
	if packs, _ := filepath.Glob(filepath.Join(r.dir, "objects", "*", "*")); len(packs) > 0 {
		return nil
	}
	return os.RemoveAll(r.dir)
}

func (r *Repository) update(ctx context.Context) error {
	if err := os.MkdirAll(r.dir, 0o700); err != nil {
		return err
	}
	// Each step can be repeated, so a mirror that a crash left half made is finished.
	for _, step := range [][]string{
		{"init", "--quiet", "--bare"},
		{"config", "remote.origin.url", r.remote.URL},
		{"config", "core.repositoryFormatVersion", "1"},
		{"config", "remote.origin.promisor", "true"},
		{"config", "remote.origin.partialCloneFilter", "blob:none"},
		{"-c", "gc.autoDetach=false", "-c", "maintenance.autoDetach=false", "fetch", "--quiet", "--prune", "--update-shallow", "--filter=blob:none",
			"origin", "+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*"},
	} {
		if _, err := r.output(ctx, nil, step...); err != nil {
			return err
		}
	}
	listing, err := r.output(ctx, nil, "ls-remote", "--symref", "origin", "HEAD")
	if fields := strings.Fields(listing); len(fields) > 1 && fields[0] == "ref:" && strings.HasPrefix(fields[1], branchPrefix) {
		_, err = r.output(ctx, nil, "symbolic-ref", "HEAD", fields[1])
	}
	return err
}
