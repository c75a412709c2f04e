package git

import (
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A mirror's damage is found in three ways, the cheapest first. Before a fetch, each pack must end in the checksum
// that it is named for. After a failed fetch, git fsck decides whether the mirror is to blame. And whenever git
// reports unreadable data, the command fails and leaves a mark, so that the next fetch starts from nothing.

// ErrDamaged means that a mirror could not be read. The next call of Mirror makes it again.
var ErrDamaged = errors.New("the clone is damaged, and the next ingest makes it again")

var damageReport = regexp.MustCompile(`(?m)^(error|fatal): .*(is corrupt|packfile \S+ (does not match|cannot)|` +
	`inflate: |object file \S+ is empty|index file \S+ is too small|bad tree object|unable to read tree)`)

func (r *Repository) markPath() string { return filepath.Join(r.dir, "mergedex-damaged") }

func (r *Repository) writeMark() error { return os.WriteFile(r.markPath(), nil, 0o600) }

func (r *Repository) markDamaged(report string) error {
	if IsRepository(r.dir) {
		_ = r.writeMark() // Without the mark, the same report comes again.
		return fmt.Errorf("%w (%s): git says: %s", ErrDamaged, r.dir, report)
	}
	return errors.New("git says: " + report)
}

func (r *Repository) looksDamaged() bool {
	if _, err := os.Stat(r.markPath()); err == nil {
		return true
	}
	indexes, _ := filepath.Glob(filepath.Join(r.dir, "objects", "pack", "pack-*.idx"))
	return slices.ContainsFunc(indexes,
		func(index string) bool { return !packIsWhole(strings.TrimSuffix(index, ".idx")) })
}

// packIsWhole takes the path of a pack without its extension.
func packIsWhole(stem string) bool {
	pack, err := os.Open(stem + ".pack")
	if err != nil {
		return false
	}
	defer pack.Close()
	checksum := strings.TrimPrefix(filepath.Base(stem), "pack-")
	if _, err := pack.Seek(-int64(len(checksum)/2), io.SeekEnd); err != nil {
		return false
	}
	end, err := io.ReadAll(pack)
	return err == nil && hex.EncodeToString(end) == checksum
}

// isToBlame tells a fetch that failed on the mirror's own state from one that the network cut short.
func (r *Repository) isToBlame(ctx context.Context, fetchErr error) bool {
	// A git that was killed leaves its lock behind, and a remote may have been replaced by one with other hashes.
	said := fetchErr.Error()
	if errors.Is(fetchErr, ErrDamaged) || strings.Contains(said, ".lock") ||
		strings.Contains(said, "mismatched algorithms") {
		return true
	}
	// An older mergedex, killed while it made the mirror, may have left it with no remote.
	if len(r.promisors(ctx)) == 0 {
		return ctx.Err() == nil
	}
	_, err := r.output(ctx, nil, "fsck", "--connectivity-only", "--no-dangling", "--no-progress")
	return err != nil && ctx.Err() == nil
}
