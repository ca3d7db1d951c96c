CREATE TABLE facts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    text TEXT NOT NULL,
    status TEXT NOT NULL,                        -- active, proposed or superseded
    origin TEXT NOT NULL,                        -- hand, asked, learned or imported
    key TEXT NOT NULL DEFAULT '',                -- what it is about: a newer fact with its key may replace it
    category TEXT NOT NULL DEFAULT 'other',
    weight REAL NOT NULL DEFAULT 1,
    pinned INTEGER NOT NULL DEFAULT 0,
    sensitive INTEGER NOT NULL DEFAULT 0,
    created REAL NOT NULL,
    as_of REAL NOT NULL,                         -- when the user last said it
    due REAL,                                    -- a plan reads as past after this
    superseded_by INTEGER REFERENCES facts ON DELETE SET NULL,
    import_id INTEGER
);
CREATE INDEX facts_by_successor ON facts (superseded_by);

-- `message_id` is null once the transcript has expired, and `chat_id` too for a fact that the user typed in by hand.
CREATE TABLE fact_sources (
    fact_id INTEGER NOT NULL REFERENCES facts ON DELETE CASCADE,
    chat_id INTEGER REFERENCES chats ON DELETE CASCADE,
    message_id INTEGER REFERENCES messages ON DELETE SET NULL,
    quote TEXT NOT NULL DEFAULT ''
);
CREATE INDEX fact_sources_by_fact ON fact_sources (fact_id);
CREATE INDEX fact_sources_by_chat ON fact_sources (chat_id);
CREATE INDEX fact_sources_by_message ON fact_sources (message_id);

-- A chat with no row here is summarised by its opening words. An empty summary is one that the user deleted.
CREATE TABLE digests (
    chat_id INTEGER PRIMARY KEY REFERENCES chats ON DELETE CASCADE,
    title TEXT NOT NULL DEFAULT '',
    summary TEXT NOT NULL,
    written_by TEXT NOT NULL,                    -- opening (short enough to be its own summary), model or user
    pinned INTEGER NOT NULL DEFAULT 0,
    updated REAL NOT NULL
);

-- A title that the model wrote has its digest's sources.
CREATE TABLE digest_sources (
    chat_id INTEGER NOT NULL REFERENCES digests ON DELETE CASCADE,
    message_id INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE,
    PRIMARY KEY (chat_id, message_id)
) WITHOUT ROWID;
CREATE INDEX digest_sources_by_message ON digest_sources (message_id);

CREATE TABLE threads (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    message_id INTEGER REFERENCES messages ON DELETE SET NULL,
    text TEXT NOT NULL,
    opened REAL NOT NULL,
    closed REAL
);
CREATE INDEX threads_by_chat ON threads (chat_id);
CREATE INDEX threads_by_message ON threads (message_id);

-- Inferred, and so kept apart from facts. They have their digest's sources, and go with it.
CREATE TABLE traits (
    chat_id INTEGER NOT NULL REFERENCES digests ON DELETE CASCADE,
    kind TEXT NOT NULL,                          -- topic, skill or style
    value TEXT NOT NULL,
    weight REAL NOT NULL DEFAULT 1,
    PRIMARY KEY (chat_id, kind, value)
) WITHOUT ROWID;

-- Its sources are `through_id` and that message's ancestors.
CREATE TABLE recaps (
    chat_id INTEGER PRIMARY KEY REFERENCES chats ON DELETE CASCADE,
    through_id INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE,
    text TEXT NOT NULL
);
CREATE INDEX recaps_by_message ON recaps (through_id);
