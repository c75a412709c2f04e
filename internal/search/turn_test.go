package search

import (
	"context"
	"errors"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/mergedex/mergedex/internal/change"
)

func TestQueueAndTimeLimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := New(nil, nil, nil)
		endless := func(ctx context.Context) error { <-ctx.Done(); return ctx.Err() }
		results := make(chan error)
		for range cap(s.admitted) {
			go func() { results <- s.inTurn(t.Context(), endless) }()
		}
		synctest.Wait()
		if err := s.inTurn(t.Context(), endless); !change.IsProblem(err, change.Unavailable) || !strings.Contains(err.Error(), "Too many") {
			t.Errorf("past the queue: %v", err)
		}
		for range cap(s.admitted) {
			if err := <-results; !change.IsProblem(err, change.Unavailable) || !strings.Contains(err.Error(), "5 seconds") {
				t.Errorf("past the time limit: %v", err)
			}
		}
		gone, cancel := context.WithCancel(t.Context())
		cancel()
		if err := s.inTurn(gone, endless); !errors.Is(err, context.Canceled) {
			t.Errorf("a cancelled search: %v", err)
		}
		if err := s.inTurn(t.Context(), func(context.Context) error { return nil }); err != nil {
			t.Errorf("once the queue has drained: %v", err)
		}
	})
}
