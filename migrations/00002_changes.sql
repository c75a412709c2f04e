-- +goose Up

-- A record is now any change that landed, with or without a number.

ALTER TABLE pulls RENAME TO changes;
ALTER TABLE changes ADD COLUMN renames json;
ALTER TABLE pull_commits RENAME TO change_commits;
ALTER TABLE change_commits RENAME COLUMN pull_id TO change_id;
ALTER TABLE owners_files RENAME TO files;
ALTER TABLE files ADD COLUMN branch text NOT NULL DEFAULT '';
ALTER TABLE commits ADD COLUMN author_email text NOT NULL DEFAULT '', ADD COLUMN code json;
ALTER TABLE repos ADD COLUMN traits jsonb NOT NULL DEFAULT '{}';
