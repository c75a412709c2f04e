package localpg

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// startTimeout allows for replaying a full write-ahead log on a slow disk.
const startTimeout = 10 * time.Minute

// ensureRunning returns once Postgres accepts connections, whoever started it. It needs the control lock.
func (c *Cluster) ensureRunning(ctx context.Context) error {
	late := fmt.Errorf("the private Postgres is running but does not answer: see %s", filepath.Join(c.dir, logName))
	ctx, cancel := context.WithTimeoutCause(ctx, startTimeout, late)
	defer cancel()
	var ours process
	for {
		dead, err := isFree(c.running)
		switch {
		case err != nil:
			return err
		case dead && ours.exited != nil:
			return c.failure(ours, "did not start", cmp.Or(<-ours.exited, errors.New("it was told to stop")))
		case dead:
			if ours, err = c.start(ctx); err != nil {
				return err
			}
		case c.readPIDFile().ready && c.socket.accepts(ctx):
			return nil
		}
		if sleep(ctx, pollInterval) != nil {
			return context.Cause(ctx)
		}
	}
}

func (c *Cluster) start(ctx context.Context) (process, error) {
	programs, err := installationFor(ctx, c.account, c.dataDir())
	if err != nil {
		return process{}, err
	}
	if err := c.account.adopt(c.dataDir()); err != nil {
		return process{}, err
	}
	if err := c.clearStaleFiles(); err != nil {
		return process{}, err
	}
	postgres := filepath.Join(programs.bin, "postgres")
	var args []string
	for _, setting := range c.settings(ctx, postgres) {
		args = append(args, "-c", setting)
	}
	started, err := c.launch(ctx, postgres, c.dataDir(), args...)
	if err != nil {
		return process{}, err
	}
	if file, err := c.openOwn(runningLockName, os.O_TRUNC); err == nil {
		_, _ = fmt.Fprint(file, started.pid) // postmaster.pid soon has it too.
		_ = file.Close()
	}
	return started, nil
}

// clearStaleFiles removes what a killed Postgres of ours left. Postgres would do so itself, unless
// its old process id is in use again, as often after a reboot or in a container. The files of a
// Postgres that somebody started by hand are left for Postgres to judge.
func (c *Cluster) clearStaleFiles() error {
	file := c.readPIDFile()
	if file.pid != 0 && file.pid != c.launchedPID() {
		return nil
	}
	for _, name := range []string{socketName + ".lock", "postmaster.pid"} {
		if err := os.Remove(filepath.Join(c.dataDir(), name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// stop shuts Postgres down cleanly and waits for it. It needs the control lock.
func (c *Cluster) stop(ctx context.Context) error {
	signalled := false
	for {
		if dead, err := isFree(c.running); dead || err != nil {
			return err
		}
		pid := c.readPIDFile().pid
		if pid == 0 {
			pid = c.launchedPID()
		}
		if !signalled && isPostgres(pid) {
			signalled = syscall.Kill(pid, syscall.SIGINT) == nil
		} else if !signalled && c.socket.accepts(ctx) {
			return nil // It runs in another container, out of reach. The next user takes it over.
		}
		if err := sleep(ctx, pollInterval); err != nil {
			return fmt.Errorf("the private Postgres in %s (process %d) did not stop: %w", c.dir, pid, err)
		}
	}
}

// isPostgres guards against signalling a stranger that was given a dead Postgres's process id.
func isPostgres(pid int) bool {
	if pid <= 1 {
		return false
	}
	if !hasProcFiles() {
		return true
	}
	name, err := os.ReadFile(fmt.Sprintf("/proc/%d/comm", pid))
	return err == nil && bytes.Contains(name, []byte("postgres"))
}

func (c *Cluster) launchedPID() int {
	text, _ := os.ReadFile(c.running.Path())
	pid, _ := strconv.Atoi(string(bytes.TrimSpace(text)))
	return pid
}

// pidFile is what postmaster.pid says; the zero value stands for a missing or empty one.
type pidFile struct {
	pid   int
	ready bool
}

func (c *Cluster) readPIDFile() pidFile {
	const statusLine = 7
	text, _ := os.ReadFile(filepath.Join(c.dataDir(), "postmaster.pid"))
	lines := strings.Split(string(text), "\n")
	pid, _ := strconv.Atoi(lines[0])
	return pidFile{pid: pid, ready: len(lines) > statusLine && strings.TrimSpace(lines[statusLine]) == "ready"}
}
