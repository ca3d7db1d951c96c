-- Two counters, and the settings as one JSON object.
CREATE TABLE meta (key TEXT PRIMARY KEY, value) WITHOUT ROWID;
INSERT INTO meta VALUES ('generation', 0), ('revision', 0), ('settings', '{}');

-- Ids are never reused, so an id that names something deleted can never name something else.
CREATE TABLE chats (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uid TEXT NOT NULL UNIQUE,                    -- the id in exports: the source's own for an imported chat
    title TEXT NOT NULL DEFAULT '',
    titled_by TEXT NOT NULL DEFAULT 'opening',   -- opening, model, user or import
    mode TEXT NOT NULL DEFAULT 'saved',          -- temporary and unsaved chats exist only in memory
    started REAL NOT NULL,
    updated REAL NOT NULL,
    tip_id INTEGER,                              -- the last message of the current branch
    window_start_id INTEGER,                     -- the oldest message the model could read, once older ones have left
    archived INTEGER NOT NULL DEFAULT 0,
    pinned INTEGER NOT NULL DEFAULT 0,
    do_not_remember INTEGER NOT NULL DEFAULT 0,
    transcript_gone INTEGER NOT NULL DEFAULT 0,  -- expired: only its digest and facts are left
    deleted REAL,                                -- set while Undo is still offered
    import_id INTEGER
);
CREATE INDEX chats_by_time ON chats (updated);

-- A tree: edits and regenerated replies are siblings. `parent_id` has no foreign key because a cascade recurses,
-- and real branches are deeper than SQLite allows; messages only ever go a chat or a whole subtree at a time.
CREATE TABLE messages (
    id INTEGER PRIMARY KEY AUTOINCREMENT,        -- always greater than its parent's
    chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    parent_id INTEGER,
    uid TEXT NOT NULL,                           -- unique within its chat
    role TEXT NOT NULL,                          -- user or assistant
    created REAL NOT NULL,
    on_branch INTEGER NOT NULL DEFAULT 1,        -- lies between the root and the chat's tip
    withheld INTEGER NOT NULL DEFAULT 0,         -- holds something forgotten: enters no layer at all
    wiped INTEGER NOT NULL DEFAULT 0,            -- older than a memory wipe: enters its own chat's window only
    learned INTEGER NOT NULL DEFAULT 0,          -- has been read for facts
    status TEXT NOT NULL DEFAULT 'complete',     -- complete, length, stopped or interrupted
    stamp TEXT NOT NULL DEFAULT '',              -- the local time exactly as the model was shown it
    model TEXT NOT NULL DEFAULT '',
    tokens_per_second REAL NOT NULL DEFAULT 0,
    rating INTEGER NOT NULL DEFAULT 0,           -- 1, -1 or 0
    rating_note TEXT NOT NULL DEFAULT '',
    import_id INTEGER,
    reasoning TEXT NOT NULL DEFAULT '',
    text TEXT NOT NULL                           -- last, so that reading the flags never walks a long text's pages
);
CREATE INDEX messages_by_chat ON messages (chat_id);

-- The one definition of what may feed summaries, learning and recall.
CREATE VIEW memorable_messages AS
SELECT messages.* FROM messages JOIN chats ON chats.id = messages.chat_id
WHERE on_branch AND NOT withheld AND NOT wiped AND NOT do_not_remember AND deleted IS NULL;

-- Chat 0 is the chat that has not begun yet.
CREATE TABLE drafts (chat_id INTEGER PRIMARY KEY, text TEXT NOT NULL);
CREATE TRIGGER drafts_follow_chats AFTER DELETE ON chats BEGIN DELETE FROM drafts WHERE chat_id = old.id; END;

CREATE TABLE attachments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    message_id INTEGER REFERENCES messages ON DELETE CASCADE,  -- none for a canvas document
    uid TEXT NOT NULL,
    kind TEXT NOT NULL DEFAULT 'file',           -- file or canvas
    name TEXT NOT NULL,
    mime TEXT NOT NULL DEFAULT '',
    size INTEGER NOT NULL DEFAULT 0,             -- 0 when only the name is known
    whole INTEGER NOT NULL DEFAULT 0             -- its text rides with its message instead of being recalled
);
CREATE INDEX attachments_by_chat ON attachments (chat_id);
CREATE INDEX attachments_by_message ON attachments (message_id);

-- The bytes in pieces, so that a large file is never in memory at once.
CREATE TABLE attachment_chunks (
    attachment_id INTEGER NOT NULL REFERENCES attachments ON DELETE CASCADE,
    position INTEGER NOT NULL,
    data BLOB NOT NULL,
    PRIMARY KEY (attachment_id, position)
);

-- The text that was read from an attachment.
CREATE TABLE attachment_pages (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    attachment_id INTEGER NOT NULL REFERENCES attachments ON DELETE CASCADE,
    number INTEGER,
    text TEXT NOT NULL
);
CREATE INDEX pages_by_attachment ON attachment_pages (attachment_id);

-- What a reply was given, as ids and token counts and never as text.
CREATE TABLE prompts (message_id INTEGER PRIMARY KEY REFERENCES messages ON DELETE CASCADE, record TEXT NOT NULL);

-- What must not come back with an import: a deleted chat's uid, or the SHA-256 of a forgotten fact's folded text.
CREATE TABLE tombstones (kind TEXT NOT NULL, mark TEXT NOT NULL, PRIMARY KEY (kind, mark)) WITHOUT ROWID;
