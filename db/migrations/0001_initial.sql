-- Times are Unix seconds. Days are whole days since 1970, in UTC.

CREATE TABLE meta (
    key   TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;

CREATE TABLE guilds (
    guild_id INTEGER PRIMARY KEY,
    settings TEXT NOT NULL DEFAULT '{}',
    season   INTEGER NOT NULL DEFAULT 1 CHECK (season >= 1),
    left_at  REAL
) STRICT;

-- A member who comes back after deleting their data is off the boards until `benched_until`.
-- `erase_by` is set while a deletion waits for a hand to end.
CREATE TABLE accounts (
    guild_id       INTEGER NOT NULL,
    user_id        INTEGER NOT NULL,
    balance_cents  INTEGER NOT NULL CHECK (balance_cents BETWEEN 0 AND 100000000000000),
    name           TEXT NOT NULL DEFAULT '',
    opened_at      REAL NOT NULL DEFAULT 0,
    daily_day      INTEGER,
    topped_up_at   REAL,
    break_until    REAL,
    hidden         INTEGER NOT NULL DEFAULT 0 CHECK (hidden IN (0, 1)),
    benched_until  REAL,
    erase_by       REAL,
    transfer_day   INTEGER NOT NULL DEFAULT 0,
    sent_cents     INTEGER NOT NULL DEFAULT 0 CHECK (sent_cents >= 0),
    received_cents INTEGER NOT NULL DEFAULT 0 CHECK (received_cents >= 0),
    PRIMARY KEY (guild_id, user_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX accounts_by_balance ON accounts (guild_id, balance_cents);
CREATE INDEX accounts_unlisted ON accounts (guild_id) WHERE hidden OR benched_until IS NOT NULL;
CREATE INDEX accounts_to_erase ON accounts (erase_by) WHERE erase_by IS NOT NULL;

-- All that outlives a deleted account: keyed hashes of the member and of a limit that still binds them.
CREATE TABLE tombstones (
    guild_id   INTEGER NOT NULL,
    digest     BLOB NOT NULL,
    expires_at REAL NOT NULL,
    PRIMARY KEY (guild_id, digest)
) STRICT, WITHOUT ROWID;

-- Balances that a manager has uploaded and not yet confirmed.
CREATE TABLE import_previews (
    guild_id   INTEGER NOT NULL,
    user_id    INTEGER NOT NULL,
    preview_id INTEGER NOT NULL,
    expires_at REAL NOT NULL,
    balances   TEXT NOT NULL,
    PRIMARY KEY (guild_id, user_id)
) STRICT;

-- `cents` moves the bankroll and `held_cents` the money on the table; their sum is the net.
CREATE TABLE ledger (
    id             INTEGER PRIMARY KEY,
    guild_id       INTEGER NOT NULL,
    user_id        INTEGER NOT NULL,
    at             REAL NOT NULL,
    season         INTEGER NOT NULL,
    kind           TEXT NOT NULL,
    cents          INTEGER NOT NULL,
    held_cents     INTEGER NOT NULL DEFAULT 0,
    game           TEXT,
    table_id       INTEGER,
    stake_id       TEXT,
    bet            TEXT,
    wagered_cents  INTEGER NOT NULL DEFAULT 0 CHECK (wagered_cents >= 0),
    expected_cents REAL NOT NULL DEFAULT 0,
    ranked         INTEGER NOT NULL DEFAULT 0 CHECK (ranked IN (0, 1)),
    note           TEXT,
    CHECK (held_cents = 0 OR (table_id IS NOT NULL AND stake_id IS NOT NULL))
) STRICT;
CREATE INDEX ledger_by_member ON ledger (guild_id, user_id);
CREATE TRIGGER ledger_is_never_edited BEFORE UPDATE ON ledger
BEGIN
    SELECT raise(ABORT, 'ledger rows are never edited');
END;

-- The other member behind a gift or a manager's change. It is apart so that deleting them edits no ledger row.
CREATE TABLE counterparts (
    ledger_id INTEGER PRIMARY KEY REFERENCES ledger ON DELETE CASCADE,
    guild_id  INTEGER NOT NULL,
    user_id   INTEGER NOT NULL
) STRICT;
CREATE INDEX counterparts_by_member ON counterparts (guild_id, user_id);

CREATE TABLE seeds (
    id         INTEGER PRIMARY KEY,
    guild_id   INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    game       TEXT NOT NULL,
    commitment TEXT NOT NULL UNIQUE,
    secret     BLOB NOT NULL,
    status     TEXT NOT NULL CHECK (status IN ('next', 'live', 'revealed')),
    draws      INTEGER NOT NULL DEFAULT 0,
    created_at REAL NOT NULL,
    changed_at REAL NOT NULL
) STRICT;
CREATE UNIQUE INDEX seeds_next ON seeds (channel_id, game) WHERE status = 'next';
CREATE INDEX seeds_by_channel ON seeds (guild_id, channel_id);
CREATE INDEX seeds_revealed ON seeds (guild_id) WHERE status = 'revealed';

-- `input` is the cards before a shuffle; `result` is the dice, or the cards after it.
CREATE TABLE draws (
    seed_id        INTEGER NOT NULL REFERENCES seeds ON DELETE CASCADE,
    counter        INTEGER NOT NULL,
    guild_id       INTEGER NOT NULL,
    table_id       INTEGER NOT NULL,
    purpose        TEXT NOT NULL,
    interaction_id INTEGER NOT NULL,
    input          TEXT NOT NULL,
    result         TEXT NOT NULL,
    PRIMARY KEY (seed_id, counter)
) STRICT;

-- AUTOINCREMENT, because an old button must never find a newer table under its id.
CREATE TABLE game_tables (
    id             INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id       INTEGER NOT NULL,
    channel_id     INTEGER NOT NULL,
    game           TEXT NOT NULL,
    is_open        INTEGER NOT NULL DEFAULT 1 CHECK (is_open IN (0, 1)),
    is_exclusive   INTEGER NOT NULL CHECK (is_exclusive IN (0, 1)),
    revision       INTEGER NOT NULL DEFAULT 0,
    seats_taken    INTEGER NOT NULL DEFAULT 0,
    interaction_id INTEGER NOT NULL DEFAULT 0,
    seed_id        INTEGER REFERENCES seeds ON DELETE SET NULL,
    message_id     INTEGER,
    posted_at      REAL NOT NULL DEFAULT 0,
    opened_at      REAL NOT NULL,
    changed_at     REAL NOT NULL,
    due_at         REAL,
    deadlines      TEXT NOT NULL DEFAULT '{}',
    house          TEXT NOT NULL,
    state_version  INTEGER NOT NULL DEFAULT 0,
    state          TEXT NOT NULL DEFAULT ''
) STRICT;
CREATE UNIQUE INDEX tables_one_per_channel ON game_tables (channel_id, game) WHERE is_open AND is_exclusive;
CREATE INDEX tables_by_channel ON game_tables (guild_id, channel_id, game);
CREATE INDEX tables_due ON game_tables (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX tables_by_seed ON game_tables (seed_id) WHERE seed_id IS NOT NULL;

CREATE TABLE seats (
    table_id     INTEGER NOT NULL REFERENCES game_tables ON DELETE CASCADE,
    seat         INTEGER NOT NULL,
    guild_id     INTEGER NOT NULL,
    user_id      INTEGER NOT NULL,
    is_present   INTEGER NOT NULL DEFAULT 0 CHECK (is_present IN (0, 1)),
    staked_cents INTEGER NOT NULL DEFAULT 0 CHECK (staked_cents >= 0),
    claim        TEXT,
    PRIMARY KEY (table_id, seat),
    UNIQUE (guild_id, user_id, table_id)
) STRICT, WITHOUT ROWID;
CREATE UNIQUE INDEX seats_claimed ON seats (guild_id, user_id, claim) WHERE claim IS NOT NULL;
CREATE INDEX seats_staked ON seats (guild_id, user_id, staked_cents) WHERE staked_cents > 0;

CREATE TABLE events (
    id        INTEGER PRIMARY KEY,
    guild_id  INTEGER NOT NULL,
    table_id  INTEGER NOT NULL REFERENCES game_tables ON DELETE CASCADE,
    at        REAL NOT NULL,
    kind      TEXT NOT NULL,
    version   INTEGER NOT NULL,
    seat      INTEGER,
    hinted    INTEGER NOT NULL CHECK (hinted IN (0, 1)),
    timed_out INTEGER NOT NULL CHECK (timed_out IN (0, 1)),
    data      TEXT NOT NULL
) STRICT;
CREATE INDEX events_by_table ON events (table_id, kind);

CREATE TABLE jobs (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id  INTEGER NOT NULL,
    table_id  INTEGER NOT NULL REFERENCES game_tables ON DELETE CASCADE,
    game      TEXT NOT NULL,
    kind      TEXT NOT NULL,
    is_prompt INTEGER NOT NULL CHECK (is_prompt IN (0, 1)),
    at        REAL NOT NULL,
    season    INTEGER NOT NULL,
    data      TEXT NOT NULL
) STRICT;

-- Interactions and one-use buttons that have had their effect.
CREATE TABLE applied (
    key      TEXT PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    at       REAL NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX applied_by_time ON applied (at);

-- `total` is integer cents on the money boards. A higher `score` ranks higher; NULL does not rank yet.
CREATE TABLE totals (
    guild_id INTEGER NOT NULL,
    user_id  INTEGER NOT NULL,
    period   TEXT NOT NULL,
    game     TEXT NOT NULL,
    board    TEXT NOT NULL,
    total    ANY NOT NULL,
    samples  INTEGER NOT NULL CHECK (samples >= 0),
    score    REAL,
    PRIMARY KEY (guild_id, user_id, period, game, board)
) STRICT, WITHOUT ROWID;
CREATE INDEX totals_by_score ON totals (guild_id, period, game, board, score);

CREATE TABLE rated_games (
    guild_id  INTEGER NOT NULL,
    day       INTEGER NOT NULL,
    game      TEXT NOT NULL,
    low_user  INTEGER NOT NULL,
    high_user INTEGER NOT NULL,
    games     INTEGER NOT NULL CHECK (games > 0),
    PRIMARY KEY (guild_id, day, game, low_user, high_user)
) STRICT, WITHOUT ROWID;

-- A member's own documents, such as a game's settings or a trainer's progress.
CREATE TABLE profiles (
    guild_id INTEGER NOT NULL,
    user_id  INTEGER NOT NULL,
    key      TEXT NOT NULL,
    data     TEXT NOT NULL,
    PRIMARY KEY (guild_id, user_id, key)
) STRICT;
