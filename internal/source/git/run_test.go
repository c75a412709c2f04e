package git

import (
	"bufio"
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
)

const madeUpToken = "made-up s3cret/$(x)"

func TestLoginReachesItsSiteAndNothingElse(t *testing.T) {
	repo, blob := upstream(t)
	saved, trace := filepath.Join(t.TempDir(), "credentials"), filepath.Join(t.TempDir(), "trace")
	configure(t, "[credential]\nhelper = store --file "+saved+"\n")
	t.Setenv("GIT_TRACE", trace) // It lists the arguments of every program that git starts.

	backend := &cgi.Handler{
		Path: filepath.Join(repo.Git("--exec-path"), "git-http-backend"), Root: "/acme/rocket.git",
		Env: []string{"GIT_PROJECT_ROOT=" + repo.Dir, "GIT_HTTP_EXPORT_ALL=1"},
	}
	var strayLogins atomic.Int32
	elsewhere := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "" {
			strayLogins.Add(1)
		}
		w.Header().Set("WWW-Authenticate", `Basic realm="git"`)
		w.WriteHeader(http.StatusUnauthorized)
	}))
	defer elsewhere.Close()
	forge := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		user, password, _ := r.BasicAuth()
		switch {
		case strings.HasPrefix(r.URL.Path, "/acme/moved.git"):
			http.Redirect(w, r, elsewhere.URL+r.URL.RequestURI(), http.StatusFound)
		case user != madeUpToken && password != madeUpToken:
			w.Header().Set("WWW-Authenticate", `Basic realm="git"`)
			w.WriteHeader(http.StatusUnauthorized)
		default:
			backend.ServeHTTP(w, r)
		}
	}))
	defer forge.Close()

	const escaped = "made-up%20s3cret%2F$(x)"
	host := strings.TrimPrefix(forge.URL, "http://")
	for _, login := range []string{"ana:" + escaped, escaped} {
		canRead(t, mustMirror(t, "http://"+login+"@"+host+backend.Root, filepath.Join(t.TempDir(), "mirror.git")), blob)
	}
	moved, err := ParseRemote("http://ana:" + escaped + "@" + host + "/acme/moved.git")
	must(t, err)
	if _, err := Mirror(t.Context(), moved, t.TempDir()); err == nil || strayLogins.Load() > 0 {
		t.Errorf("after a redirect, another site got %d logins; error: %v", strayLogins.Load(), err)
	}

	if _, err := os.Stat(saved); err == nil {
		t.Error("the operator's credential helper saved the login")
	}
	traced, err := os.ReadFile(trace)
	must(t, err)
	if !strings.Contains(string(traced), "remote-http") || strings.Contains(string(traced), "s3cret") {
		t.Errorf("the trace must show git-remote-http, and no secret:\n%s", traced)
	}
}

func TestStreamReportsTheFirstCause(t *testing.T) {
	t.Parallel()
	repo, _ := upstream(t)
	opened, err := Open(t.Context(), repo.Dir)
	must(t, err)

	_, err = opened.output(t.Context(), nil, "rev-parse", "--verify", "https://ana:s3cret@forge.example/x",
		"--end-of-options")
	if err == nil || !strings.HasPrefix(err.Error(), "git says: fatal:") || strings.Contains(err.Error(), "s3cret") {
		t.Errorf("git's failure: %v", err)
	}
	refused := errors.New("enough")
	if err := opened.stream(t.Context(), nil, func(*bufio.Reader) error { return refused }, "log"); !errors.Is(err,
		refused) {
		t.Errorf("the reader's failure: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	err = opened.stream(ctx, nil, func(*bufio.Reader) error { cancel(); return nil }, "log")
	if !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled run: %v", err)
	}
}

func TestEachFieldCutsLongFieldsAndRefusesAnUnfinishedOne(t *testing.T) {
	t.Parallel()
	var fields []string
	read := eachField(20, func(field string) error { fields = append(fields, field); return nil })
	err := read(bufio.NewReaderSize(strings.NewReader("one\x00\x00"+strings.Repeat("x", 50)+"\x00two\x00thr"), 16))
	if want := []string{"one", "", strings.Repeat("x", 20), "two"}; !slices.Equal(fields, want) {
		t.Errorf("got %q, want %q", fields, want)
	}
	if !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("got %v", err)
	}
}
