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
// Two kinds of request have slots of their own, so that they cannot starve the rest: streams last as
// long as their client likes, and the notes of a long range hold all its records in memory.
func (s *Server) admit(next http.Handler) http.Handler {
	most := s.config.MaxRequests
	waiting := most * waitingPerSlot
	requests, streams, notes := newGate(most, waiting), newGate(most/4, waiting), newGate(most/16, waiting)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if s.database.stalled.Load() {
			refuse(w, r, refusal{http.StatusServiceUnavailable, "The database is not answering. Try again in a moment.", 5})
			return
		}
		slots := requests
		if isStream(r) {
			slots = streams
		} else if strings.Contains(r.URL.Path, "/release-notes/") {
			slots = notes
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
	room    int64
}

func newGate(slots, waiting int) *gate {
	slots = max(1, slots)
	return &gate{slots: make(chan struct{}, slots), room: int64(slots + waiting)}
}

func (g *gate) enter(ctx context.Context) bool {
	if g.present.Add(1) <= g.room {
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
