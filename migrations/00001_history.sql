-- +goose Up

-- One row for each writing transaction. Writers lock the table, so revisions commit in order.
CREATE TABLE revisions (
    number bigint PRIMARY KEY,
    token  text NOT NULL
);

CREATE TABLE repos (
    id           bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name         text NOT NULL,
    settings     jsonb NOT NULL,
    forge        text NOT NULL,
    web_url      text NOT NULL,
    counts       jsonb NOT NULL,
    revision     bigint NOT NULL,
    synced_at    timestamptz NOT NULL DEFAULT now(),
    attempted_at timestamptz NOT NULL DEFAULT now(),
    failures     integer NOT NULL DEFAULT 0,
    last_error   text NOT NULL DEFAULT ''
);
CREATE UNIQUE INDEX repos_name ON repos (lower(name COLLATE "C"));

-- The tables below have no foreign key to repos: checking one for each row would slow COPY severalfold.

-- Facts, as read from git, dumps and GitHub.

CREATE TABLE tips (
    repo_id bigint NOT NULL,
    tag     boolean NOT NULL,
    name    text COLLATE "C" NOT NULL,
    sha     text NOT NULL,
    PRIMARY KEY (repo_id, tag, name)
);

CREATE TABLE commits (
    repo_id      bigint NOT NULL,
    sha          text COLLATE "C" NOT NULL,
    parents      text[],
    author_name  text NOT NULL,
    authored_at  bigint NOT NULL, -- Unix seconds.
    committed_at timestamptz NOT NULL,
    message      text NOT NULL,
    paths        text[], -- Null until read.
    PRIMARY KEY (repo_id, sha)
);

CREATE TABLE owners_files (
    repo_id bigint NOT NULL,
    path    text NOT NULL,
    blob    text NOT NULL,
    content text NOT NULL,
    gone    boolean NOT NULL
);
CREATE INDEX owners_files_repo ON owners_files (repo_id);

CREATE TABLE dump_messages (
    repo_id      bigint NOT NULL,
    sha          text NOT NULL,
    author_name  text NOT NULL,
    committed_at timestamptz,
    message      text NOT NULL,
    body_only    boolean NOT NULL,
    number       integer NOT NULL -- Zero unless a batch position gives it.
);
CREATE INDEX dump_messages_repo ON dump_messages (repo_id);

CREATE TABLE github_pulls (
    repo_id bigint NOT NULL,
    number  integer NOT NULL,
    pull    json NOT NULL,
    PRIMARY KEY (repo_id, number)
);

-- Derived from the facts.

CREATE TABLE pulls (
    id          text COLLATE "C" PRIMARY KEY, -- owner/name#number, or owner/name@entry
    repo_id     bigint NOT NULL,
    number      integer,
    merged_at   timestamptz,
    revision    bigint NOT NULL,
    fingerprint bytea NOT NULL,
    fixes       text[], -- Unresolved references, in lower case.
    mentions    text[],
    entries     text[],
    summary     json NOT NULL,
    body        text NOT NULL,
    commits     json NOT NULL,
    message     text NOT NULL,
    paths       text[]
);
CREATE UNIQUE INDEX pulls_number ON pulls (repo_id, number);
CREATE INDEX pulls_revision ON pulls (revision);
CREATE INDEX pulls_fixes ON pulls USING gin (fixes) WITH (fastupdate = off) WHERE fixes IS NOT NULL;
CREATE INDEX pulls_mentions ON pulls USING gin (mentions) WITH (fastupdate = off) WHERE mentions IS NOT NULL;
CREATE INDEX pulls_entries ON pulls USING gin (entries) WITH (fastupdate = off) WHERE entries IS NOT NULL;

CREATE TABLE pull_commits (
    repo_id        bigint NOT NULL,
    pull_id        text COLLATE "C" NOT NULL,
    sha            text COLLATE "C" NOT NULL,
    landing        boolean NOT NULL, -- The merge or a copy of it, not a commit that it brought.
    cherry_pick_of integer[]         -- On landings, so that comparing needs no records.
);
CREATE INDEX pull_commits_sha ON pull_commits (sha);

CREATE TABLE tombstones (
    id       text COLLATE "C" PRIMARY KEY,
    revision bigint NOT NULL
);
CREATE INDEX tombstones_revision ON tombstones (revision);

CREATE TABLE batches (
    repo_id   bigint NOT NULL,
    position  integer NOT NULL, -- Oldest first, so that new batches leave a cursor valid.
    members   integer[] NOT NULL,
    merged_at timestamptz,
    PRIMARY KEY (repo_id, position)
);

CREATE TABLE releases (
    repo_id  bigint NOT NULL,
    position integer NOT NULL, -- Highest version first.
    release  json NOT NULL,
    PRIMARY KEY (repo_id, position)
);
