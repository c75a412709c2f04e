package e2e

import (
	"bytes"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mergedex/mergedex/internal/testing/wait"
)

// rewrite changes each index file whose name ends so, and fails if that changes none.
func rewrite(t *testing.T, dir, suffix string, change func([]byte) []byte) {
	t.Helper()
	changed := false
	must(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || !strings.HasSuffix(path, suffix) {
			return err
		}
		before, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		after := change(bytes.Clone(before))
		changed = changed || !bytes.Equal(before, after)
		return os.WriteFile(path, after, 0o600)
	}))
	if !changed {
		t.Fatalf("no %s file in %s was damaged", suffix, dir)
	}
}

func firstHalf(content []byte) []byte { return content[:len(content)/2] }

func TestADamagedIndexIsRebuilt(t *testing.T) {
	t.Parallel()
	i, s := serveShortHistory(t)
	want := s.snapshot()
	s.stop()
	const rebuilt = "built the index"
	if s = i.serve(); strings.Contains(s.output.String(), rebuilt) {
		t.Error("a sound index was rebuilt")
	}
	s.stop()

	for _, damage := range []struct {
		name, suffix string
		change       func([]byte) []byte
	}{
		{"deleted", "", nil},
		{"all files emptied", "", func([]byte) []byte { return nil }},
		{"segments truncated", ".zap", firstHalf},
		{"a bit flipped", ".zap", func(content []byte) []byte { content[len(content)/2] ^= 1; return content }},
		{"catalogue truncated", ".bolt", func(content []byte) []byte { return content[:10_000] }},
		{"catalogue overwritten", ".bolt", func(content []byte) []byte {
			return bytes.Repeat([]byte("junk"), len(content)/4)
		}},
	} {
		t.Run(damage.name, func(t *testing.T) {
			i := i
			i.t = t
			if damage.change == nil {
				must(t, os.RemoveAll(i.indexDir()))
			} else {
				rewrite(t, i.indexDir(), damage.suffix, damage.change)
			}
			s := i.serve()
			s.wantSnapshot(want)
			s.stop()
			wantParts(t, s.output.String(), rebuilt)
		})
	}
}

func TestTheOldIndexServesWhileANewOneIsBuilt(t *testing.T) {
	t.Parallel()
	i, s := serveShortHistory(t)
	want := s.snapshot()
	// Only the feed reads tombstones, so this holds up the rebuild and no request.
	stuck := block(t, i.databaseURL, "LOCK TABLE tombstones")
	must(t, os.Rename(i.indexDir(), filepath.Join(i.dataDir, "gone")))
	must(t, os.RemoveAll(filepath.Join(i.dataDir, "gone")))
	stuck.waitForWaiter()
	s.wantSnapshot(want)
	s.want("/readyz", http.StatusOK)

	stuck.release()
	wait.For(t, "the new index is in use", func() bool {
		return strings.Count(s.output.String(), "built the index") == 2
	})
	s.wantSnapshot(want)
}

func TestAServerAnswersWhileItsFirstIndexIsBuiltAndSurvivesAKill(t *testing.T) {
	t.Parallel()
	i, source := withDatabase(t), fixture(t).short
	i.ingest(source, repoName)
	stuck := block(t, i.databaseURL, "LOCK TABLE tombstones")
	s := i.start("serve").listening()
	stuck.waitForWaiter()
	s.want("/healthz", http.StatusOK)
	s.want("/readyz", http.StatusServiceUnavailable, "index")
	s.want(searchPath("lock"), http.StatusServiceUnavailable, "being built")
	s.want(pullPath, http.StatusOK)
	s.kill()
	stuck.release()
	i.serve().wantSnapshot(cleanRun(t, source))
}

func TestASecondServerOnOneIndexFolderIsToldSo(t *testing.T) {
	t.Parallel()
	i, first := serveShortHistory(t)
	i.start("serve").wantExit(1, "another mergedex server", i.indexDir())
	i.serve("--index-dir", t.TempDir()).wantSnapshot(first.snapshot())
}
