package main

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/mergedex/mergedex/internal/cli/client"
)

const catchUpPoll = 10 * time.Millisecond

// measureUpdates has one client search while the whole history arrives again under a second name.
func (r *run) measureUpdates(ctx context.Context) error {
	r.say("searching during an ingest")
	rows := [][]string{append([]string{"While", "Lasting"}, loadColumns()...)}
	for _, phase := range []struct {
		name string
		work func(context.Context) error
	}{
		{"idle", func(ctx context.Context) error { return pause(ctx, r.Load) }},
		{"a second copy is ingested", func(ctx context.Context) error {
			_, err := timed(r.product.ingest(ctx, r.source, r.Name+"-copy"), nil)
			return err
		}},
		{"the index takes that in", func(ctx context.Context) error {
			return awaitResults(ctx, r.server, "", 2*len(r.records))
		}},
	} {
		var done atomic.Bool
		var seen load
		group, ctx := errgroup.WithContext(ctx)
		group.Go(func() error {
			defer done.Store(true)
			return phase.work(ctx)
		})
		group.Go(func() (err error) {
			seen, err = applyLoad(ctx, mergedexEngine(r.server), r.queries, 1, done.Load)
			return err
		})
		if err := group.Wait(); err != nil {
			return err
		}
		rows = append(rows, append([]string{phase.name, duration(seen.took).text}, seen.cells()...))
	}
	r.report.detail("Search by one client during updates", rows)
	return nil
}

// awaitResults returns once a query has that many results.
func awaitResults(ctx context.Context, s *server, text string, wanted int) error {
	for late := after(readyLimit); !late(); {
		answer, err := s.get(ctx, searchPath(client.SearchRequest{Query: text, Limit: 1, Strict: true}))
		if err != nil {
			return err
		}
		if total, err := listTotal(answer); err != nil || total >= wanted {
			return err
		}
		if err := pause(ctx, catchUpPoll); err != nil {
			return err
		}
	}
	return fmt.Errorf("the query %q never had %d results", text, wanted)
}

func pause(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(d):
		return nil
	}
}
