package main

import (
	"encoding/json"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mergedex/mergedex/internal/change"
)

func madeUpRecords() []record {
	words := strings.Fields("anchor barrel candle dinghy engine funnel galley harbor island jetty kernel lantern")
	random := seeded(7)
	records := make([]record, 200)
	for i := range records {
		records[i].Summary = change.Summary{
			Number: i + 1, Title: strings.Join(some(random, words, 3), " "), Branch: "master",
			Author:   some(random, []string{"ana", "bo", "cy"}, 1)[0],
			MergedAt: time.Date(2016+i%3, 1, 1+i, 0, 0, 0, 0, time.UTC),
			SIGs: some(
				random, []change.SIG{{Name: "node"}, {Name: "apps"}}, i%3,
			),
			Kinds: some(random, []string{"bug", "feature"}, i%2),
		}
	}
	records[0].Title += " zeppelin"
	return records
}

func TestQueriesDependOnlyOnTheSeed(t *testing.T) {
	t.Parallel()
	draw := func(seed uint64) []query {
		queries, err := drawQueries(madeUpRecords(), 40, seed)
		if err != nil {
			t.Fatal(err)
		}
		return queries
	}
	if !reflect.DeepEqual(draw(1), draw(1)) || reflect.DeepEqual(draw(1), draw(2)) {
		t.Error("one seed must give the same queries, and another seed others")
	}
	if first := draw(1)[0]; first.kind != "rare word" || first.text() != "zeppelin" {
		t.Errorf("the first query is %+v", first)
	}
	if _, err := drawQueries(madeUpRecords()[1:], 8, 1); err == nil || !strings.Contains(err.Error(), "rare word") {
		t.Errorf("with no rare word the error is %v", err)
	}
}

func (r *record) matches(q query) bool {
	lacks := func(word string) bool { return !strings.Contains(r.Title, word) }
	return !slices.ContainsFunc(q.words, lacks) && (!q.phrase || !lacks(strings.Join(q.words, " "))) &&
		!slices.ContainsFunc(q.filters, func(f filter) bool { return !slices.Contains(r.values(f.facet), f.value) })
}

// A peer that answered wrongly would make the comparison worthless.
func TestPostgresPeerAgreesWithAScan(t *testing.T) {
	t.Parallel()
	records := madeUpRecords()
	peer, err := startPostgres(t.Context(), filepath.Join(t.TempDir(), "postgres"), records)
	if err != nil {
		t.Fatal(err)
	}
	defer func() {
		if err := peer.stop(); err != nil {
			t.Error(err)
		}
	}()
	fullText, err := peer.engine(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	queries, err := drawQueries(records, 80, 1)
	if err != nil {
		t.Fatal(err)
	}
	for _, q := range queries {
		if q.kind == "typo" {
			continue // A stemmer forgives a few.
		}
		answer, err := fullText.ask(t.Context(), q)
		var got struct {
			Total  int
			Items  []struct{ Number int }
			Branch []struct{ Count int }
		}
		if err != nil || json.Unmarshal(answer, &got) != nil {
			t.Fatalf("%+v: %s, %v", q, answer, err)
		}
		want := len(slices.DeleteFunc(slices.Clone(records), func(r record) bool { return !r.matches(q) }))
		if want == 0 || got.Total != want || len(got.Items) != min(want, pageSize) || got.Branch[0].Count != want {
			t.Errorf("%+v has %d results, but got %s", q, want, answer)
		}
	}
}
