package store

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/mergedex/mergedex/internal/change"
)

// Reader answers pages and the API. It never writes.
type Reader struct{ pool *pgxpool.Pool }

const (
	selectRepos = `SELECT id, name, forge, web_url, settings, counts, traits, revision,
		coalesce((SELECT token FROM revisions WHERE number = revision), ''), synced_at, last_error FROM repos `
	repoNamed = `lower(name COLLATE "C") = lower($1 COLLATE "C")`
)

func scanRepo(row pgx.CollectableRow) (change.Repo, error) {
	var repo change.Repo
	var settings change.Settings
	err := row.Scan(&repo.ID, &repo.Name, &repo.Forge, &repo.WebURL, &settings, &repo.Counts, &repo.Traits,
		&repo.Position.Revision, &repo.Position.Token, &repo.SyncedAt, &repo.LastError)
	repo.Source, repo.DefaultBranch, repo.Sample = settings.Source, settings.DefaultBranch, settings.Sample
	repo.Revision = repo.Position.Revision
	repo.SyncedAt = repo.SyncedAt.UTC()
	return repo, err
}

// Repos lists the repositories by name.
func (r *Reader) Repos(ctx context.Context) ([]change.Repo, error) {
	return queryAll(ctx, r.pool, scanRepo, selectRepos+`ORDER BY lower(name COLLATE "C")`)
}

// Repo finds a repository by its name in any letter case.
func (r *Reader) Repo(ctx context.Context, name string) (change.Repo, error) {
	name = change.CleanText(name)
	return queryOne(ctx, r.pool, scanRepo, fmt.Sprintf("the repository %s has not been ingested", name), selectRepos+`WHERE `+repoNamed, name)
}

// Releases lists a repository's versions, highest first.
func (r *Reader) Releases(ctx context.Context, repo change.Repo) ([]change.Release, error) {
	return queryAll(ctx, r.pool, pgx.RowTo[change.Release], `SELECT release FROM releases WHERE repo_id = $1 ORDER BY position`, repo.ID)
}

// Ancestry is the commit graph of a repository, with the commits that merged its pull requests.
type Ancestry struct {
	Tips     []change.Tip
	Commits  []*change.Commit // Hashes and parents only.
	Landings []change.Landing
	Reverts  []Revert
}

// Revert is a pull request with those that it undoes.
type Revert struct {
	Number  int
	Targets []int
}

// Ancestry reads the graph in one snapshot.
func (r *Reader) Ancestry(ctx context.Context, repo change.Repo) (Ancestry, error) {
	var ancestry Ancestry
	err := pgx.BeginTxFunc(ctx, r.pool, snapshot(), func(tx pgx.Tx) (err error) {
		if ancestry.Tips, err = readTips(ctx, tx, repo.ID); err != nil {
			return err
		}
		ancestry.Commits, err = queryAll(ctx, tx, func(row pgx.CollectableRow) (*change.Commit, error) {
			var commit change.Commit
			return &commit, row.Scan(&commit.SHA, &commit.Parents)
		}, `SELECT sha, parents FROM commits WHERE repo_id = $1`, repo.ID)
		if err != nil {
			return err
		}
		ancestry.Landings, err = queryAll(ctx, tx, scanLanding,
			`SELECT sha, change_id, cherry_pick_of FROM change_commits WHERE repo_id = $1 AND landing`, repo.ID)
		if err != nil {
			return err
		}
		// Matching the text spares parsing the JSON of every record.
		ancestry.Reverts, err = queryAll(ctx, tx, pgx.RowToStructByPos[Revert],
			`SELECT number, summary->'reverts' FROM changes WHERE repo_id = $1 AND number IS NOT NULL AND summary::text LIKE '%"reverts":[%'`, repo.ID)
		return err
	})
	return ancestry, explain(err)
}

func scanLanding(row pgx.CollectableRow) (change.Landing, error) {
	var landing change.Landing
	err := row.Scan(&landing.SHA, &landing.Pull, &landing.CherryPickOf)
	ref, _ := change.ParseRef(string(landing.Pull))
	landing.Number = ref.Number
	return landing, err
}

func snapshot() pgx.TxOptions {
	return pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}
}
