package store

import (
	"cmp"
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/errgroup"

	"github.com/mergedex/mergedex/internal/change"
)

// analyzeAfter is how many written records make the planner's statistics worth refreshing at once.
const analyzeAfter = 1000

// Update is a repository's new state, with what tells it from the stored one.
type Update struct {
	Facts  *change.Facts
	Derive func() *change.Derived // Runs beside the writing of the facts, so it must not change them.

	Afresh       bool             // Forget the stored facts.
	DumpsChanged bool             // Facts.Dumps differs from what is stored.
	StaleCommits []string         // Stored commits to delete.
	NewCommits   []*change.Commit // Commits to write after that.
}

// Tally counts what a Save did to the records.
type Tally struct{ Added, Updated, Unchanged, Removed int }

// Save writes an update in one transaction, so that readers see all of it or none. Only records that differ are stamped.
func (l *Lease) Save(ctx context.Context, update *Update) (Tally, error) {
	stored, err := l.fingerprints(ctx)
	if err != nil {
		return Tally{}, err
	}
	// The records are made on one core while Postgres takes the facts on another.
	var derived *change.Derived
	var changes *recordChanges
	var deriving errgroup.Group
	deriving.Go(func() (err error) {
		derived = update.Derive()
		changes, err = diffRecords(stored, derived.Records)
		return err
	})
	err = pgx.BeginFunc(ctx, l.conn, func(tx pgx.Tx) error {
		id, err := l.ensureRepo(ctx, tx)
		if err == nil {
			err = saveFacts(ctx, tx, id, update)
		}
		if err := errors.Join(err, deriving.Wait()); err != nil {
			return err
		}
		return saveDerived(ctx, tx, id, update.Facts.Settings, derived, changes)
	})
	if err := cmp.Or(err, deriving.Wait()); err != nil {
		return Tally{}, explain(err)
	}
	return changes.tally, explain(l.readRepo(ctx))
}

func (l *Lease) ensureRepo(ctx context.Context, tx pgx.Tx) (id int64, err error) {
	if l.Exists() {
		return l.Repo.ID, nil
	}
	skipLogOfFirstLoad(ctx, tx)
	err = tx.QueryRow(ctx, `INSERT INTO repos (name, settings, forge, web_url, counts, revision) VALUES ($1, '{}', '', '', '{}', 0) RETURNING id`,
		l.Repo.Name).Scan(&id)
	return id, err
}

// skipLogOfFirstLoad halves what the first ingest writes to disk. With wal_level=minimal, as in the private cluster,
// Postgres syncs a table that its transaction truncated instead of logging each row. If anything is in the way, rows are logged.
func skipLogOfFirstLoad(ctx context.Context, tx pgx.Tx) {
	_ = pgx.BeginFunc(ctx, tx, func(tx pgx.Tx) error {
		_, err := tx.Exec(ctx, `DO $$ BEGIN
			IF current_setting('wal_level') = 'minimal' AND NOT EXISTS (SELECT FROM repos) THEN
				LOCK TABLE revisions IN EXCLUSIVE MODE NOWAIT;
				LOCK TABLE commits, changes, change_commits NOWAIT;
				-- Asked again, now that no other writer can be at work.
				IF NOT EXISTS (SELECT FROM repos) THEN TRUNCATE commits, changes, change_commits; END IF;
			END IF;
		END $$`)
		return err
	})
}

func saveDerived(ctx context.Context, tx pgx.Tx, id int64, settings change.Settings, derived *change.Derived, changes *recordChanges) error {
	revision, err := takeRevision(ctx, tx)
	if err != nil {
		return err
	}
	_, err = tx.Exec(ctx, `UPDATE repos SET settings = $2, forge = $3, web_url = $4, counts = $5, revision = $6 WHERE id = $1`,
		id, settings, string(derived.Upstream.Forge), derived.Upstream.WebURL, derived.Counts, revision)
	if err != nil {
		return err
	}
	if err := changes.save(ctx, tx, id, revision); err != nil {
		return err
	}
	if err := saveLists(ctx, tx, id, derived); err != nil {
		return err
	}
	if len(changes.written) > analyzeAfter {
		_, err = tx.Exec(ctx, `SET LOCAL default_statistics_target = 10; ANALYZE changes (id, repo_id, revision), change_commits (repo_id, landing)`)
	}
	return err
}

func saveLists(ctx context.Context, tx pgx.Tx, id int64, derived *change.Derived) error {
	err := replaceRows(ctx, tx, id, "batches", []string{"repo_id", "position", "members", "merged_at"}, derived.Batches,
		func(i int, batch change.MergedBatch) []any {
			return []any{id, i, []int(batch.Members), nullTime(batch.MergedAt)}
		})
	if err != nil {
		return err
	}
	return replaceRows(ctx, tx, id, "releases", []string{"repo_id", "position", "release"}, derived.Releases,
		func(i int, release change.Release) []any { return []any{id, i, release} })
}
