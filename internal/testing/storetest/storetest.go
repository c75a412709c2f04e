// Package storetest gives tests a real, empty database.
package storetest

import (
	"context"
	"testing"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/store"
	"github.com/mergedex/mergedex/internal/testing/pgtest"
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
func Save(t testing.TB, db *store.DB, repo string, pulls ...change.Record) store.Tally {
	t.Helper()
	lease, err := db.Writer.Lock(t.Context(), repo)
	if err != nil {
		t.Fatal(err)
	}
	defer lease.Release(t.Context())
	derived := &change.Derived{
		Upstream: change.Upstream{Forge: change.GitHub}, Counts: change.Counts{Pulls: len(pulls), Changes: len(pulls)},
	}
	for _, pull := range pulls {
		pull.Repo = repo
		record := &pull
		if pull.Entry != "" {
			record.Entries = []string{pull.Entry}
		}
		derived.Records = append(derived.Records, record)
	}
	tally, err := Commit(t.Context(), lease, derived)
	if err != nil {
		t.Fatal(err)
	}
	return tally
}

// Commit stores what was derived, with no facts.
func Commit(ctx context.Context, lease *store.Lease, derived *change.Derived) (store.Tally, error) {
	saving, err := lease.Begin(ctx)
	if err != nil {
		return store.Tally{}, err
	}
	defer saving.Close(ctx)
	if err := saving.SaveFacts(ctx, &store.Update{Facts: &change.Facts{}}); err != nil {
		return store.Tally{}, err
	}
	return saving.Commit(ctx, derived)
}
