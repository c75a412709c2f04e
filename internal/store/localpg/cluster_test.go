package localpg

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

func mustAcquire(t *testing.T, dir string) *Cluster {
	t.Helper()
	cluster, err := AcquireDisposable(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { mustRelease(t, cluster) })
	return cluster
}

func mustRelease(t *testing.T, cluster *Cluster) {
	t.Helper()
	if err := cluster.Release(); err != nil {
		t.Error(err)
	}
}

// ask runs statements and returns the first value of the last one's answer.
func ask(ctx context.Context, url, sql string) (string, error) {
	conn, err := pgx.Connect(ctx, url)
	if err != nil {
		return "", err
	}
	defer conn.Close(ctx)
	results, err := conn.PgConn().Exec(ctx, sql).ReadAll()
	if err != nil {
		return "", err
	}
	return string(results[len(results)-1].Rows[0][0]), nil
}

func wantAnswer(t *testing.T, cluster *Cluster, sql, want string) {
	t.Helper()
	if got, err := ask(t.Context(), cluster.URL(), sql); err != nil || got != want {
		t.Fatalf("%s: got %q, %v; want %q", sql, got, err, want)
	}
}

func wantError(t *testing.T, dir string, parts ...string) {
	t.Helper()
	cluster, err := AcquireDisposable(t.Context(), dir)
	if err == nil {
		mustRelease(t, cluster)
		t.Fatal("no error")
	}
	for _, part := range parts {
		if !strings.Contains(err.Error(), part) {
			t.Errorf("the error lacks %q:\n%v", part, err)
		}
	}
}

func wantStopped(t *testing.T, dir string) {
	t.Helper()
	if _, err := os.Stat(filepath.Join(dir, "data", "postmaster.pid")); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("Postgres did not shut down cleanly: %v", err)
	}
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

const (
	storeRow = "CREATE TABLE kept AS SELECT 'row' AS text; SELECT 'done'"
	readRow  = "SELECT text FROM kept"
)

func TestIsPrivateAndDurable(t *testing.T) {
	t.Setenv("PGPORT", "1")
	t.Setenv("PGDATA", "/nowhere")
	t.Setenv("LC_ALL", "xx_XX.nonsense")
	dir := t.TempDir()
	cluster, err := Acquire(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	defer mustRelease(t, cluster)
	for setting, want := range map[string]string{
		"listen_addresses": "", "server_encoding": "UTF8", "jit": "off",
		"fsync": "on", "full_page_writes": "on", "synchronous_commit": "on",
	} {
		wantAnswer(t, cluster, "SHOW "+setting, want)
	}
	wantAnswer(t, cluster, "SELECT datcollate FROM pg_database WHERE datname = current_database()", "C")
	wantAnswer(t, cluster, "SELECT setting = enumvals[2] OR cardinality(enumvals) = 1 FROM pg_settings WHERE name = "+
		"'default_toast_compression'", "t")
	info, err := os.Stat(cluster.dataDir())
	if owner, _ := ownerOf(cluster.dataDir()); err != nil || info.Mode().Perm() != 0o700 || owner.uid == 0 {
		t.Errorf("the folder with the socket: %v, owner %d, %v", info.Mode(), owner.uid, err)
	}
}

func TestIsSharedAndStopsWithItsLastUser(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	clusters := make([]*Cluster, 4)
	var starting sync.WaitGroup
	for i := range clusters {
		starting.Go(func() {
			var err error
			if clusters[i], err = AcquireDisposable(t.Context(), dir); err != nil {
				t.Error(err)
			}
		})
	}
	if starting.Wait(); t.Failed() {
		t.FailNow()
	}
	wantAnswer(t, clusters[0], storeRow, "done")
	pid := clusters[0].readPIDFile().pid
	for _, cluster := range clusters {
		wantAnswer(t, cluster, readRow, "row")
		if now := cluster.readPIDFile().pid; now != pid {
			t.Errorf("Postgres was restarted while in use: process %d, then %d", pid, now)
		}
		mustRelease(t, cluster)
	}
	wantStopped(t, dir)
	wantAnswer(t, mustAcquire(t, dir), readRow, "row")
}

func TestWorksInAwkwardFolders(t *testing.T) {
	closed := t.TempDir()
	if err := os.Chmod(closed, 0o700); err != nil {
		t.Fatal(err)
	}
	t.Chdir(closed)
	dir := "first"
	cluster := mustAcquire(t, dir)
	wantAnswer(t, cluster, storeRow, "done")
	for _, name := range []string{`a b+c&d%e 'é' "$x"`, "one,two", strings.Repeat("long", 50)} {
		mustRelease(t, cluster)
		if err := os.Rename(dir, name); err != nil {
			t.Fatal(err)
		}
		dir, cluster = name, mustAcquire(t, name)
		wantAnswer(t, cluster, readRow, "row")
	}
	if info, err := os.Stat(closed); err != nil || info.Mode().Perm() != 0o700 {
		t.Errorf("a folder that is not the cluster's was loosened: %v, %v", info.Mode(), err)
	}
}

func TestComesBackWhenKilledInUse(t *testing.T) {
	t.Parallel()
	cluster := mustAcquire(t, t.TempDir())
	wantAnswer(t, cluster, storeRow, "done")
	killed := cluster.readPIDFile().pid
	if err := syscall.Kill(killed, syscall.SIGKILL); err != nil {
		t.Fatal(err)
	}
	for deadline := time.Now().Add(2 * time.Minute); ; time.Sleep(20 * time.Millisecond) {
		got, err := ask(t.Context(), cluster.URL(), readRow)
		if got == "row" && cluster.readPIDFile().pid != killed {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("still away: %v", err)
		}
	}
}

func TestStartsThoughItsOldProcessIDIsInUse(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	cluster := mustAcquire(t, dir)
	pidFile, err := os.ReadFile(filepath.Join(dir, "data", "postmaster.pid"))
	if err != nil {
		t.Fatal(err)
	}
	mustRelease(t, cluster)

	// As after a power cut: the files name a process that is now somebody else's.
	stranger := exec.CommandContext(t.Context(), "sleep", "600")
	stranger.Dir, stranger.SysProcAttr = "/", cluster.account.processAttributes()
	if err := stranger.Start(); err != nil {
		t.Fatal(err)
	}
	pid := strconv.Itoa(stranger.Process.Pid)
	_, rest, _ := strings.Cut(string(pidFile), "\n")
	for _, name := range []string{"postmaster.pid", socketName + ".lock"} {
		write(t, filepath.Join(dir, "data", name), pid+"\n"+rest)
	}
	write(t, filepath.Join(dir, "running.lock"), pid)

	cluster = mustAcquire(t, dir)
	wantAnswer(t, cluster, "SELECT 1", "1")
	mustRelease(t, cluster)
	_ = stranger.Process.Kill()
	if err := stranger.Wait(); !strings.Contains(err.Error(), "killed") {
		t.Errorf("the stranger was signalled: %v", err)
	}
}

func TestAnInterruptedFirstStartLeavesNothingInTheWay(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		defer cancel()
		for sleep(ctx, time.Millisecond) == nil {
			if _, err := os.Stat(filepath.Join(dir, "data.new", "PG_VERSION")); err == nil {
				return
			}
		}
	}()
	if _, err := AcquireDisposable(ctx, dir); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v, want the cancellation", err)
	}
	wantAnswer(t, mustAcquire(t, dir), "SELECT 1", "1")
}

