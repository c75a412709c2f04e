package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/jackc/pgx/v5"
)

const (
	pagesTimed    = 200
	pageAllowance = 2 * time.Millisecond
	// Queries are counted on this many pages of each kind drawn at random, and on this many of the largest.
	ordinaryPages = 20
	largestPages  = 3
)

func (r *run) measurePages(ctx context.Context) (err error) {
	r.say("reading pages")
	cluster, err := r.product.database(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, cluster.Release()) }()
	if err := r.timePullPages(ctx, cluster.URL()); err != nil {
		return err
	}
	return r.countPageQueries(ctx, cluster.URL())
}

func (r *run) timePullPages(ctx context.Context, databaseURL string) (err error) {
	conn, err := pgx.Connect(ctx, databaseURL)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, conn.Close(ctx)) }()
	pulls := some(seeded(r.Seed), r.records, pagesTimed)
	times, err := interleave(2, len(pulls), r.Rounds, func(contender, at int) error {
		if contender == ours {
			_, err := r.server.get(ctx, pulls[at].Path())
			return err
		}
		_, err := conn.Exec(ctx, "SELECT * FROM changes WHERE id = $1", string(pulls[at].ID()))
		return err
	})
	if err != nil {
		return err
	}
	page, bare := times[ours].all().median(), times[postgres].all().median()
	r.report.add("Pull request page median, against a bare Postgres read", duration(page).text, duration(bare).text,
		duration(page-bare).text+" more", "at most 2 ms more", page-bare <= pageAllowance)
	return nil
}

// pageSizes maps each kind of page to the paths of that kind, and each path to how much it has to show.
func pageSizes(records []record) map[string]map[string]int {
	sizes := map[string]map[string]int{"pull": {}, "batch": {}, "issues": {}, "author": {}, "sig": {}}
	for i := range records {
		pull := &records[i]
		grow := func(kind, name string) { sizes[kind]["/"+pull.Repo+"/"+kind+"/"+name]++ }
		sizes["pull"][pull.Path()] = pull.size
		if len(pull.Batch) > 0 {
			grow("batch", pull.Batch.ID())
		}
		for _, issue := range pull.Fixes {
			if issue.Repo == pull.Repo && !issue.MergeRequest {
				grow("issues", strconv.Itoa(issue.Number))
			}
		}
		for _, facet := range []string{"author", "sig"} {
			for _, name := range pull.values(facet) {
				grow(facet, name)
			}
		}
	}
	maps.DeleteFunc(sizes, func(_ string, paths map[string]int) bool { return len(paths) == 0 })
	return sizes
}

// countPageQueries restarts the server behind a counter, to see that a large page takes no more queries than others.
func (r *run) countPageQueries(ctx context.Context, databaseURL string) error {
	counter, err := startCounter(ctx, databaseURL)
	if err != nil {
		return err
	}
	defer counter.stop()
	r.server.stop()
	counted, err := r.product.serve(ctx, "--database-url", counter.url)
	if err != nil {
		return err
	}
	defer counted.stop()

	rows := [][]string{{"Page", "Most on any of those drawn at random", "Most on any of the largest"}}
	sizes, most, fixed := pageSizes(r.records), 0, true
	for _, kind := range slices.Sorted(maps.Keys(sizes)) {
		paths := slices.SortedFunc(
			maps.Keys(sizes[kind]),
			func(a, b string) int { return cmp.Or(sizes[kind][b]-sizes[kind][a], cmp.Compare(a, b)) },
		)
		ordinary, err := mostQueries(ctx, counted, counter, some(seeded(r.Seed), paths, ordinaryPages))
		if err != nil {
			return err
		}
		largest, err := mostQueries(ctx, counted, counter, paths[:min(len(paths), largestPages)])
		if err != nil {
			return err
		}
		rows = append(rows, []string{kind, strconv.Itoa(ordinary), strconv.Itoa(largest)})
		most, fixed = max(most, ordinary, largest), fixed && largest <= ordinary
	}
	r.report.add(
		"Postgres queries for a page", fmt.Sprintf("at most %d", most), "", "", "no more on the largest pages", fixed)
	r.report.detail("Postgres queries for a page", rows)

	counted.stop()
	r.server, err = r.product.serve(ctx)
	return err
}

// mostQueries takes the least of a few tries for each page, since the server also polls Postgres in the background.
func mostQueries(ctx context.Context, s *server, counter *queryCounter, paths []string) (int, error) {
	most := 0
	for _, path := range paths {
		least := math.MaxInt
		for range 4 {
			before := counter.queries.Load()
			if _, err := s.get(ctx, path); err != nil {
				return 0, err
			}
			least = min(least, int(counter.queries.Load()-before))
		}
		most = max(most, least)
	}
	return most, nil
}
