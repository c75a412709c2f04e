package store

import (
	"context"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/mergedex/mergedex/internal/change"
)

// Facts reads all that is stored about the repository's sources.
func (l *Lease) Facts(ctx context.Context) (facts *change.Facts, err error) {
	facts, id := &change.Facts{Settings: l.Settings}, l.Repo.ID
	if facts.Tips, err = readTips(ctx, l.conn, id); err != nil {
		return nil, err
	}
	facts.Commits, err = queryAll(ctx, l.conn, scanCommit,
		`SELECT sha, parents, author_name, authored_at, committed_at, message, paths FROM commits WHERE repo_id = $1`, id)
	if err != nil {
		return nil, err
	}
	facts.Files, err = queryAll(ctx, l.conn, pgx.RowToStructByPos[change.File],
		`SELECT path, blob, content, gone, '' FROM files WHERE repo_id = $1 ORDER BY path COLLATE "C"`, id)
	if err != nil {
		return nil, err
	}
	facts.Dumps, err = queryAll(ctx, l.conn, scanDumpMessage,
		`SELECT sha, author_name, committed_at, message, body_only, number FROM dump_messages WHERE repo_id = $1`, id)
	if err != nil {
		return nil, err
	}
	facts.GitHub, err = queryAll(ctx, l.conn, pgx.RowTo[change.GitHubPull], `SELECT pull FROM github_pulls WHERE repo_id = $1`, id)
	return facts, err
}

func readTips(ctx context.Context, db querier, repoID int64) ([]change.Tip, error) {
	return queryAll(ctx, db, pgx.RowToStructByPos[change.Tip], `SELECT name, tag, sha FROM tips WHERE repo_id = $1 ORDER BY tag, name`, repoID)
}

func scanCommit(row pgx.CollectableRow) (*change.Commit, error) {
	var commit change.Commit
	err := row.Scan(&commit.SHA, &commit.Parents, &commit.AuthorName, &commit.AuthoredAt, &commit.Time, &commit.Message, &commit.Paths)
	commit.Time = commit.Time.UTC()
	return &commit, err
}

func scanDumpMessage(row pgx.CollectableRow) (change.DumpMessage, error) {
	var message change.DumpMessage
	var committed pgtype.Timestamptz
	err := row.Scan(&message.SHA, &message.AuthorName, &committed, &message.Message, &message.BodyOnly, &message.Number)
	message.Time = committed.Time.UTC()
	return message, err
}

// SaveGitHub keeps one page from GitHub with the checkpoint after it, so that an interrupted run resumes.
// Records show it after the next Save.
func (l *Lease) SaveGitHub(ctx context.Context, pulls []change.GitHubPull, checkpoint string) error {
	l.Settings.GitHubCheckpoint = checkpoint
	l.Settings.Underived = l.Settings.Underived || len(pulls) > 0
	var batch pgx.Batch
	for _, pull := range pulls {
		batch.Queue(`INSERT INTO github_pulls VALUES ($1, $2, $3) ON CONFLICT (repo_id, number) DO UPDATE SET pull = excluded.pull`,
			l.Repo.ID, pull.Number, pull)
	}
	batch.Queue(`UPDATE repos SET settings = $2 WHERE id = $1`, l.Repo.ID, l.Settings)
	return explain(l.conn.SendBatch(ctx, &batch).Close())
}

func saveFacts(ctx context.Context, tx pgx.Tx, id int64, update *Update) error {
	facts := update.Facts
	if update.Afresh {
		if err := deleteRows(ctx, tx, id, "commits", "dump_messages", "github_pulls"); err != nil {
			return err
		}
	}
	err := replaceRows(ctx, tx, id, "tips", []string{"repo_id", "name", "tag", "sha"}, facts.Tips,
		func(_ int, tip change.Tip) []any { return []any{id, tip.Name, tip.Tag, tip.SHA} })
	if err != nil {
		return err
	}
	err = replaceRows(ctx, tx, id, "files", []string{"repo_id", "path", "blob", "content", "gone"}, facts.Files,
		func(_ int, file change.File) []any {
			return []any{id, file.Path, file.Blob, file.Content, file.Gone}
		})
	if err != nil {
		return err
	}
	if update.DumpsChanged {
		err = replaceRows(ctx, tx, id, "dump_messages",
			[]string{"repo_id", "sha", "author_name", "committed_at", "message", "body_only", "number"}, facts.Dumps,
			func(_ int, m change.DumpMessage) []any {
				return []any{id, m.SHA, m.AuthorName, nullTime(m.Time), m.Message, m.BodyOnly, m.Number}
			})
		if err != nil {
			return err
		}
	}
	if len(update.StaleCommits) > 0 {
		if _, err := tx.Exec(ctx, `DELETE FROM commits WHERE repo_id = $1 AND sha = ANY($2)`, id, update.StaleCommits); err != nil {
			return err
		}
	}
	// An index takes keys quickest in order.
	slices.SortFunc(update.NewCommits, func(a, b *change.Commit) int { return strings.Compare(a.SHA, b.SHA) })
	return copyRows(ctx, tx, "commits",
		[]string{"repo_id", "sha", "parents", "author_name", "authored_at", "committed_at", "message", "paths"}, update.NewCommits,
		func(_ int, c *change.Commit) []any {
			return []any{id, c.SHA, c.Parents, c.AuthorName, c.AuthoredAt, c.Time, c.Message, c.Paths}
		})
}
