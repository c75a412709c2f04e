// Package git reads histories by running the git program, never through a shell.
package git

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/mergedex/mergedex/internal/change"
)

const (
	maxErrorBytes = 2000
	readBuffer    = 256 << 10
)

// Repository is a repository on this machine.
type Repository struct {
	dir    string
	remote Remote // Set for a mirror, whose fetches may need the password in it.
}

// command runs git in a session of its own: with no terminal, neither git nor ssh can ask for a password.
func (r *Repository) command(ctx context.Context, args ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, "git", args...)
	command.Dir = r.dir
	command.Env = slices.Concat(slices.DeleteFunc(os.Environ(), pointsElsewhere), r.remote.credentials(), []string{
		"LC_ALL=C", "GIT_TERMINAL_PROMPT=0", "SSH_ASKPASS_REQUIRE=never", "GCM_INTERACTIVE=never",
		"GIT_ALLOW_PROTOCOL=file:git:http:https:ssh", "GIT_HTTP_LOW_SPEED_LIMIT=1", "GIT_HTTP_LOW_SPEED_TIME=300",
		"GIT_NO_REPLACE_OBJECTS=1", "GIT_NO_LAZY_FETCH=1", "GIT_OPTIONAL_LOCKS=0", "GIT_FLUSH=0",
	})
	if r.remote.URL != "" {
		// With safe.bareRepository=explicit, git opens a mirror only if it is named.
		command.Env = append(command.Env, "GIT_DIR=.")
	}
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGTERM) }
	command.WaitDelay = 5 * time.Second
	return command
}

// pointsElsewhere picks the variables that git sets for hooks, which would turn it to another repository.
func pointsElsewhere(variable string) bool {
	name, _, _ := strings.Cut(variable, "=")
	return slices.Contains([]string{"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY", "GIT_NAMESPACE"}, name)
}

// stream feeds git the input lines and hands its output to read as it comes.
func (r *Repository) stream(ctx context.Context, input []string, read func(*bufio.Reader) error, args ...string) error {
	running, stop := context.WithCancel(ctx)
	defer stop()
	command := r.command(running, args...)
	if len(input) > 0 {
		command.Stdin = strings.NewReader(strings.Join(input, "\n") + "\n")
	}
	var stderr bytes.Buffer
	command.Stderr = &stderr
	stdout, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	if errors.Is(err, exec.ErrNotFound) {
		return errors.New("the git program is not on PATH; install git")
	} else if err != nil {
		return fmt.Errorf("start git: %w", err)
	}
	readErr := read(bufio.NewReaderSize(stdout, readBuffer))
	if readErr != nil {
		stop()
	}
	switch err := command.Wait(); {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil && stderr.Len() > 0:
		return errors.New("git says: " + r.remote.hide(complaint(stderr.String())))
	case readErr != nil:
		return fmt.Errorf("read git's output: %w", readErr)
	case err != nil:
		return fmt.Errorf("git failed: %w", err)
	}
	return nil
}

// complaint puts the start of git's error output on one line.
func complaint(stderr string) string {
	return change.CleanText(strings.Join(strings.Fields(stderr[:min(len(stderr), maxErrorBytes)]), " "))
}

// output runs git and returns all that it prints, trimmed.
func (r *Repository) output(ctx context.Context, input []string, args ...string) (string, error) {
	var printed []byte
	err := r.stream(ctx, input, func(out *bufio.Reader) (err error) {
		printed, err = io.ReadAll(out)
		return err
	}, args...)
	return strings.TrimSpace(string(printed)), err
}

// setting is output for a question whose failure means "not set".
func (r *Repository) setting(ctx context.Context, args ...string) string {
	value, _ := r.output(ctx, nil, args...)
	return value
}

// readField reads up to a NUL, keeping at most limit bytes. It gives io.EOF only between fields.
func readField(out *bufio.Reader, limit int) (string, error) {
	var field []byte
	for {
		chunk, err := out.ReadSlice(0)
		if err == nil && field == nil && len(chunk) <= limit {
			return string(chunk[:len(chunk)-1]), nil
		}
		field = append(field, chunk[:min(len(chunk), limit-len(field))]...)
		switch {
		case err == nil:
			return string(bytes.TrimSuffix(field, []byte{0})), nil
		case errors.Is(err, io.EOF) && len(field) > 0:
			return "", io.ErrUnexpectedEOF
		case !errors.Is(err, bufio.ErrBufferFull):
			return "", err
		}
	}
}

// eachField calls visit with every NUL-ended field.
func eachField(limit int, visit func(string) error) func(*bufio.Reader) error {
	return func(out *bufio.Reader) error {
		for {
			field, err := readField(out, limit)
			if errors.Is(err, io.EOF) {
				return nil
			}
			if err == nil {
				err = visit(field)
			}
			if err != nil {
				return err
			}
		}
	}
}
