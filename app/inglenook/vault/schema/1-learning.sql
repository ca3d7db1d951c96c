-- The queue is these two indexes: the user's own unread messages, and imported ones.
CREATE INDEX own_to_learn ON messages (chat_id)
WHERE role = 'user' AND NOT learned AND on_branch AND NOT withheld AND NOT wiped AND import_id IS NULL;
CREATE INDEX imported_to_learn ON messages (chat_id)
WHERE role = 'user' AND NOT learned AND on_branch AND NOT withheld AND NOT wiped AND import_id IS NOT NULL;
CREATE INDEX facts_by_key ON facts (key);

-- Imported messages up to this id are read even if their chat is not among the newest. The pace gives the estimate.
INSERT INTO meta VALUES ('backlog_accepted_through', 0), ('seconds_per_message', 1.5);

-- What the self-test found for each model.
CREATE TABLE calibrations (fingerprint TEXT PRIMARY KEY, record TEXT NOT NULL) WITHOUT ROWID;

-- Messages that a model failed on. They go to the back of the queue, and in the end wait for another model.
CREATE TABLE learning_failures (
    message_id INTEGER PRIMARY KEY REFERENCES messages ON DELETE CASCADE,
    fingerprint TEXT NOT NULL,
    times INTEGER NOT NULL DEFAULT 1
);

-- What a proposed fact will replace if the user approves it.
CREATE TABLE pending_replacements (
    fact_id INTEGER NOT NULL REFERENCES facts ON DELETE CASCADE,
    replaces_id INTEGER NOT NULL REFERENCES facts ON DELETE CASCADE,
    PRIMARY KEY (fact_id, replaces_id)
) WITHOUT ROWID;
CREATE INDEX pending_by_replaced ON pending_replacements (replaces_id);

-- Digests that left out sensitive matter which the user has since approved.
CREATE TABLE stale_digests (chat_id INTEGER PRIMARY KEY REFERENCES digests ON DELETE CASCADE);
