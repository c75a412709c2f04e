package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

const mostClients = 32

// load is what clients saw who searched without a pause.
type load struct {
	times   samples
	refused int
	took    time.Duration
}

// applyLoad has the clients go round the queries until done says to stop.
func applyLoad(ctx context.Context, e engine, queries []query, clients int, done func() bool) (load, error) {
	var next, refused atomic.Int64
	times := make(timings, clients)
	group, ctx := errgroup.WithContext(ctx)
	began := time.Now()
	for client := range clients {
		group.Go(func() error {
			for more := true; more; more = !done() {
				asked := time.Now()
				_, err := e.ask(ctx, queries[int(next.Add(1))%len(queries)])
				switch status, answered := errors.AsType[*statusError](err); {
				case err == nil:
					times[client] = append(times[client], time.Since(asked))
				case answered && status.status == http.StatusServiceUnavailable:
					refused.Add(1)
				default:
					return fmt.Errorf("%s: %w", e.name, err)
				}
			}
			return nil
		})
	}
	err := group.Wait()
	return load{times: times.all(), refused: int(refused.Load()), took: time.Since(began)}, err
}

func after(d time.Duration) func() bool {
	end := time.Now().Add(d)
	return func() bool { return time.Now().After(end) }
}

func loadColumns() []string { return []string{"Answers a second", "Median", "p95", "Refused"} }

func (l load) cells() []string {
	return []string{
		fmt.Sprintf("%.0f", float64(len(l.times))/l.took.Seconds()),
		duration(l.times.median()).text, duration(l.times.p95()).text, strconv.Itoa(l.refused),
	}
}

func (r *run) measureThroughput(ctx context.Context, engines []engine) error {
	r.say("measuring throughput")
	rows := [][]string{append([]string{"Clients", "Engine"}, loadColumns()...)}
	for _, clients := range []int{1, 4, mostClients} {
		for _, e := range engines {
			seen, err := applyLoad(ctx, e, r.queries, clients, after(r.Load))
			if err != nil {
				return err
			}
			rows = append(rows, append([]string{strconv.Itoa(clients), e.name}, seen.cells()...))
		}
	}
	r.report.detail("Throughput", rows)
	return nil
}
