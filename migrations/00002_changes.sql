-- +goose Up

-- A record is now any change that landed, with or without a number.

ALTER TABLE pulls RENAME TO changes;
ALTER TABLE changes ADD COLUMN renames json, ADD COLUMN former_number integer;
CREATE INDEX changes_former_number ON changes (repo_id, former_number) WHERE former_number IS NOT NULL;

ALTER TABLE pull_commits RENAME TO change_commits;
ALTER TABLE change_commits RENAME COLUMN pull_id TO change_id;
ALTER TABLE change_commits DROP COLUMN cherry_pick_of, ADD COLUMN number integer; -- On landings, so that comparing needs no records.

-- One row for each backport or revert, from its own side. A record's summary repeats them, with those that lead to it.
CREATE TABLE links (
    repo_id      bigint NOT NULL,
    change_id    text COLLATE "C" NOT NULL,
    type         text NOT NULL, -- backport-of or reverts
    other_id     text COLLATE "C" NOT NULL, -- A number that was only stated has no record.
    other_number integer,
    evidence     text NOT NULL,
    partial      boolean NOT NULL
);
CREATE INDEX links_change ON links (change_id);

ALTER TABLE owners_files RENAME TO files;
ALTER TABLE files ADD COLUMN branch text NOT NULL DEFAULT '';
ALTER TABLE commits ADD COLUMN author_email text NOT NULL DEFAULT '', ADD COLUMN code json;

CREATE TABLE pull_heads (
    repo_id     bigint NOT NULL,
    number      integer NOT NULL,
    sha         text NOT NULL,
    time        bigint NOT NULL,
    base        text NOT NULL,
    authorships bigint[],
    PRIMARY KEY (repo_id, number)
);

ALTER TABLE repos
    ADD COLUMN traits jsonb NOT NULL DEFAULT '{}',
    ADD COLUMN rebuilt bigint NOT NULL DEFAULT 0; -- The last revision that did more than add to the history.

-- What one derivation leaves for the next. Any repository's rows may be deleted.
CREATE TABLE memos (
    repo_id  bigint NOT NULL,
    kind     text NOT NULL,
    position bigint GENERATED ALWAYS AS IDENTITY,
    content  bytea NOT NULL
);
CREATE INDEX memos_repo ON memos (repo_id);
ALTER TABLE memos ALTER COLUMN content SET STORAGE EXTERNAL; -- Hashes do not compress.

-- The rest brings the stored records to the new form.

CREATE TEMPORARY TABLE named ON COMMIT DROP AS
SELECT id AS old_id, repo_id, number, summary, text, summary ->> 'branch' AS branch, shared,
       CASE WHEN commit IS NULL THEN id
            ELSE lower(summary ->> 'repo') || '@' || commit || CASE WHEN shared THEN '#' || number ELSE '' END END AS id,
       jsonb_strip_nulls(jsonb_build_object('number', number, 'commit', commit, 'entry', summary -> 'entry',
                                            'shares_commit', nullif(shared, false))) AS name
FROM (SELECT *, commit IS NOT NULL AND count(*) OVER (PARTITION BY repo_id, commit) > 1 AS shared
      FROM (SELECT id, repo_id, number, summary::jsonb, summary ->> 'commit' AS commit,
                   CASE WHEN summary::text ~ '"(cherry_pick_of|reverts)":' THEN message || body || commits::text END AS text
            FROM changes) AS parsed) AS counted;
CREATE INDEX ON named (repo_id, number);
CREATE INDEX ON named (old_id);
ANALYZE named;

-- Evidence was not kept, so it is told from the text.
INSERT INTO links
SELECT own.repo_id, own.id, kind.type, coalesce(other.id, lower(own.summary ->> 'repo') || '#' || listed.number), listed.number::integer,
       CASE WHEN own.text ~ ('\m' || listed.number || '\M') THEN 'stated'
            WHEN own.text ~ 'picked from commit|This reverts ' THEN 'trailer'
            ELSE kind.last_resort END,
       false
FROM named AS own
CROSS JOIN (VALUES ('backport-of', 'cherry_pick_of', 'authorship'), ('reverts', 'reverts', 'title')) AS kind (type, field, last_resort)
CROSS JOIN LATERAL jsonb_array_elements_text(own.summary -> kind.field) AS listed (number)
LEFT JOIN named AS other ON other.repo_id = own.repo_id AND other.number = listed.number::integer;
ANALYZE links;