func TestExplainsAClusterItCannotStartAndKeepsIt(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	cluster := mustAcquire(t, dir)
	wantAnswer(t, cluster, storeRow, "done")
	mustRelease(t, cluster)
	for _, test := range []struct {
		file, content string
		want          []string
	}{
		{"PG_VERSION", "99\n", []string{"made by Postgres 99", "install Postgres 99", "pg_dump"}},
		{"postgresql.auto.conf", "no_such_setting = 1\n", []string{"did not start", "no_such_setting", logName}},
	} {
		path := filepath.Join(dir, "data", test.file)
		before, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		write(t, path, test.content)
		wantError(t, dir, test.want...)
		write(t, path, string(before))
	}
	wantAnswer(t, mustAcquire(t, dir), readRow, "row")
}

func TestRefusesFoldersItCannotUse(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	write(t, filepath.Join(dir, "file"), "")
	wantError(t, filepath.Join(dir, "file", "postgres"), "not a directory", "--data-dir")

	if err := os.Mkdir(filepath.Join(dir, "data"), 0o700); err != nil {
		t.Fatal(err)
	}
	precious := filepath.Join(dir, "data", "precious")
	write(t, precious, "")
	wantError(t, dir, "not a whole Postgres cluster")
	if _, err := os.Stat(precious); err != nil {
		t.Error(err)
	}
}

func TestSaysWhatToInstall(t *testing.T) {
	t.Setenv(BinVariable, t.TempDir())
	wantError(t, t.TempDir(), "found none", "apt-get install postgresql", "brew install", BinVariable)
}

func TestPrefersTheVersionThatMadeTheCluster(t *testing.T) {
	var path []string
	for _, version := range []string{"9.6.24", "98.1", "99beta2"} {
		bin := t.TempDir()
		script := fmt.Sprintf("#!/bin/sh\necho 'postgres (PostgreSQL) %s'\n", version)
		for _, name := range []string{"postgres", "initdb"} {
			if err := os.WriteFile(filepath.Join(bin, name), []byte(script), 0o700); err != nil {
				t.Fatal(err)
			}
		}
		path = append(path, bin)
	}
	t.Setenv("PATH", strings.Join(path, ":"))
	t.Setenv(BinVariable, "")
	if found, err := newestInstallation(t.Context(), account{}); err != nil || found.major != 99 {
		t.Errorf("for a new cluster: %+v, %v", found, err)
	}
	data := t.TempDir()
	write(t, filepath.Join(data, "PG_VERSION"), "98\n")
	if found, err := installationFor(t.Context(), account{}, data); err != nil || found.major != 98 {
		t.Errorf("for a cluster of version 98: %+v, %v", found, err)
	}
}
