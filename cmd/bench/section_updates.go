package main

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/mergedex/mergedex/internal/cli/client"
)

const catchUpPoll = 50 * time.Millisecond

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
		{"the index takes that in", r.awaitSecondCopy},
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

func (r *run) awaitSecondCopy(ctx context.Context) error {
	for late := after(readyLimit); !late(); {
		answer, err := r.server.get(ctx, searchPath(client.SearchRequest{Limit: 1}))
		if err != nil {
			return err
		}
		if total, err := listTotal(answer); err != nil || total >= 2*len(r.records) {
			return err
		}
		if err := pause(ctx, catchUpPoll); err != nil {
			return err
		}
	}
	return errors.New("the index never had the second copy's records")
}

func pause(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(d):
		return nil
	}
}
