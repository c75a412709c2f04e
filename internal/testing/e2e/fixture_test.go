package e2e

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/mergedex/mergedex/internal/sample"
	"github.com/mergedex/mergedex/internal/testing/wait"
)

const (
	repoName = "acme/skiff"
	// addedPulls makes the long history long enough for a kill to land in each stage of the work.
	addedPulls = 1500
	longPulls  = sample.Pulls + addedPulls
)

// histories are two read-only repositories: the sample, and the sample carried on.
type histories struct{ short, long string }

var sharedHistories = sync.OnceValues(func() (histories, error) {
	ctx := context.Background()
	h := histories{short: filepath.Join(scratch, "short.git"), long: filepath.Join(scratch, "long.git")}
	for _, dir := range []string{h.short, h.long} {
		if err := sample.Write(ctx, dir); err != nil {
			return h, err
		}
	}
	cmd := exec.CommandContext(ctx, "git", "-C", h.long, "fast-import", "--quiet")
	cmd.Stdin = strings.NewReader(moreMerges())
	if output, err := cmd.CombinedOutput(); err != nil {
		return h, fmt.Errorf("git fast-import: %w\n%s", err, output)
	}
	return h, nil
})

func fixture(t *testing.T) histories {
	t.Helper()
	h, err := sharedHistories()
	must(t, err)
	return h
}

// moreMerges is a git fast-import stream.
func moreMerges() string {
	random := rand.New(rand.NewPCG(1, 1))
	vocabulary := strings.Fields("the cache lock retry worker queue timeout metrics token volume lease drain probe " +
		"quota schema flag")
	words := func(count int) string {
		chosen := make([]string, count)
		for i := range chosen {
			chosen[i] = vocabulary[random.IntN(len(vocabulary))]
		}
		return strings.Join(chosen, " ")
	}
	var stream strings.Builder
	when := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	commit := func(ref string, mark int, message, parents, file string) {
		when = when.Add(time.Minute)
		fmt.Fprintf(&stream,
			"commit %s\nmark :%d\ncommitter Ana <ana@example.com> %d +0000\ndata %d\n%s\n%sM 644 inline %s\ndata %d\n%s\n",
			ref, mark, when.Unix(), len(message), message, parents, file, len(when.String()[:10]), when.String()[:10])
	}
	tip := "refs/heads/master^0"
	for n := 1; n <= addedPulls; n++ {
		file := fmt.Sprintf("pkg/part%d/file%d.go", n%20, n)
		commit("refs/heads/work", 2*n, words(5), "from "+tip+"\n", file)
		message := fmt.Sprintf("Merge pull request #%d from ana/work\n\nChange %s\n\n%s\n\n/sig node\n", 1000+n, words(4),
			words(20+random.IntN(200)))
		commit("refs/heads/master", 2*n+1, message, fmt.Sprintf("from %s\nmerge :%d\n", tip, 2*n), file)
		tip = fmt.Sprintf(":%d", 2*n+1)
	}
	// A tag changes earlier records too.
	return stream.String() + "reset refs/tags/v1.9.0\nfrom " + tip + "\n"
}

// cleanRun is the snapshot of a history that was ingested and indexed with nothing in the way.
func cleanRun(t *testing.T, source string) snapshot {
	t.Helper()
	clean := withDatabase(t)
	clean.ingest(source, repoName)
	s := clean.serve()
	defer s.stop()
	return s.snapshot()
}

// blocker holds a transaction open, to stop mergedex at a known point of its work.
type blocker struct {
	t    *testing.T
	conn *pgx.Conn
}

func block(t *testing.T, databaseURL, sql string) blocker {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), databaseURL)
	must(t, err)
	b := blocker{t, conn}
	t.Cleanup(b.release)
	_, err = conn.Exec(t.Context(), "BEGIN; "+sql)
	must(t, err)
	return b
}

// waiting counts the connections to this database that wait for a lock.
func (b blocker) waiting() (count int) {
	b.t.Helper()
	_, err := b.conn.Exec(b.t.Context(), "SELECT pg_stat_clear_snapshot()")
	must(b.t, err)
	must(b.t, b.conn.QueryRow(b.t.Context(),
		"SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'").
		Scan(&count))
	return count
}

func (b blocker) waitForWaiter() {
	b.t.Helper()
	wait.For(b.t, "mergedex reaches the lock", func() bool { return b.waiting() > 0 })
}

func (b blocker) release() { _ = b.conn.Close(context.WithoutCancel(b.t.Context())) }
