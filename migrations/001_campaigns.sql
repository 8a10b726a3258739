-- +goose Up

-- A map is apart from its world so that a new one can be loaded in pieces and then swapped in at once.
CREATE TABLE map (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    made_at INTEGER NOT NULL DEFAULT (unixepoch())
) STRICT;

-- Route columns are sets of faces: bit 0 is the first face clockwise from north.
CREATE TABLE tile (
    map     INTEGER NOT NULL REFERENCES map ON DELETE CASCADE,
    col     INTEGER NOT NULL,
    row     INTEGER NOT NULL,
    terrain TEXT    NOT NULL, -- '' until the GM gives it
    wording TEXT    NOT NULL,
    road    INTEGER NOT NULL,
    track   INTEGER NOT NULL,
    trail   INTEGER NOT NULL,
    river   INTEGER NOT NULL,
    PRIMARY KEY (map, col, row)
) STRICT, WITHOUT ROWID;
CREATE INDEX tile_unknown ON tile (map, wording) WHERE terrain = '' AND wording <> '';

CREATE TABLE place (
    map         INTEGER NOT NULL REFERENCES map ON DELETE CASCADE,
    n           INTEGER NOT NULL,
    name        TEXT    NOT NULL,
    folded      TEXT    NOT NULL, -- the name without case, spacing or punctuation
    col         INTEGER NOT NULL,
    row         INTEGER NOT NULL,
    kind        TEXT    NOT NULL,
    visibility  TEXT    NOT NULL,
    range       INTEGER NOT NULL,
    description TEXT    NOT NULL,
    notes       TEXT    NOT NULL,
    PRIMARY KEY (map, n)
) STRICT;
CREATE INDEX place_by_hex ON place (map, col, row, n);
CREATE INDEX place_by_name ON place (map, folded, n);
CREATE INDEX landmark_by_hex ON place (map, col, row, n) WHERE visibility = 'landmark';

CREATE TABLE world (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    guild      TEXT    NOT NULL, -- '' while it is being imported
    map        INTEGER NOT NULL UNIQUE REFERENCES map,
    name       TEXT    NOT NULL,
    layout     TEXT    NOT NULL,
    beyond     TEXT    NOT NULL, -- what lies where there is no tile: edge, plains or paper
    start_col  INTEGER NOT NULL,
    start_row  INTEGER NOT NULL,
    rules      TEXT    NOT NULL, -- JSON
    hexes      INTEGER NOT NULL,
    places     INTEGER NOT NULL,
    last_place INTEGER NOT NULL,
    shared     INTEGER NOT NULL
) STRICT;
CREATE INDEX world_by_guild ON world (guild);

CREATE TABLE gm (
    world INTEGER NOT NULL REFERENCES world ON DELETE CASCADE,
    user  TEXT    NOT NULL,
    PRIMARY KEY (world, user)
) STRICT, WITHOUT ROWID;
CREATE INDEX gm_by_user ON gm (user);

CREATE TABLE encounter_table (
    world   INTEGER NOT NULL REFERENCES world ON DELETE CASCADE,
    folded  TEXT    NOT NULL,
    name    TEXT    NOT NULL,
    terrain TEXT    NOT NULL, -- '' for any
    time    TEXT    NOT NULL,
    dice    TEXT    NOT NULL,
    entries TEXT    NOT NULL, -- JSON
    PRIMARY KEY (world, folded)
) STRICT;

-- A map file that waits for its GM to confirm that it should replace the present map.
CREATE TABLE upload (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    world   INTEGER NOT NULL UNIQUE REFERENCES world ON DELETE CASCADE,
    made_at INTEGER NOT NULL DEFAULT (unixepoch()),
    content BLOB    NOT NULL
) STRICT;

