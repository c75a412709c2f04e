package store

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
	"golang.org/x/sync/errgroup"

	"github.com/mergedex/mergedex/internal/change"
)

type fingerprint [sha256.Size]byte

// encodedRecord is a record as its row holds it.
type encodedRecord struct {
	*change.Record
	id               change.ID
	summary, commits []byte
	fingerprint      fingerprint
}

type recordChanges struct {
	written  []*encodedRecord
	replaced []change.ID
	removed  []change.ID
	tally    Tally
}

func (l *Lease) fingerprints(ctx context.Context) (map[change.ID]fingerprint, error) {
	rows, err := l.conn.Query(ctx, `SELECT id, fingerprint FROM changes WHERE repo_id = $1`, l.Repo.ID)
	if err != nil {
		return nil, explain(err)
	}
	stored := map[change.ID]fingerprint{}
	var id string
	var sum []byte
	_, err = pgx.ForEachRow(rows, []any{&id, &sum}, func() error {
		stored[change.ID(id)] = fingerprint(sum)
		return nil
	})
	return stored, explain(err)
}

// diffRecords empties stored as it goes.
func diffRecords(stored map[change.ID]fingerprint, records []*change.Record) (*recordChanges, error) {
	encoded := make([]encodedRecord, len(records))
	var group errgroup.Group
	workers := runtime.GOMAXPROCS(0)
	for worker := range workers {
		group.Go(func() error {
			var scratch []byte
			for i := worker; i < len(records); i += workers {
				if err := encoded[i].encode(records[i], &scratch); err != nil {
					return fmt.Errorf("encode %s: %w", records[i].ID(), err)
				}
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}

	changes := &recordChanges{}
	for i := range encoded {
		record := &encoded[i]
		old, exists := stored[record.id]
		delete(stored, record.id)
		switch {
		case !exists:
			changes.tally.Added++
		case old != record.fingerprint:
			changes.tally.Updated++
			changes.replaced = append(changes.replaced, record.id)
		default:
			changes.tally.Unchanged++
			continue
		}
		changes.written = append(changes.written, record)
	}
	for id := range stored {
		changes.removed = append(changes.removed, id)
	}
	changes.tally.Removed = len(changes.removed)
	return changes, nil
}

func (e *encodedRecord) encode(record *change.Record, scratch *[]byte) (err error) {
	e.Record, e.id = record, record.ID()
	if e.summary, err = json.Marshal(&record.Summary); err != nil {
		return err
	}
	if e.commits, err = json.Marshal(record.Commits); err != nil {
		return err
	}
	content := append(append((*scratch)[:0], e.summary...), e.commits...)
	for _, texts := range [][]string{{record.Body, record.Message}, record.Paths, record.Entries} {
		content = strconv.AppendInt(content, int64(len(texts)), 10)
		for _, text := range texts {
			content = append(append(append(content, 0), text...), 0)
		}
	}
	e.fingerprint, *scratch = sha256.Sum256(content), content
	return nil
}

func (c *recordChanges) save(ctx context.Context, tx pgx.Tx, repoID, revision int64) error {
	var batch pgx.Batch
	if stale := idTexts(slices.Concat(c.replaced, c.removed)); len(stale) > 0 {
		batch.Queue(`DELETE FROM changes WHERE id = ANY($1)`, stale)
		batch.Queue(`DELETE FROM change_commits WHERE repo_id = $1 AND change_id = ANY($2)`, repoID, stale)
		batch.Queue(`INSERT INTO tombstones SELECT unnest($1::text[]), $2`, idTexts(c.removed), revision)
	}
	if err := tx.SendBatch(ctx, &batch).Close(); err != nil {
		return err
	}
	err := copyRows(ctx, tx, "changes", []string{
		"id", "repo_id", "number", "merged_at", "revision", "fingerprint", "fixes", "mentions", "entries",
		"summary", "body", "commits", "message", "paths",
	}, c.written, func(_ int, r *encodedRecord) []any {
		return []any{
			string(r.id), repoID, pgtype.Int8{Int64: int64(r.Number), Valid: r.Number != 0}, nullTime(r.MergedAt), revision, r.fingerprint[:],
			refKeys(r.Fixes), refKeys(r.Mentions), r.Entries, r.summary, r.Body, r.commits, r.Message, r.Paths,
		}
	})
	if err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, `DELETE FROM tombstones WHERE EXISTS (SELECT FROM changes WHERE changes.id = tombstones.id)`); err != nil {
		return err
	}
	return copyRows(ctx, tx, "change_commits", []string{"repo_id", "change_id", "sha", "landing", "cherry_pick_of"}, commitRows(c.written),
		func(_ int, row commitRow) []any {
			var picks []int
			if row.landing {
				picks = row.record.CherryPickOf
			}
			return []any{repoID, string(row.record.id), row.sha, row.landing, picks}
		})
}

// commitRow is a row of change_commits.
type commitRow struct {
	sha     string
	record  *encodedRecord
	landing bool
}

// commitRows is in the order of the table's index, which takes keys quickest so.
func commitRows(records []*encodedRecord) []commitRow {
	var rows []commitRow
	for _, record := range records {
		if record.Commit != "" {
			rows = append(rows, commitRow{record.Commit, record, true})
		}
		for _, copied := range record.Copies {
			rows = append(rows, commitRow{copied.SHA, record, true})
		}
		for _, commit := range record.Commits {
			if commit.SHA != record.Commit {
				rows = append(rows, commitRow{commit.SHA, record, false})
			}
		}
	}
	slices.SortFunc(rows, func(a, b commitRow) int { return strings.Compare(a.sha, b.sha) })
	return rows
}

func refKeys(refs []change.Ref) []string {
	var keys []string
	for _, ref := range refs {
		keys = append(keys, ref.Key())
	}
	return keys
}
