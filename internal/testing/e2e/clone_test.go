package e2e

import (
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mergedex/mergedex/internal/testing/gittest"
)

// ownedHistory has the pull request 1, whose SIG only an OWNERS file gives.
func ownedHistory(repo *gittest.Repo) *gittest.Repo {
	repo.Commit("master", "Start", gittest.Files{"fins/OWNERS": "labels: [sig/node]\n"})
	repo.Pull("master", 1, "Paint the fins", gittest.Files{"fins/paint.go": "1"})
	return repo
}

func TestADamagedCloneLosesNoOwners(t *testing.T) {
	t.Parallel()
	i, source := withDatabase(t), "file://"+ownedHistory(gittest.New(t)).Dir
	i.ingest(source, "acme/rocket")
	s := i.serve()
	for _, flags := range [][]string{nil, nil, {"--replace"}} {
		truncated := 0
		must(t, filepath.WalkDir(filepath.Join(i.dataDir, "clones"), func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".pack") {
				return err
			}
			truncated++
			must(t, os.Chmod(path, 0o600))
			return os.Truncate(path, 30)
		}))
		if truncated == 0 {
			t.Fatal("there was no pack to damage")
		}
		i.run(append([]string{"ingest", source, "--repo", "acme/rocket"}, flags...)...)
		s.want("/api/v1/repos/acme/rocket/pulls/1", http.StatusOK, `"name":"node"`)
	}
}

func TestEveryKindOfCloneGivesItsOwners(t *testing.T) {
	t.Parallel()
	classic, modern := ownedHistory(gittest.New(t)), gittest.New(t)
	modern.Git("init", "--quiet", "--bare", "--initial-branch=master", "--object-format=sha256", "sha256.git")
	modern.Dir = filepath.Join(modern.Dir, "sha256.git")
	modern.Git("config", "uploadpack.allowFilter", "true")
	ownedHistory(modern)
	partial := t.TempDir()
	classic.Git("clone", "--quiet", "--no-checkout", "--filter=blob:none", "--origin=upstream", "file://"+classic.Dir,
		partial)

	i := withDatabase(t)
	i.env = []string{
		"GIT_DEFAULT_HASH=sha256", "GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=safe.bareRepository",
		"GIT_CONFIG_VALUE_0=explicit",
	}
	s := i.serve()
	for name, source := range map[string]string{
		"bare": classic.Dir, "partial": partial, "sha1": "file://" + classic.Dir, "sha256": "file://" + modern.Dir,
	} {
		i.ingest(source, "acme/"+name)
		s.want("/api/v1/repos/acme/"+name+"/pulls/1", http.StatusOK, `"name":"node"`)
	}
}
