package server

import (
	"compress/gzip"
	"io"
	"net/http"
	"strings"
	"testing"
)

func TestETagsFollowTheContent(t *testing.T) {
	t.Parallel()
	server, replica := start(t, Config{}, echo), start(t, Config{}, echo)
	tag := server.get("/?a").want(t, http.StatusOK).header.Get("Etag")
	replica.get("/?a", "If-None-Match: "+tag).want(t, http.StatusNotModified)
	server.get("/?a", `If-None-Match: "other", `+tag, "Accept-Encoding: gzip").want(t, http.StatusNotModified)
	server.get("/?b", "If-None-Match: "+tag).want(t, http.StatusOK, "b")

	head := server.send(t.Context(), http.MethodHead, "/?a").want(t, http.StatusOK)
	if head.header.Get("Etag") != tag || head.header.Get("Content-Length") != "2000" {
		t.Errorf("HEAD differs from GET: %v", head.header)
	}
}

func TestAHandlersOwnCachingStands(t *testing.T) {
	t.Parallel()
	server := start(t, Config{}, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/missing" {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Cache-Control", "max-age=60")
		w.Header().Set("Etag", `"own"`)
		echo(w, r)
	})
	if got := server.get("/", `If-None-Match: "own"`).want(t, http.StatusNotModified).
		header.Get("Cache-Control"); got != "max-age=60" {
		t.Errorf("Cache-Control: %s", got)
	}
	if got := server.get("/missing", "If-None-Match: *").want(t, http.StatusNotFound).header.Get("Etag"); got != "" {
		t.Errorf("an error has the ETag %s", got)
	}
}

func TestCompressesShortAndLongAnswers(t *testing.T) {
	t.Parallel()
	server := start(t, Config{}, echo)
	for _, word := range []string{"short", strings.Repeat("x", 2*largestBuffered/1000)} {
		plain := server.get("/?"+word).want(t, http.StatusOK)
		packed := server.get("/?"+word, "Accept-Encoding: gzip, deflate").want(t, http.StatusOK)
		reader, err := gzip.NewReader(strings.NewReader(packed.body))
		if err != nil {
			t.Fatal(err)
		}
		unpacked, err := io.ReadAll(reader)
		if want := strings.Repeat(word+"\n", 1000); err != nil || string(unpacked) != want || plain.body != want {
			t.Errorf("got %d bytes plain and %d unpacked, %v; want %d", len(plain.body), len(unpacked), err, len(want))
		}
		if got := plain.header.Get("Vary"); got != "Accept-Encoding" {
			t.Errorf("Vary: %s", got)
		}
	}
}

func TestAPanicIsA500ThatRevealsNothing(t *testing.T) {
	t.Parallel()
	server := start(t, Config{MaxRequests: 1}, func(w http.ResponseWriter, r *http.Request) {
		echo(w, r)
		if r.URL.Path == "/api/v1/export" {
			_ = http.NewResponseController(w).Flush()
		}
		panic("secret")
	})
	for _, path := range []string{"/?secret", "/api/v1/repos?secret"} {
		got := server.get(path).want(t, http.StatusInternalServerError, "went wrong")
		if strings.Contains(got.body, "secret") {
			t.Errorf("%s answered %.100q", path, got.body)
		}
		if !server.log.has("secret", "stack", got.header.Get(requestIDHeader)) {
			t.Error("the panic was not logged with its request id")
		}
	}
	if got := server.get("/api/v1/export"); got.err == nil {
		t.Error("a broken export looks whole")
	}
}
