-- +goose Up

-- A change set that is too large for one transaction is stored here in chunks, committed by a row in
-- committed_change_set, and then applied a chunk at a time. Start-up finishes the committed ones and drops the rest.
CREATE TABLE staged_chunk (
    id         INTEGER PRIMARY KEY,
    change_set INTEGER NOT NULL,
    statements BLOB    NOT NULL -- gob
) STRICT;
CREATE INDEX staged_chunk_by_change_set ON staged_chunk (change_set);

CREATE TABLE committed_change_set (id INTEGER PRIMARY KEY) STRICT;

-- The rest of a file in upload, which is too large to write in one transaction.
CREATE TABLE upload_part (
    id      INTEGER PRIMARY KEY,
    upload  INTEGER NOT NULL REFERENCES upload ON DELETE CASCADE,
    content BLOB    NOT NULL
) STRICT;

-- Messages that were committed with their action and have not been delivered.
CREATE TABLE outbox (
    id         INTEGER PRIMARY KEY,
    guild      TEXT    NOT NULL,
    created_at INTEGER NOT NULL, -- Unix time
    token      TEXT    NOT NULL, -- the interaction's token until it expires, or ''
    entry      TEXT    NOT NULL  -- JSON
) STRICT;
