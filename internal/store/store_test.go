package store_test

import (
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/store"
	"github.com/mergedex/mergedex/internal/testing/pgtest"
	"github.com/mergedex/mergedex/internal/testing/storetest"
)

const rocket = "acme/rocket"

func pull(number int, title string) change.Record {
	return change.Record{
		Summary: change.Summary{Number: number, Title: title, MergedAt: time.Unix(int64(number), 0).UTC()},
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// follower applies the feed to a map of titles, as an index would.
type follower struct {
	titles   map[change.ID]string
	position change.Position
}

func (f *follower) catchUp(t *testing.T, db *store.DB) (changes int) {
	t.Helper()
	var err error
	f.position, err = db.Feed.Changes(t.Context(), f.position, func(event change.Event, _ int) error {
		changes++
		if event.Record == nil {
			delete(f.titles, event.ID)
		} else {
			f.titles[event.ID] = event.Record.Title
		}
		return nil
	})
	check(t, err)
	return changes
}

func TestFeedCarriesOnlyWhatChanged(t *testing.T) {
	db, f := storetest.Open(t), &follower{titles: map[change.ID]string{}}
	storetest.Save(t, db, rocket, pull(1, "One"), pull(2, "Two"), pull(3, "Three"))
	same(t, "first changes", f.catchUp(t, db), 3)
	tally := storetest.Save(t, db, rocket, pull(1, "One"), pull(2, "Two, retitled"), pull(4, "Four"))
	same(t, "tally", tally, store.Tally{Added: 1, Updated: 1, Unchanged: 1, Removed: 1})
	same(t, "later changes", f.catchUp(t, db), 3)
	same(t, "titles", f.titles, map[change.ID]string{
		"acme/rocket#1": "One", "acme/rocket#2": "Two, retitled", "acme/rocket#4": "Four",
	})

	storetest.Save(t, db, rocket, pull(3, "Three is back"))
	storetest.Save(t, db, rocket, pull(1, "One is back"))
	f.catchUp(t, db)
	same(t, "after deleting and adding again", f.titles, map[change.ID]string{"acme/rocket#1": "One is back"})
}

func TestFollowerMissesNothingOfConcurrentWriters(t *testing.T) {
	db, f := storetest.Open(t), &follower{titles: map[change.ID]string{}}
	var writers sync.WaitGroup
	for _, repo := range []string{"acme/a", "acme/b", "acme/c"} {
		writers.Go(func() {
			var pulls []change.Record
			for number := 1; number <= 8; number++ {
				pulls = append(pulls, pull(number, "Title"))
				storetest.Save(t, db, repo, pulls...)
			}
		})
	}
	for f.position.Revision < 24 && !t.Failed() {
		f.catchUp(t, db)
	}
	writers.Wait()
	same(t, "records followed", len(f.titles), 24)
}

func TestPositionOfAnotherDatabaseIsUnknown(t *testing.T) {
	ours, theirs := storetest.Open(t), storetest.Open(t)
	storetest.Save(t, ours, rocket, pull(1, "One"))
	storetest.Save(t, theirs, rocket, pull(1, "One"))
	head, err := ours.Feed.Head(t.Context())
	check(t, err)
	for db, want := range map[*store.DB]bool{ours: true, theirs: false} {
		known, err := db.Feed.Knows(t.Context(), head)
		check(t, err)
		same(t, "known", known, want)
	}
}

func TestFailedSaveLeavesNothing(t *testing.T) {
	db := storetest.Open(t)
	storetest.Save(t, db, rocket, pull(1, "One"))
	lease, err := db.Writer.Lock(t.Context(), rocket)
	check(t, err)
	defer lease.Release(t.Context())
	bad := pull(2, "Two")
	bad.Repo, bad.Body = rocket, "\x00"
	if _, err := storetest.Commit(t.Context(), lease, &change.Derived{Records: []*change.Record{&bad}}); err == nil {
		t.Fatal("a NUL was stored")
	}
	_, err = db.Reader.ByNumber(t.Context(), lease.Repo, 1)
	check(t, err)
}

func TestLeaseExcludesInAnyLetterCase(t *testing.T) {
	db := storetest.Open(t)
	lease, err := db.Writer.Lock(t.Context(), rocket)
	check(t, err)
	if _, err := db.Writer.TryLock(t.Context(), "ACME/rocket"); !errors.Is(err, store.ErrBusy) {
		t.Fatalf("while held: %v", err)
	}
	lease.Release(t.Context())
	lease, err = db.Writer.TryLock(t.Context(), rocket)
	check(t, err)
	lease.Release(t.Context())
}

func TestReferrersComeFromEveryRepository(t *testing.T) {
	db, issue := storetest.Open(t), change.Ref{Repo: "Acme/Lib", Number: 44}
	fix, mention, own := pull(1, "Fix"), pull(2, "Mention"), pull(3, "Its own 44")
	fix.Fixes, mention.Mentions, own.Fixes = []change.Ref{issue}, []change.Ref{issue},
		[]change.Ref{{Repo: rocket, Number: 44}}
	storetest.Save(t, db, rocket, fix, mention, own)
	fix.MergedAt = fix.MergedAt.Add(time.Hour)
	storetest.Save(t, db, "acme/lib", fix)
	referrers, err := db.Reader.Referrers(t.Context(), change.Ref{Repo: "acme/lib", Number: 44})
	check(t, err)
	var got []change.ID
	for _, summary := range slices.Concat(referrers.FixedBy, referrers.MentionedBy) {
		got = append(got, summary.ID())
	}
	same(t, "referrers", got, []change.ID{"acme/lib#1", "acme/rocket#1", "acme/rocket#2"})
	same(t, "fixes", len(referrers.FixedBy), 2)
}

func TestCommitPrefixMustBeLongAndUnique(t *testing.T) {
	db, one, two := storetest.Open(t), pull(1, "One"), pull(2, "Two")
	one.Commit = "abcdef01" + strings.Repeat("0", 32)
	two.Commits = []change.OwnCommit{{SHA: "abcdef02" + strings.Repeat("0", 32)}}
	storetest.Save(t, db, rocket, one, two)
	repo, err := db.Reader.Repo(t.Context(), rocket)
	check(t, err)
	found, err := db.Reader.ByCommit(t.Context(), repo, "ABCDEF02")
	check(t, err)
	same(t, "number", found.Number, 2)
	for prefix, want := range map[string]change.ProblemKind{"abcdef0": change.Invalid, "abc": change.Invalid,
		"1234567": change.NotFound} {
		if _, err := db.Reader.ByCommit(t.Context(), repo, prefix); !change.IsProblem(err, want) {
			t.Errorf("%s: %v", prefix, err)
		}
	}
}

func TestManyMayOpenAnEmptyDatabaseAtOnce(t *testing.T) {
	url := pgtest.URL(t)
	var openers sync.WaitGroup
	for range 4 {
		openers.Go(func() {
			db, err := store.Open(t.Context(), url)
			if err != nil {
				t.Error(err)
				return
			}
			db.Close()
		})
	}
	openers.Wait()
}

func TestOpenExplainsWithoutThePassword(t *testing.T) {
	for url, want := range map[string]string{
		"postgres://ana:s3cret@/db?host=" + t.TempDir(): "check that Postgres is running",
		"postgres://ana:s3cret@bad:port/db":             "not valid",
	} {
		if _, err := store.Open(t.Context(), url); err == nil || !strings.Contains(err.Error(), want) ||
			strings.Contains(err.Error(), "s3cret") {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
