package sample

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
)

func gitOutput(t *testing.T, dir string, args ...string) string {
	t.Helper()
	output, err := exec.CommandContext(t.Context(), "git", append([]string{"--git-dir", dir}, args...)...).
		CombinedOutput()
	if err != nil {
		t.Fatalf("git %s: %v\n%s", args, err, output)
	}
	return string(output)
}

func mustWrite(t *testing.T, dir string) string {
	t.Helper()
	if err := Write(t.Context(), dir); err != nil {
		t.Error(err)
	}
	return dir
}

func TestWriteMakesASoundRepository(t *testing.T) {
	dir := mustWrite(t, t.TempDir())
	if problems := gitOutput(t, dir, "fsck", "--strict"); problems != "" {
		t.Errorf("git fsck: %s", problems)
	}
	if pulls := strings.Count(gitOutput(t, dir, "for-each-ref", "refs/pull"), "\n"); pulls != Pulls {
		t.Errorf("%d pull refs, want %d", pulls, Pulls)
	}
	if text := gitOutput(t, dir, "show", "HEAD:README.md"); !strings.Contains(text, "made-up") {
		t.Errorf("the README does not say that it is made up: %s", text)
	}
}

func TestHashesDoNotDependOnTheEnvironment(t *testing.T) {
	want := gitOutput(t, mustWrite(t, t.TempDir()), "show-ref")
	dir := filepath.Join(t.TempDir(), "new folder", "sample.git")
	t.Run("write", func(t *testing.T) {
		t.Setenv("GIT_DIR", t.TempDir())
		t.Setenv("GIT_DEFAULT_HASH", "sha256")
		t.Setenv("TZ", "Asia/Tokyo")
		mustWrite(t, dir)
	})
	if got := gitOutput(t, dir, "show-ref"); got != want {
		t.Errorf("got the refs\n%s\nwant\n%s", got, want)
	}
}

func TestWritersAtOnceLeaveOneRepository(t *testing.T) {
	parent := t.TempDir()
	dir := filepath.Join(parent, "sample.git")
	var writers sync.WaitGroup
	for range 3 {
		writers.Go(func() { mustWrite(t, dir) })
	}
	writers.Wait()
	gitOutput(t, dir, "tag", "mine")
	gitOutput(t, mustWrite(t, dir), "rev-parse", "--verify", "mine")
	if entries, err := os.ReadDir(parent); err != nil || len(entries) != 1 {
		t.Errorf("the folder holds %v, %v", entries, err)
	}
}

func TestWriteLeavesOtherFilesAlone(t *testing.T) {
	notes := filepath.Join(t.TempDir(), "notes.txt")
	if err := os.WriteFile(notes, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for _, dir := range []string{filepath.Dir(notes), notes} {
		if err := Write(t.Context(), dir); err == nil || !strings.Contains(err.Error(), dir) {
			t.Errorf("Write(%s) = %v, want an error that names it", dir, err)
		}
	}
	if info, err := os.Stat(notes); err != nil || info.IsDir() {
		t.Errorf("the file is gone: %v", err)
	}
}

func TestReferencesAreIssuesOrEarlierPullRequests(t *testing.T) {
	steps, err := readStory()
	if err != nil {
		t.Fatal(err)
	}
	reference := regexp.MustCompile(`\s#(\d+)`)
	merged := map[string]bool{}
	isIssue := func(number string) bool { return strings.HasSuffix(number, "0") || strings.HasSuffix(number, "5") }
	for _, step := range steps {
		if step.merge == nil || step.merge.number == 0 {
			continue
		}
		number := strconv.Itoa(step.merge.number)
		if isIssue(number) {
			t.Errorf("pull request %s has an issue's number", number)
		}
		for _, match := range reference.FindAllStringSubmatch(step.merge.description, -1) {
			if !isIssue(match[1]) && !merged[match[1]] {
				t.Errorf("#%s refers to #%s, which has not merged", number, match[1])
			}
		}
		merged[number] = true
	}
}
