package server

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"runtime/debug"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/cespare/xxhash/v2"
)

const (
	// largestBuffered bounds the memory a request holds. A longer answer is streamed, with no ETag.
	largestBuffered = 1 << 20
	// workTimeout is a backstop behind the search's own limit.
	workTimeout = 15 * time.Second
)

// buffer holds an answer back until it is whole. It can then be given an ETag, or be replaced if
// its handler panics or runs out of time.
func (s *Server) buffer(next http.Handler) http.Handler {
	var spare sync.Pool
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, ok := spare.Get().(*bytes.Buffer)
		if !ok {
			body = new(bytes.Buffer)
		}
		defer func() { body.Reset(); spare.Put(body) }()
		if !isStream(r) {
			ctx, cancel := context.WithTimeout(r.Context(), workTimeout)
			defer cancel()
			r = r.WithContext(ctx)
		}
		held := &heldWriter{ResponseWriter: w, body: body}
		defer s.recoverPanic(held, r)
		next.ServeHTTP(held, r)

		unexplained := held.status == 0 || held.status == http.StatusInternalServerError ||
			held.status == http.StatusServiceUnavailable && held.body.Len() == 0
		switch {
		case held.streaming:
		case unexplained && errors.Is(r.Context().Err(), context.DeadlineExceeded):
			refuse(w, r, refusal{http.StatusServiceUnavailable, "The request took too long. Try again in a moment.", 5})
		case held.status != 0 || r.Context().Err() == nil:
			held.finish(r)
		}
	})
}

func (s *Server) recoverPanic(held *heldWriter, r *http.Request) {
	value := recover()
	if value == nil {
		return
	}
	if err, ok := value.(error); !ok || !errors.Is(err, http.ErrAbortHandler) {
		s.config.Log.ErrorContext(r.Context(), "panic", "value", fmt.Sprint(value), "stack", string(debug.Stack()))
		if !held.streaming {
			refuse(held.ResponseWriter, r,
				refusal{status: http.StatusInternalServerError, detail: "Something went wrong on the server."})
			return
		}
	}
	// Breaking the connection tells the client that what it has is not the whole.
	panic(http.ErrAbortHandler)
}

type heldWriter struct {
	http.ResponseWriter
	body      *bytes.Buffer
	status    int
	streaming bool
}

func (w *heldWriter) WriteHeader(status int) { w.status = cmp.Or(w.status, status) }

func (w *heldWriter) Write(part []byte) (int, error) {
	w.WriteHeader(http.StatusOK)
	if !w.streaming && w.body.Len()+len(part) <= largestBuffered {
		return w.body.Write(part)
	}
	if err := w.stream(); err != nil {
		return 0, err
	}
	return w.ResponseWriter.Write(part)
}

func (w *heldWriter) Flush() {
	if w.stream() == nil {
		_ = http.NewResponseController(w.ResponseWriter).Flush()
	}
}

func (w *heldWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func (w *heldWriter) stream() error {
	if w.streaming {
		return nil
	}
	w.streaming = true
	w.WriteHeader(http.StatusOK)
	w.ResponseWriter.WriteHeader(w.status)
	if w.body.Len() == 0 {
		return nil
	}
	_, err := w.ResponseWriter.Write(w.body.Bytes())
	return err
}

func (w *heldWriter) finish(r *http.Request) {
	header := w.Header()
	if w.status == http.StatusServiceUnavailable && header.Get("Retry-After") == "" {
		header.Set("Retry-After", "1")
	}
	if w.status == http.StatusOK && r.Method == http.MethodGet && w.tag(r) {
		header.Del("Content-Length")
		header.Del("Content-Type")
		w.ResponseWriter.WriteHeader(http.StatusNotModified)
		return
	}
	if w.body.Len() > 0 {
		header.Set("Content-Length", strconv.Itoa(w.body.Len()))
	}
	_ = w.stream() // It fails only if the client has gone.
}

// tag sets the caching headers that the handler left out, and reports whether the client has this answer already.
func (w *heldWriter) tag(r *http.Request) bool {
	header := w.Header()
	if header.Get("Cache-Control") == "" {
		header.Set("Cache-Control", "no-cache")
	}
	tag := header.Get("Etag")
	if tag == "" {
		// From the content, so that all servers agree; weak, because compression changes the bytes.
		tag = `W/"` + strconv.FormatUint(xxhash.Sum64(w.body.Bytes()), 36) + `"`
		header.Set("Etag", tag)
	}
	for _, list := range r.Header.Values("If-None-Match") {
		for known := range strings.SplitSeq(list, ",") {
			known = strings.TrimSpace(known)
			if known == "*" || strings.TrimPrefix(known, "W/") == strings.TrimPrefix(tag, "W/") {
				return true
			}
		}
	}
	return false
}