CREATE TEMPORARY TABLE listed_links ON COMMIT DROP AS
SELECT own.old_id, jsonb_agg(coalesce(other.name, jsonb_build_object('number', listed.number)) || jsonb_strip_nulls(jsonb_build_object(
           'type', kind.type, 'branch', other.branch, 'evidence', coalesce(link.evidence, 'stated'),
           'indirect', nullif(kind.passive AND link.other_id IS DISTINCT FROM own.id, false))) ORDER BY kind.position, item.position) AS links
FROM named AS own
CROSS JOIN (VALUES (1, 'backport-of', 'cherry_pick_of', 'backport-of', false), (2, 'reverts', 'reverts', 'reverts', false),
                   (3, 'backported-by', 'backports', 'backport-of', true), (4, 'reverted-by', 'reverted_by', 'reverts', true))
    AS kind (position, type, field, stored_as, passive)
CROSS JOIN LATERAL jsonb_array_elements(own.summary -> kind.field) WITH ORDINALITY AS item (value, position)
CROSS JOIN LATERAL (SELECT coalesce(item.value -> 'number', item.value)::integer AS number) AS listed
LEFT JOIN named AS other ON other.repo_id = own.repo_id AND other.number = listed.number
LEFT JOIN LATERAL (
    SELECT evidence, other_id FROM links
    WHERE type = kind.stored_as AND change_id = CASE WHEN kind.passive THEN other.id ELSE own.id END
    ORDER BY other_number = CASE WHEN kind.passive THEN own.number ELSE listed.number END DESC LIMIT 1
) AS link ON true
GROUP BY own.old_id;

UPDATE changes SET id = own.id, summary = (
    own.summary - '{cherry_pick_of,backports,reverts,reverted_by,restored_by}'::text[] || jsonb_strip_nulls(jsonb_build_object(
        'shares_commit', nullif(own.shared, false),
        'links', listed_links.links,
        'restorers', (SELECT jsonb_agg(other.name ORDER BY listed.position)
                      FROM jsonb_array_elements_text(own.summary -> 'restored_by') WITH ORDINALITY AS listed (number, position)
                      JOIN named AS other ON other.repo_id = own.repo_id AND other.number = listed.number::integer),
        'shipped_in', (SELECT jsonb_agg(listed.shipment - 'via' || jsonb_build_object('carrier', other.name) ORDER BY listed.position)
                       FROM jsonb_array_elements(own.summary -> 'shipped_in') WITH ORDINALITY AS listed (shipment, position)
                       LEFT JOIN named AS other ON other.repo_id = own.repo_id AND other.number = (listed.shipment ->> 'via')::integer),
        'body_source', CASE WHEN changes.body = '' THEN NULL WHEN fetched.pull ->> 'body' IS NOT NULL THEN 'github' ELSE 'message' END,
        'kind_source', CASE WHEN NOT own.summary ? 'kinds' THEN NULL
                            WHEN changes.body ~* '/kind ' OR fetched.pull IS NULL THEN 'declared' ELSE 'label' END,
        'note', (own.summary -> 'note') || jsonb_build_object(
            'source', CASE WHEN fetched.pull ->> 'body' ~* 'release.note' THEN 'github' ELSE 'message' END,
            'inherited', nullif(own.summary -> 'note' ? 'inherited_from', false)))))::json
FROM named AS own
LEFT JOIN listed_links USING (old_id)
LEFT JOIN github_pulls AS fetched ON fetched.repo_id = own.repo_id AND fetched.number = own.number
WHERE changes.id = own.old_id;

UPDATE change_commits SET change_id = named.id, number = CASE WHEN landing THEN named.number END
FROM named WHERE change_id = named.old_id;

UPDATE releases SET release = (release::jsonb || jsonb_build_object(
    'changes', release -> 'pulls', 'series', CASE WHEN release ->> 'tag' LIKE 'v%' THEN 'v' ELSE '' END))::json;

UPDATE repos SET counts = counts || jsonb_build_object('changes', counts -> 'pulls'), rebuilt = revision;

-- IDs have changed, so every index must start again, as it does when it finds another token.
UPDATE revisions SET token = md5(random()::text);