CREATE TABLE party (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    world         INTEGER NOT NULL REFERENCES world ON DELETE CASCADE,
    guild         TEXT    NOT NULL DEFAULT '',
    channel       TEXT    NOT NULL DEFAULT '', -- '' for an imported party that has yet to be seated
    screen        TEXT    NOT NULL DEFAULT '', -- the channel that keeps the GM's reports
    actions       INTEGER NOT NULL DEFAULT 0,  -- the number of the latest action
    name          TEXT    NOT NULL,
    seed          TEXT    NOT NULL,

    watch         INTEGER NOT NULL,
    day           INTEGER NOT NULL,
    time          TEXT    NOT NULL,
    weather       TEXT    NOT NULL,
    marched       INTEGER NOT NULL, -- travel watches today
    this_watch    TEXT    NOT NULL, -- JSON: what has been tried

    lost          INTEGER NOT NULL,
    doubt         INTEGER NOT NULL,
    col           INTEGER NOT NULL,
    row           INTEGER NOT NULL,
    believed_col  INTEGER NOT NULL,
    believed_row  INTEGER NOT NULL,
    progress      INTEGER NOT NULL, -- feet past the centre; negative is before it
    veer          INTEGER NOT NULL, -- faces; negative is left
    drift         INTEGER NOT NULL,
    facing        INTEGER NOT NULL,
    behind        INTEGER NOT NULL,
    via           TEXT    NOT NULL,
    frame         TEXT    NOT NULL,
    rechecked     INTEGER NOT NULL,
    roadside      INTEGER NOT NULL,

    pace          TEXT    NOT NULL,
    course        TEXT    NOT NULL,
    heading       TEXT    NOT NULL,
    taken         INTEGER NOT NULL,
    aimed         INTEGER NOT NULL,
    goal_col      INTEGER NOT NULL,
    goal_row      INTEGER NOT NULL,
    goal_name     TEXT    NOT NULL,
    way           TEXT    NOT NULL,
    route         TEXT    NOT NULL,
    exit          INTEGER NOT NULL,
    backtracking  INTEGER NOT NULL,
    tracker       INTEGER NOT NULL,
    waived        INTEGER NOT NULL,

    map_quality   TEXT    NOT NULL,
    compass       INTEGER NOT NULL,
    boat          INTEGER NOT NULL,
    rations       INTEGER NOT NULL,
    counted       INTEGER NOT NULL,

    legs          INTEGER NOT NULL,
    spells        INTEGER NOT NULL,
    top           INTEGER NOT NULL  -- the leg that the party's tracks lead back to
) STRICT;
CREATE UNIQUE INDEX party_by_channel ON party (channel, guild) WHERE channel <> '';
CREATE INDEX party_by_world ON party (world);

CREATE TABLE member (
    party         INTEGER NOT NULL REFERENCES party ON DELETE CASCADE,
    n             INTEGER NOT NULL,
    name          TEXT    NOT NULL,
    player        TEXT    NOT NULL, -- '' for a hireling
    survival      INTEGER NOT NULL,
    nature        INTEGER NOT NULL,
    investigation INTEGER NOT NULL,
    perception    INTEGER NOT NULL,
    history       INTEGER NOT NULL,
    proficiency   INTEGER NOT NULL,
    training      TEXT    NOT NULL,
    favoured      TEXT    NOT NULL,
    reliable      TEXT    NOT NULL,
    roles         TEXT    NOT NULL,
    PRIMARY KEY (party, n)
) STRICT, WITHOUT ROWID;

CREATE TABLE chart (
    party      INTEGER NOT NULL REFERENCES party ON DELETE CASCADE,
    layer      TEXT    NOT NULL, -- sure, lost or covered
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
    PRIMARY KEY (party, layer, col, row)
) STRICT, WITHOUT ROWID;

