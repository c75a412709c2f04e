package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

const (
	readyPoll  = 10 * time.Millisecond
	readyLimit = 20 * time.Minute
	stopLimit  = time.Minute
	mostOutput = 2000
)

// command runs a program without the variables that could point it at real data, or at another repository.
func command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		return slices.ContainsFunc([]string{"MERGEDEX_", "MEILI_", "GIT_", "GITHUB_TOKEN="}, func(prefix string) bool {
			return strings.HasPrefix(variable, prefix)
		})
	})
	// SIGTERM lets mergedex stop its Postgres.
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	cmd.WaitDelay = stopLimit
	return cmd
}

// timed runs a command to its end. If watch is set, it is called with the process and then when that has ended.
func timed(cmd *exec.Cmd, watch func(pid int) (stop func())) (time.Duration, error) {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	began := time.Now()
	if err := cmd.Start(); err != nil {
		return 0, err
	}
	if watch != nil {
		defer watch(cmd.Process.Pid)()
	}
	if err := cmd.Wait(); err != nil {
		return 0, fmt.Errorf("%s: %w\n%s", cmd, err, tail(stderr.Bytes()))
	}
	return time.Since(began), nil
}

func tail(output []byte) []byte { return output[max(0, len(output)-mostOutput):] }

// server is a process that answers HTTP on loopback.
type server struct {
	url     string
	pid     int
	readyIn time.Duration
	client  *http.Client
	cancel  context.CancelFunc
	ended   chan struct{}
}

// startServer launches a program on a port, or on any if that is zero, and waits for the probe to answer.
func startServer(
	ctx context.Context, port int, probe string, launch func(ctx context.Context, address string) *exec.Cmd,
) (*server, error) {
	address, err := freeAddress(ctx, port)
	if err != nil {
		return nil, err
	}
	// A file, not a pipe: draining one would take this process's time while it measures.
	log, err := os.CreateTemp("", "mergedex-bench-log-")
	if err != nil {
		return nil, err
	}
	defer log.Close()
	if err := os.Remove(log.Name()); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(ctx)
	cmd := launch(ctx, address)
	cmd.Stdout, cmd.Stderr = log, log
	began := time.Now()
	if err := cmd.Start(); err != nil {
		cancel()
		return nil, err
	}
	s := &server{
		url: "http://" + address, pid: cmd.Process.Pid, cancel: cancel, ended: make(chan struct{}),
		client: &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: mostClients, DisableCompression: true}},
	}
	go func() { _ = cmd.Wait(); close(s.ended) }()
	if !s.waitFor(ctx, probe) {
		s.stop()
		output, _ := io.ReadAll(io.NewSectionReader(log, 0, 1<<30))
		return nil, fmt.Errorf("%s did not become ready\n%s", cmd, tail(output))
	}
	s.readyIn = time.Since(began)
	return s, nil
}

// freeAddress binds the port for a moment, so that nothing is ever sent to somebody else's server.
func freeAddress(ctx context.Context, port int) (string, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:"+strconv.Itoa(port))
	if err != nil {
		return "", err
	}
	return listener.Addr().String(), listener.Close()
}

func (s *server) waitFor(ctx context.Context, probe string) bool {
	ctx, cancel := context.WithTimeout(ctx, readyLimit)
	defer cancel()
	for {
		if _, err := s.get(ctx, probe); err == nil {
			return true
		}
		select {
		case <-s.ended:
			return false
		case <-ctx.Done():
			return false
		case <-time.After(readyPoll):
		}
	}
}

func (s *server) stop() {
	if s != nil {
		s.client.CloseIdleConnections()
		s.cancel()
		<-s.ended
	}
}

func (s *server) get(ctx context.Context, path string) ([]byte, error) {
	return s.send(ctx, http.MethodGet, path, nil)
}

// statusError is an answer other than success.
type statusError struct {
	path   string
	status int
	body   []byte
}

func (e *statusError) Error() string {
	return fmt.Sprintf("%s answered %d: %s", e.path, e.status, tail(e.body))
}

func (s *server) send(ctx context.Context, method, path string, body []byte) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, method, s.url+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	if body != nil {
		request.Header.Set("Content-Type", "application/json")
	}
	response, err := s.client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	answer := bytes.NewBuffer(make([]byte, 0, max(response.ContentLength, 0)+bytes.MinRead))
	if _, err := answer.ReadFrom(response.Body); err != nil {
		return nil, err
	}
	if response.StatusCode >= http.StatusMultipleChoices {
		return nil, &statusError{path, response.StatusCode, answer.Bytes()}
	}
	return answer.Bytes(), nil
}
