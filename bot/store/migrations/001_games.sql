-- Discord ids are text, because the console's servers, channels and players have names instead.

CREATE TABLE games (
    id         INTEGER PRIMARY KEY AUTOINCREMENT, -- never reused: old buttons carry it
    server     TEXT NOT NULL,
    channel    TEXT NOT NULL,                     -- the main channel
    public_key BLOB NOT NULL,
    hidden_key BLOB NOT NULL
);

-- The game that each channel plays now. A game with no channel is archived.
CREATE TABLE channels (
    id   TEXT PRIMARY KEY,
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE
) WITHOUT ROWID;

-- Outside the journal, so that a person can be forgotten without breaking the chain.
CREATE TABLE seats (
    game    INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number  INTEGER NOT NULL,
    user    TEXT NOT NULL,
    name    TEXT NOT NULL,
    role    TEXT NOT NULL,
    held    TEXT NOT NULL,
    keeps   TEXT NOT NULL,
    vacated INTEGER NOT NULL,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;

CREATE TABLE entries (
    game      INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number    INTEGER NOT NULL,
    hash      TEXT NOT NULL,
    undone_by INTEGER,
    footprint TEXT,          -- what it read and wrote; NULL if it cannot be undone
    public    TEXT NOT NULL, -- canonical JSON, exactly as hashed
    sealed    TEXT NOT NULL,
    UNIQUE (game, number)
);

CREATE TABLE records (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    id   TEXT NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (game, id)
) WITHOUT ROWID;

CREATE TABLE lookups (
    game   INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    key    TEXT NOT NULL,
    record TEXT NOT NULL,
    PRIMARY KEY (game, key, record)
) WITHOUT ROWID;

-- Discord may deliver an interaction twice.
CREATE TABLE interactions (id INTEGER PRIMARY KEY);

-- Entries whose replies are not known to have reached Discord.
CREATE TABLE outbox (
    game  INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    entry INTEGER NOT NULL,
    PRIMARY KEY (game, entry)
) WITHOUT ROWID;

-- A row here means that something was deleted, and the file has yet to be rewritten without it.
CREATE TABLE scrub_due (since TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP);

-- Commands that wait for a button to be pressed.
CREATE TABLE questions (
    id    INTEGER PRIMARY KEY AUTOINCREMENT,
    game  INTEGER REFERENCES games ON DELETE CASCADE,
    asked TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
    data  TEXT NOT NULL
);

CREATE TABLE house_charts (
    server TEXT NOT NULL,
    key    TEXT NOT NULL,
    name   TEXT NOT NULL,
    author TEXT NOT NULL,
    data   TEXT NOT NULL,
    PRIMARY KEY (server, key)
);

-- A console has no messages to keep its buttons on. An empty user is anyone.
CREATE TABLE console_buttons (
    channel   TEXT NOT NULL,
    label     TEXT NOT NULL,
    user      TEXT NOT NULL,
    custom_id TEXT NOT NULL,
    PRIMARY KEY (channel, label, user)
);
