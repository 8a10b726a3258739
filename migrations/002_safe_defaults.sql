-- +goose Up

-- Whether /map reveal supplied the hex. Only the sure layer uses it.
ALTER TABLE chart ADD COLUMN revealed INTEGER NOT NULL DEFAULT 0;

-- A landmark's range in hexes as the party knows it; 0 for other locations.
ALTER TABLE known ADD COLUMN sight_range INTEGER NOT NULL DEFAULT 0;

-- The state of each day when the party's clock left it, which is restored if the clock returns to that day.
CREATE TABLE day_record (
    party        INTEGER NOT NULL REFERENCES party ON DELETE CASCADE,
    n            INTEGER NOT NULL, -- the day
    weather      TEXT    NOT NULL,
    marched      INTEGER NOT NULL, -- travel watches
    dawn_skipped INTEGER NOT NULL, -- whether /gm clock entered the day and its dawn has never been played
    PRIMARY KEY (party, n)
) STRICT, WITHOUT ROWID;

-- The last party number used in each channel, its threads included. It outlives the parties, so no number repeats.
CREATE TABLE party_sequence (
    guild   TEXT    NOT NULL,
    channel TEXT    NOT NULL,
    number  INTEGER NOT NULL,
    PRIMARY KEY (guild, channel)
) STRICT, WITHOUT ROWID;

-- The counters that buttons are bound to. Undo never reverts them.
CREATE TABLE party_version (
    party      INTEGER PRIMARY KEY REFERENCES party ON DELETE CASCADE,
    number     INTEGER NOT NULL, -- from party_sequence
    epoch      INTEGER NOT NULL, -- counts public undos, moves and map replacements
    undo_count INTEGER NOT NULL  -- counts all undos
) STRICT;

-- Schema 1 does not say which channel a thread is in, so its parties get negative numbers, which no sequence gives.
INSERT INTO party_version SELECT id, -row_number() OVER (PARTITION BY guild ORDER BY id), 0, 0 FROM party;

-- Everyone who has used a command in a world, played in it or run it. Screens are checked against them.
CREATE TABLE world_user (
    world          INTEGER NOT NULL REFERENCES world ON DELETE CASCADE,
    user           TEXT    NOT NULL,
    admin_reported INTEGER NOT NULL DEFAULT 0, -- whether the GM has been told that this user is an administrator
    PRIMARY KEY (world, user)
) STRICT, WITHOUT ROWID;

INSERT INTO world_user (world, user)
SELECT world, user FROM gm
UNION SELECT world, player FROM member JOIN party ON id = member.party WHERE player <> ''
-- Undo records are the only trace of former GMs and players.
UNION SELECT world, change.value ->> '$.at[1]'
    FROM action JOIN party ON party.id = action.party, json_each(changes) AS change
    WHERE change.value ->> 'in' = 'gm'
UNION SELECT world, change.value -> 'was' ->> name.key
    FROM action JOIN party ON party.id = action.party, json_each(changes) AS change,
        json_each(change.value, '$.of') AS name
    WHERE change.value ->> 'in' = 'member' AND name.value = 'player' AND change.value -> 'was' ->> name.key <> '';

-- +goose StatementBegin
CREATE TRIGGER gm_is_user AFTER INSERT ON gm BEGIN
    INSERT INTO world_user (world, user) VALUES (new.world, new.user) ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER new_player_is_user AFTER INSERT ON member WHEN new.player <> '' BEGIN
    INSERT INTO world_user (world, user) SELECT world, new.player FROM party WHERE id = new.party ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER changed_player_is_user AFTER UPDATE OF player ON member WHEN new.player <> '' BEGIN
    INSERT INTO world_user (world, user) SELECT world, new.player FROM party WHERE id = new.party ON CONFLICT DO NOTHING;
END;
-- +goose StatementEnd

-- The readers of a screen that its GM has accepted. A screen with no row here gets no posts.
CREATE TABLE screen_approval (
    party           INTEGER NOT NULL REFERENCES party ON DELETE CASCADE,
    channel         TEXT    NOT NULL,
    roles           TEXT    NOT NULL, -- role ids, separated by spaces
    unknown_members INTEGER NOT NULL, -- members of a private thread whom the bot cannot identify
    any_admin_role  INTEGER NOT NULL, -- set where schema 1 named the administrator roles and did not store them
    PRIMARY KEY (party, channel)
) STRICT, WITHOUT ROWID;

