package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/mergedex/mergedex/internal/history"
)

// analyzeAfter is how many written records make the planner's statistics worth refreshing at once.
const analyzeAfter = 1000

// Update is a repository's new state, with what tells it from the stored one.
type Update struct {
	Facts   *history.Facts
	Derived *history.Derived

	Afresh       bool              // Forget the stored facts.
	DumpsChanged bool              // Facts.Dumps differs from what is stored.
	StaleCommits []string          // Stored commits to delete.
	NewCommits   []*history.Commit // Commits to write after that.
}

// Tally counts what a Save did to the records.
type Tally struct{ Added, Updated, Unchanged, Removed int }

// Save writes an update in one transaction, so that readers see all of it or none. Only records that differ are stamped.
func (l *Lease) Save(ctx context.Context, update *Update) (Tally, error) {
	stored, err := l.fingerprints(ctx)
	if err != nil {
		return Tally{}, err
	}
	changes, err := diffRecords(stored, update.Derived.Records)
	if err != nil {
		return Tally{}, err
	}
	err = pgx.BeginFunc(ctx, l.conn, func(tx pgx.Tx) error {
		revision, err := takeRevision(ctx, tx)
		if err != nil {
			return err
		}
		id, err := saveRepo(ctx, tx, l.Repo.Name, revision, update)
		if err != nil {
			return err
		}
		if err := saveFacts(ctx, tx, id, update); err != nil {
			return err
		}
		if err := changes.save(ctx, tx, id, revision); err != nil {
			return err
		}
		if err := saveLists(ctx, tx, id, update.Derived); err != nil {
			return err
		}
		if len(changes.written) > analyzeAfter {
			_, err = tx.Exec(ctx, `ANALYZE pulls (id, repo_id, revision, fixes, mentions, entries), pull_commits (repo_id, landing), commits (repo_id)`)
		}
		return err
	})
	if err != nil {
		return Tally{}, explain(err)
	}
	return changes.tally, explain(l.readRepo(ctx))
}

func saveRepo(ctx context.Context, tx pgx.Tx, name string, revision int64, update *Update) (id int64, err error) {
	upstream := update.Derived.Upstream
	err = tx.QueryRow(ctx, `
		INSERT INTO repos (name, settings, forge, web_url, counts, revision) VALUES ($1, $2, $3, $4, $5, $6)
		ON CONFLICT (lower(name COLLATE "C")) DO UPDATE SET settings = $2, forge = $3, web_url = $4, counts = $5, revision = $6
		RETURNING id`,
		name, update.Facts.Settings, string(upstream.Forge), upstream.WebURL, update.Derived.Counts, revision).Scan(&id)
	return id, err
}

func saveLists(ctx context.Context, tx pgx.Tx, id int64, derived *history.Derived) error {
	err := replaceRows(ctx, tx, id, "batches", []string{"repo_id", "position", "members", "merged_at"}, derived.Batches,
		func(i int, batch history.MergedBatch) []any {
			return []any{id, i, []int(batch.Members), nullTime(batch.MergedAt)}
		})
	if err != nil {
		return err
	}
	return replaceRows(ctx, tx, id, "releases", []string{"repo_id", "position", "release"}, derived.Releases,
		func(i int, release history.Release) []any { return []any{id, i, release} })
}
