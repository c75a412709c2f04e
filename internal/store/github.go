package store

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/mergedex/mergedex/internal/change"
)

// upsertPull leaves alone a row that differs only in its time, which every comment on the pull request moves.
const upsertPull = `INSERT INTO github_pulls VALUES ($1, $2, $3)
	ON CONFLICT (repo_id, number) DO UPDATE SET pull = excluded.pull
	WHERE github_pulls.pull::jsonb - 'updated_at' <> excluded.pull::jsonb - 'updated_at'`

// SaveGitHub keeps one page from GitHub with the checkpoint after it, so that an interrupted run resumes.
// If the page holds anything new, the records are Underived until they are next saved.
func (l *Lease) SaveGitHub(ctx context.Context, pulls []change.GitHubPull, checkpoint string) error {
	settings := l.Settings
	settings.GitHubCheckpoint = checkpoint
	var batch pgx.Batch
	for _, pull := range pulls {
		batch.Queue(upsertPull, l.Repo.ID, pull.Number, pull).Exec(func(tag pgconn.CommandTag) error {
			if tag.RowsAffected() > 0 {
				noteNews(&settings, pull.Number)
			}
			return nil
		})
	}
	err := pgx.BeginFunc(ctx, l.conn, func(tx pgx.Tx) error {
		if err := tx.SendBatch(ctx, &batch).Close(); err != nil {
			return err
		}
		_, err := tx.Exec(ctx, `UPDATE repos SET settings = $2 WHERE id = $1`, l.Repo.ID, settings)
		return err
	})
	if err == nil {
		l.Settings = settings
	}
	return explain(err)
}

func noteNews(settings *change.Settings, number int) {
	const mostNews = 200
	if unlisted := settings.Underived && settings.News == nil; unlisted || len(settings.News) == mostNews {
		settings.News = nil
	} else {
		settings.News = append(settings.News, number)
	}
	settings.Underived = true
}
