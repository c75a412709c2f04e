package localpg

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
)

const (
	logName    = "postgres.log"
	longestLog = 1 << 20
)

// process is a launched Postgres program.
type process struct {
	pid      int
	exited   chan error
	logStart int64 // Where its lines begin.
}

// launch starts a Postgres program on a data folder and hands it the running lock, which stays
// held until the program and all its children are gone. It needs the control lock.
func (c *Cluster) launch(ctx context.Context, program, dataDir string, args ...string) (process, error) {
	running, err := c.runningLockToHandOver(ctx)
	if err != nil {
		return process{}, err
	}
	defer running.Close()
	log, logStart, err := c.openLog()
	if err != nil {
		return process{}, err
	}
	defer log.Close()

	inherited := []*os.File{running}
	if closed := c.account.barrier(dataDir); closed != "" {
		// An open folder is reached without passing through those above it, so none of them is loosened.
		if !hasProcFiles() {
			return process{}, fmt.Errorf("cannot keep data in %s as root: Postgres runs as another user, "+
				"who may not enter %s.\nChoose a folder such as /var/lib/mergedex with --data-dir, "+
				"or run mergedex as an ordinary user", c.dir, closed)
		}
		folder, err := os.Open(dataDir)
		if err != nil {
			return process{}, err
		}
		defer folder.Close()
		inherited, dataDir = append(inherited, folder), "/proc/self/fd/4"
	}

	cmd := exec.CommandContext(context.WithoutCancel(ctx), program, append([]string{"-D", dataDir}, args...)...)
	cmd.Dir, cmd.Env, cmd.SysProcAttr = "/", environment(), c.account.processAttributes()
	cmd.Stderr, cmd.ExtraFiles = log, inherited
	if err := cmd.Start(); err != nil {
		return process{}, fmt.Errorf("starting the private Postgres: %w", err)
	}
	started := process{pid: cmd.Process.Pid, exited: make(chan error, 1), logStart: logStart}
	go func() { started.exited <- cmd.Wait() }()
	return started, nil
}

// openLog keeps one older log once the log is long.
func (c *Cluster) openLog() (log *os.File, size int64, err error) {
	path := filepath.Join(c.dir, logName)
	if info, err := os.Stat(path); err == nil && (info.Size() < longestLog || os.Rename(path, path+".1") != nil) {
		size = info.Size()
	}
	log, err = c.openOwn(logName, os.O_APPEND)
	return log, size, err
}

// wait lets the program finish, or ends it and its children once ctx is done.
func (p process) wait(ctx context.Context) error {
	select {
	case err := <-p.exited:
		return err
	case <-ctx.Done():
		_ = syscall.Kill(-p.pid, syscall.SIGTERM)
		<-p.exited
		return ctx.Err()
	}
}

// failure explains a program's exit with the end of what it logged.
func (c *Cluster) failure(failed process, what string, cause error) error {
	if errors.Is(cause, context.Canceled) || errors.Is(cause, context.DeadlineExceeded) {
		return cause
	}
	logPath := filepath.Join(c.dir, logName)
	tail := lastLines(logPath, failed.logStart, 8)
	// On a full disk Postgres may be unable even to log the reason.
	if strings.Contains(tail, "No space left on device") || nearlyFull(c.dir) {
		return fmt.Errorf("the private Postgres %s: %w", what, syscall.ENOSPC)
	}
	return fmt.Errorf("the private Postgres %s (%w). The end of %s:\n%s", what, cause, logPath, tail)
}

func lastLines(path string, from int64, count int) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	text, _ := io.ReadAll(io.NewSectionReader(file, from, longestLog))
	lines := strings.Split(strings.TrimSpace(string(text)), "\n")
	return "  " + strings.Join(lines[max(0, len(lines)-count):], "\n  ")
}

func nearlyFull(dir string) bool {
	const oneWALFile = 16 << 20
	var stat syscall.Statfs_t
	return syscall.Statfs(dir, &stat) == nil && stat.Blocks > 0 && float64(stat.Bavail)*float64(stat.Bsize) < oneWALFile
}

func isDiskFull(err error) bool {
	return errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT)
}

func hasProcFiles() bool {
	_, err := os.Stat("/proc/self/fd")
	return err == nil
}