CREATE TABLE known (
    party      INTEGER NOT NULL REFERENCES party ON DELETE CASCADE,
    n          INTEGER NOT NULL, -- the place
    name       TEXT    NOT NULL,
    folded     TEXT    NOT NULL,
    kind       TEXT    NOT NULL,
    description TEXT   NOT NULL,
    charted    INTEGER NOT NULL,
    col        INTEGER NOT NULL,
    row        INTEGER NOT NULL,
    astray     INTEGER NOT NULL,
    true_col   INTEGER NOT NULL,
    true_row   INTEGER NOT NULL,
    directions INTEGER NOT NULL,
    familiar   INTEGER NOT NULL,
    divined    INTEGER NOT NULL,
    found      INTEGER NOT NULL,
    PRIMARY KEY (party, n)
) STRICT, WITHOUT ROWID;
CREATE INDEX known_by_hex ON known (party, col, row);
CREATE INDEX known_by_name ON known (party, folded);
CREATE INDEX known_astray ON known (party) WHERE astray;

-- A leg of the trail: where it began, the hexes entered, and the rolls made while lost.
CREATE TABLE leg (
    party        INTEGER NOT NULL REFERENCES party ON DELETE CASCADE,
    n            INTEGER NOT NULL,
    day          INTEGER NOT NULL,
    time         TEXT    NOT NULL,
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
    frame        TEXT    NOT NULL,
    below        INTEGER NOT NULL,
    steps        TEXT    NOT NULL, -- JSON
    rolls        TEXT    NOT NULL, -- JSON
    PRIMARY KEY (party, n)
) STRICT;
CREATE INDEX leg_by_day ON leg (party, day);

-- A spell of being lost.
CREATE TABLE spell (
    party      INTEGER NOT NULL REFERENCES party ON DELETE CASCADE,
    n          INTEGER NOT NULL,
    first_leg  INTEGER NOT NULL,
    last_leg   INTEGER NOT NULL,
    began_day  INTEGER NOT NULL,
    began_time TEXT    NOT NULL,
    ended_day  INTEGER NOT NULL,
    ended_time TEXT    NOT NULL,
    watches    INTEGER NOT NULL,
    is_over    INTEGER NOT NULL,
    PRIMARY KEY (party, n)
) STRICT, WITHOUT ROWID;

CREATE TABLE journal (
    id     INTEGER PRIMARY KEY,
    party  INTEGER NOT NULL REFERENCES party ON DELETE CASCADE,
    day    INTEGER NOT NULL,
    time   TEXT    NOT NULL,
    public TEXT    NOT NULL, -- what the players read; '' for a secret action
    secret TEXT    NOT NULL, -- what the GM reads besides
    unread INTEGER NOT NULL  -- whether it has yet to lead a GM's report
) STRICT;
CREATE INDEX journal_by_party ON journal (party);
CREATE INDEX journal_unread ON journal (party) WHERE unread;

-- The latest actions, each with the before and after of every row that it changed.
CREATE TABLE action (
    party       INTEGER NOT NULL REFERENCES party ON DELETE CASCADE,
    slot        INTEGER NOT NULL, -- n modulo the number kept
    n           INTEGER NOT NULL,
    name        TEXT    NOT NULL,
    public      INTEGER NOT NULL,
    first_entry INTEGER NOT NULL,
    last_entry  INTEGER NOT NULL,
    changes     TEXT    NOT NULL, -- JSON
    PRIMARY KEY (party, slot)
) STRICT;

CREATE TABLE timer (
    party   INTEGER PRIMARY KEY REFERENCES party ON DELETE CASCADE,
    gm      TEXT    NOT NULL,
    hours   INTEGER NOT NULL,
    watches INTEGER NOT NULL,
    due     INTEGER NOT NULL -- Unix time; 0 while paused
) STRICT;
CREATE INDEX timer_by_due ON timer (due) WHERE due > 0;

-- Interactions already applied, so that a repeated event applies once.
CREATE TABLE interaction (
    id      INTEGER PRIMARY KEY,
    made_at INTEGER NOT NULL DEFAULT (unixepoch())
) STRICT;

-- Servers that have removed the bot.
CREATE TABLE departure (
    guild   TEXT PRIMARY KEY,
    made_at INTEGER NOT NULL DEFAULT (unixepoch())
) STRICT, WITHOUT ROWID;
