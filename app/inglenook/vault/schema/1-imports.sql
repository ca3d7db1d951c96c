-- Chats, messages and facts name their import in `import_id`. A chat that was continued here outlives its import.
CREATE TABLE imports (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    started REAL NOT NULL,
    finished INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX chats_by_import ON chats (import_id);

-- Each chat as its export last had it, which tells the user's changes from the export's.
CREATE TABLE imported_chats (
    chat_id INTEGER PRIMARY KEY REFERENCES chats ON DELETE CASCADE,
    updated REAL NOT NULL,
    archived INTEGER NOT NULL,
    tip_id INTEGER,
    awaits_memory INTEGER NOT NULL DEFAULT 0     -- its digest and threads have yet to be read from memory.json
);

-- What an import changed in a chat that was already here, as JSON, for Undo.
CREATE TABLE import_updates (
    import_id INTEGER NOT NULL REFERENCES imports ON DELETE CASCADE,
    chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    before TEXT NOT NULL,
    PRIMARY KEY (chat_id, import_id)
);

-- Never text. `offered` and `setting` are hashes of what was brought once, and so is not brought again;
-- `chat` and `fact` are tombstones that the import added, and `revived` is a chat's tombstone that it removed.
CREATE TABLE import_marks (
    import_id INTEGER NOT NULL REFERENCES imports ON DELETE CASCADE,
    kind TEXT NOT NULL,
    mark TEXT NOT NULL,
    PRIMARY KEY (kind, mark)
) WITHOUT ROWID;
