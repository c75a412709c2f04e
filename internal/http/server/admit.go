package server

import (
	"context"
	"net/http"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
)

const (
	waitingPerSlot = 8
	longestWait    = 5 * time.Second
)

// admit bounds the work under way, so that overload is a quick refusal and not a growing heap.
// Streams and calls with a body last as long as their client likes, so each kind has slots of its own,
// and cannot starve the rest.
func (s *Server) admit(next http.Handler) http.Handler {
	most := s.config.MaxRequests
	waiting := most * waitingPerSlot
	requests, streams := newGate(most, waiting), newGate(most/4, waiting)
	tools, hooks := newGate(most/4, waiting), newGate(most/16, waiting)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if s.database.stalled.Load() {
			refuse(w, r,
				refusal{http.StatusServiceUnavailable, "The database is not answering. Try again in a moment.", 5})
			return
		}
		slots := requests
		switch {
		case isStream(r):
			slots = streams
		case r.URL.Path == mcpPath:
			slots = tools
		case r.URL.Path == webhookPath:
			slots = hooks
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
type gate struct{ inside, insideOrWaiting *semaphore.Weighted }

func newGate(slots, waiting int) gate {
	slots = max(1, slots)
	return gate{semaphore.NewWeighted(int64(slots)), semaphore.NewWeighted(int64(slots + waiting))}
}

func (g gate) enter(ctx context.Context) bool {
	if !g.insideOrWaiting.TryAcquire(1) {
		return false
	}
	ctx, cancel := context.WithTimeout(ctx, longestWait)
	defer cancel()
	if g.inside.Acquire(ctx, 1) != nil {
		g.insideOrWaiting.Release(1)
		return false
	}
	return true
}

func (g gate) leave() {
	g.inside.Release(1)
	g.insideOrWaiting.Release(1)
}
