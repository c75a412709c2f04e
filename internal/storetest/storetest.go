// Package storetest gives tests a real, empty database.
package storetest

import (
	"testing"

	"github.com/mergedex/mergedex/internal/history"
	"github.com/mergedex/mergedex/internal/pgtest"
	"github.com/mergedex/mergedex/internal/store"
)

// Open makes a database that is dropped with the test.
func Open(t testing.TB) *store.DB {
	t.Helper()
	db, err := store.Open(t.Context(), pgtest.URL(t))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(db.Close)
	return db
}

// Save makes these the repository's only records, with no git history behind them.
func Save(t testing.TB, db *store.DB, repo string, pulls ...history.Pull) store.Tally {
	t.Helper()
	lease, err := db.Writer.Lock(t.Context(), repo)
	if err != nil {
		t.Fatal(err)
	}
	defer lease.Release(t.Context())
	derived := &history.Derived{Upstream: history.Upstream{Forge: history.GitHub}, Counts: history.Counts{Pulls: len(pulls)}}
	for _, pull := range pulls {
		pull.Repo = repo
		record := &history.Record{Pull: pull}
		if pull.Entry != "" {
			record.Entries = []string{pull.Entry}
		}
		derived.Records = append(derived.Records, record)
	}
	tally, err := lease.Save(t.Context(), &store.Update{Facts: &history.Facts{}, Derive: func() *history.Derived { return derived }})
	if err != nil {
		t.Fatal(err)
	}
	return tally
}