INSERT INTO screen_approval SELECT id, screen, '', 0, 1 FROM party WHERE screen <> '';

-- What a GM has asked to tell a lost party once its position is fixed.
CREATE TABLE held_disclosure (
    party    INTEGER NOT NULL REFERENCES party ON DELETE CASCADE,
    n        INTEGER NOT NULL,
    location INTEGER NOT NULL, -- place.n, or 0 to reveal a region
    lore     TEXT    NOT NULL,
    col      INTEGER NOT NULL,
    row      INTEGER NOT NULL,
    radius   INTEGER NOT NULL,
    PRIMARY KEY (party, n)
) STRICT, WITHOUT ROWID;

-- The map that a world had before its latest replacement, which /map restore brings back.
CREATE TABLE previous_map (
    world      INTEGER PRIMARY KEY REFERENCES world ON DELETE CASCADE,
    map        INTEGER NOT NULL UNIQUE REFERENCES map,
    layout     TEXT    NOT NULL,
    beyond     TEXT    NOT NULL,
    start_col  INTEGER NOT NULL,
    start_row  INTEGER NOT NULL,
    hex_miles  INTEGER NOT NULL,
    hexes      INTEGER NOT NULL,
    places     INTEGER NOT NULL,
    last_place INTEGER NOT NULL
) STRICT;

-- Each party's position, chart and known locations on that map. The columns are those of party, chart and known.
CREATE TABLE previous_party (
    party        INTEGER PRIMARY KEY REFERENCES party ON DELETE CASCADE,
    watch        INTEGER NOT NULL,
    lost         INTEGER NOT NULL,
    doubt        INTEGER NOT NULL,
    spells       INTEGER NOT NULL,
    col          INTEGER NOT NULL,
    row          INTEGER NOT NULL,
    believed_col INTEGER NOT NULL,
    believed_row INTEGER NOT NULL,
    progress     INTEGER NOT NULL,
    veer         INTEGER NOT NULL,
    drift        INTEGER NOT NULL,
    facing       INTEGER NOT NULL,
    behind       INTEGER NOT NULL,
    via          TEXT    NOT NULL,
    frame        TEXT    NOT NULL
) STRICT;

CREATE TABLE previous_chart (
    party      INTEGER NOT NULL REFERENCES party ON DELETE CASCADE,
    layer      TEXT    NOT NULL,
    col        INTEGER NOT NULL,
    row        INTEGER NOT NULL,
    terrain    TEXT    NOT NULL,
    wording    TEXT    NOT NULL,
    road       INTEGER NOT NULL,
    track      INTEGER NOT NULL,
    trail      INTEGER NOT NULL,
    river      INTEGER NOT NULL,
    true_col   INTEGER NOT NULL,
    true_row   INTEGER NOT NULL,
    true_road  INTEGER NOT NULL,
    true_track INTEGER NOT NULL,
    true_trail INTEGER NOT NULL,
    true_river INTEGER NOT NULL,
    revealed   INTEGER NOT NULL,
    PRIMARY KEY (party, layer, col, row)
) STRICT, WITHOUT ROWID;

CREATE TABLE previous_known (
    party       INTEGER NOT NULL REFERENCES party ON DELETE CASCADE,
    n           INTEGER NOT NULL,
    name        TEXT    NOT NULL,
    folded      TEXT    NOT NULL,
    kind        TEXT    NOT NULL,
    description TEXT    NOT NULL,
    charted     INTEGER NOT NULL,
    col         INTEGER NOT NULL,
    row         INTEGER NOT NULL,
    astray      INTEGER NOT NULL,
    true_col    INTEGER NOT NULL,
    true_row    INTEGER NOT NULL,
    directions  INTEGER NOT NULL,
    familiar    INTEGER NOT NULL,
    divined     INTEGER NOT NULL,
    found       INTEGER NOT NULL,
    sight_range INTEGER NOT NULL,
    PRIMARY KEY (party, n)
) STRICT, WITHOUT ROWID;
