package server

import (
	"context"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

const (
	exportPath     = "/api/v1/export"
	waitingPerSlot = 8
	longestWait    = 5 * time.Second
)

// admit bounds the work under way, so that overload is a quick refusal and not a growing heap.
// Streams have slots of their own: they last as long as their client likes, and must not starve pages.
func (s *Server) admit(next http.Handler) http.Handler {
	requests, streams := newGate(s.config.MaxRequests), newGate(max(1, s.config.MaxRequests/4))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if s.database.stalled.Load() {
			refuse(w, r, refusal{http.StatusServiceUnavailable, "The database is not answering. Try again in a moment.", 5})
			return
		}
		slots := requests
		if isStream(r) {
			slots = streams
		}
		if !slots.enter(r.Context()) {
			refuse(w, r, refusal{http.StatusServiceUnavailable, "The server is busy. Try again in a moment.", 1})
			return
		}
		leave := sync.OnceFunc(slots.leave)
		defer leave()
		if !isStream(r) {
			w = doneWriter{ResponseWriter: w, done: leave}
		}
		next.ServeHTTP(w, r)
	})
}

// isStream reports whether the answer may list every record, and so take as long as that needs.
func isStream(r *http.Request) bool {
	return r.URL.Path == exportPath || strings.HasSuffix(r.URL.Path, "/sitemap.xml")
}

// doneWriter takes the first write as the end of the work, so that a slow reader holds no slot.
type doneWriter struct {
	http.ResponseWriter
	done func()
}

func (w doneWriter) Write(part []byte) (int, error) {
	w.done()
	return w.ResponseWriter.Write(part)
}

func (w doneWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

// gate is a semaphore with a bounded queue.
type gate struct {
	slots   chan struct{}
	present atomic.Int64 // Inside or waiting.
}

func newGate(slots int) *gate { return &gate{slots: make(chan struct{}, slots)} }

func (g *gate) enter(ctx context.Context) bool {
	if g.present.Add(1) <= int64(cap(g.slots)*(1+waitingPerSlot)) {
		select {
		case g.slots <- struct{}{}:
			return true
		case <-ctx.Done():
		case <-time.After(longestWait):
		}
	}
	g.present.Add(-1)
	return false
}

func (g *gate) leave() {
	<-g.slots
	g.present.Add(-1)
}
