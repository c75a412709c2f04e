package main

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"
)

// engine is something that searches. Only ask is timed.
type engine struct {
	name  string
	ask   func(context.Context, query) ([]byte, error)
	total func(answer []byte) (int, error)
}

// samples are the times that something took.
type samples []time.Duration

// quantile uses the nearest rank. With no samples it is zero, which the report gives as not measured.
func (s samples) quantile(share float64) time.Duration {
	if len(s) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(s))[int(math.Ceil(share*float64(len(s))))-1]
}

func (s samples) median() time.Duration { return s.quantile(0.5) }
func (s samples) p95() time.Duration    { return s.quantile(0.95) }

// timings holds one contender's samples for each case.
type timings []samples

func (t timings) all() samples { return slices.Concat(t...) }

// interleave has the contenders take each case in a shuffled order, so that noise falls on all alike
// and none always follows the one that empties the processor's caches. A first round is not timed.
func interleave(contenders, cases, rounds int, try func(contender, at int) error) ([]timings, error) {
	results := make([]timings, contenders)
	for i := range results {
		results[i] = make(timings, cases)
	}
	random := seeded(0)
	for round := range rounds + 1 {
		for at := range cases {
			for _, contender := range random.Perm(contenders) {
				began := time.Now()
				if err := try(contender, at); err != nil {
					return nil, err
				}
				if round > 0 {
					results[contender][at] = append(results[contender][at], time.Since(began))
				}
			}
		}
	}
	return results, nil
}

// outcome is how one engine did on each query.
type outcome struct {
	name   string
	times  timings
	totals []int
}

func (o outcome) median() quantity { return duration(o.times.all().median()) }
func (o outcome) p95() quantity    { return duration(o.times.all().p95()) }

// ofKind keeps the queries of one kind.
func (o outcome) ofKind(queries []query, kind string) outcome {
	part := outcome{name: o.name}
	for at, q := range queries {
		if q.kind == kind {
			part.times, part.totals = append(part.times, o.times[at]), append(part.totals, o.totals[at])
		}
	}
	return part
}

// race gives every query to every engine.
func race(ctx context.Context, engines []engine, queries []query, rounds int) ([]outcome, error) {
	answers := make([][][]byte, len(engines))
	for i := range answers {
		answers[i] = make([][]byte, len(queries))
	}
	times, err := interleave(len(engines), len(queries), rounds, func(i, at int) (err error) {
		if answers[i][at], err = engines[i].ask(ctx, queries[at]); err != nil {
			return fmt.Errorf("%s on %q: %w", engines[i].name, mergedexQuery(queries[at]), err)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	outcomes := make([]outcome, len(engines))
	for i, e := range engines {
		outcomes[i] = outcome{name: e.name, times: times[i], totals: make([]int, len(queries))}
		for at, answer := range answers[i] {
			if outcomes[i].totals[at], err = e.total(answer); err != nil {
				return nil, fmt.Errorf("%s: %w", e.name, err)
			}
		}
	}
	return outcomes, nil
}

// repeat gives the median of several runs.
func repeat(rounds int, once func() (time.Duration, error)) (time.Duration, error) {
	times := make(samples, rounds)
	for i := range times {
		var err error
		if times[i], err = once(); err != nil {
			return 0, err
		}
	}
	return times.median(), nil
}
