-- +goose Up

-- A fact: what a commit changed since its first parent.
CREATE TABLE diffs (
    repo_id bigint NOT NULL,
    sha     text COLLATE "C" NOT NULL,
    diff    bytea NOT NULL,
    PRIMARY KEY (repo_id, sha)
);
-- It comes compressed, so Postgres need not try.
ALTER TABLE diffs ALTER COLUMN diff SET STORAGE EXTERNAL;

-- The commits whose diffs make up the change's, oldest first.
ALTER TABLE changes ADD COLUMN diff_commits text[];
