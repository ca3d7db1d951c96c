-- Everything searchable has a key: its kind times 2^40, plus its id. The kinds are 0 for a message, 1 for a page of
-- an attachment, 2 for a digest, 3 for a thread, 4 for a chat's title and 5 for a fact. Triggers keep it in step.

-- Neither index holds a copy of the text. Words are not stemmed, so that a half-typed one is found in any language.
-- The two invisible separators are the variation selectors that follow emoji.
CREATE VIRTUAL TABLE words USING fts5 (
    text, content = '', columnsize = 0, detail = none,
    tokenize = "unicode61 remove_diacritics 2 categories 'L* N* Mn Mc' separators '︎️'"
);
INSERT INTO words (words, rank) VALUES ('secure-delete', 1);

-- Only for texts in scripts that do not put spaces around words: Thai, Lao, Burmese, Khmer, Chinese, Japanese, Korean.
CREATE VIRTUAL TABLE trigrams USING fts5 (text, content = '', columnsize = 0, tokenize = trigram);
INSERT INTO trigrams (trigrams, rank) VALUES ('secure-delete', 1);
CREATE VIRTUAL TABLE known_trigrams USING fts5vocab (trigrams, row);

-- The embedding model that the vectors came from, and the points that passages and questions are measured from.
CREATE TABLE embedding_space (name TEXT NOT NULL, centre BLOB NOT NULL);

CREATE TABLE passages (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key INTEGER NOT NULL,
    start INTEGER NOT NULL,                      -- in characters
    stop INTEGER NOT NULL,
    vector BLOB NOT NULL                         -- one signed byte a dimension
);
CREATE INDEX passages_by_key ON passages (key);

-- One bit a dimension, kept apart so that all of them can be read quickly.
CREATE TABLE signatures (
    passage_id INTEGER PRIMARY KEY REFERENCES passages ON DELETE CASCADE,
    key INTEGER NOT NULL,
    bits BLOB NOT NULL
);

-- What is waiting for vectors. A text that changes gets a new id, which tells work on the old text to stop.
CREATE TABLE unembedded (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key INTEGER NOT NULL UNIQUE,
    written REAL NOT NULL,
    done INTEGER NOT NULL DEFAULT 0              -- characters of a long text that already have theirs
);
CREATE INDEX unembedded_by_time ON unembedded (written);

-- The next three views are procedures: inserting a row runs their trigger.
CREATE VIEW word_changes (command, key, text) AS SELECT NULL, NULL, NULL WHERE 0;
CREATE TRIGGER change_words INSTEAD OF INSERT ON word_changes WHEN new.text != '' BEGIN
    INSERT INTO words (words, rowid, text) VALUES (new.command, new.key, new.text);
    -- The padding makes the last two characters begin trigrams too.
    INSERT INTO trigrams (trigrams, rowid, text) SELECT new.command, new.key, new.text || '  '
    WHERE length(new.text) < length(CAST(new.text AS BLOB)) AND new.text GLOB '*[ก-໿က-႟ក-៿぀-ヿ㐀-鿿가-힣]*';
END;

-- Drops a text's vectors, and asks for new ones unless `written` is null.
CREATE VIEW vector_changes (key, written) AS SELECT NULL, NULL WHERE 0;
CREATE TRIGGER change_vectors INSTEAD OF INSERT ON vector_changes BEGIN
    DELETE FROM passages WHERE key = new.key;
    DELETE FROM unembedded WHERE key = new.key;
    INSERT INTO unembedded (key, written) SELECT new.key, new.written WHERE new.written IS NOT NULL;
END;

CREATE VIEW text_changes (key, before, after, written) AS SELECT NULL, NULL, NULL, NULL WHERE 0;
CREATE TRIGGER change_text INSTEAD OF INSERT ON text_changes WHEN new.before IS NOT new.after BEGIN
    INSERT INTO word_changes VALUES ('delete', new.key, new.before);
    INSERT INTO word_changes VALUES (NULL, new.key, new.after);
    INSERT INTO vector_changes VALUES (new.key, iif(new.after != '', new.written, NULL));
END;

CREATE TRIGGER index_new_message AFTER INSERT ON messages BEGIN
    INSERT INTO word_changes VALUES (NULL, new.id, new.text);
    INSERT INTO unembedded (key, written) SELECT new.id, new.created WHERE new.on_branch AND new.text != '';
END;
CREATE TRIGGER index_changed_message AFTER UPDATE OF text ON messages BEGIN
    INSERT INTO text_changes VALUES (new.id, old.text, new.text, new.created);
END;
CREATE TRIGGER index_deleted_message AFTER DELETE ON messages BEGIN
    INSERT INTO text_changes VALUES (old.id, old.text, NULL, NULL);
END;
CREATE TRIGGER index_hidden_message AFTER UPDATE OF withheld, wiped, on_branch ON messages
WHEN (old.on_branch AND NOT old.withheld AND NOT old.wiped) != (new.on_branch AND NOT new.withheld AND NOT new.wiped)
BEGIN
    INSERT INTO vector_changes
    SELECT key, iif(new.on_branch AND NOT new.withheld AND NOT new.wiped, new.created, NULL) FROM (
        SELECT new.id AS key UNION ALL
        SELECT (1 << 40) + page.id FROM attachments JOIN attachment_pages AS page ON attachment_id = attachments.id
        WHERE message_id = new.id
    );
END;

CREATE TRIGGER index_new_page AFTER INSERT ON attachment_pages BEGIN
    INSERT INTO text_changes SELECT (1 << 40) + new.id, NULL, new.text, updated
    FROM attachments JOIN chats ON chats.id = chat_id WHERE attachments.id = new.attachment_id;
END;
CREATE TRIGGER index_changed_page AFTER UPDATE OF text ON attachment_pages BEGIN
    INSERT INTO text_changes VALUES ((1 << 40) + new.id, old.text, new.text, unixepoch());
END;
CREATE TRIGGER index_deleted_page AFTER DELETE ON attachment_pages BEGIN
    INSERT INTO text_changes VALUES ((1 << 40) + old.id, old.text, NULL, NULL);
END;

CREATE TRIGGER index_new_digest AFTER INSERT ON digests BEGIN
    INSERT INTO text_changes VALUES ((2 << 40) + new.chat_id, NULL, new.summary, new.updated);
END;
CREATE TRIGGER index_changed_digest AFTER UPDATE OF summary ON digests BEGIN
    INSERT INTO text_changes VALUES ((2 << 40) + new.chat_id, old.summary, new.summary, new.updated);
END;
CREATE TRIGGER index_deleted_digest AFTER DELETE ON digests BEGIN
    INSERT INTO text_changes VALUES ((2 << 40) + old.chat_id, old.summary, NULL, NULL);
END;

CREATE TRIGGER index_new_thread AFTER INSERT ON threads BEGIN
    INSERT INTO text_changes VALUES ((3 << 40) + new.id, NULL, new.text, new.opened);
END;
CREATE TRIGGER index_changed_thread AFTER UPDATE OF text ON threads BEGIN
    INSERT INTO text_changes VALUES ((3 << 40) + new.id, old.text, new.text, new.opened);
END;
CREATE TRIGGER index_reopened_thread AFTER UPDATE OF closed ON threads WHEN old.closed IS NOT new.closed BEGIN
    INSERT INTO vector_changes VALUES ((3 << 40) + new.id, iif(new.closed IS NULL, new.opened, NULL));
END;
CREATE TRIGGER index_deleted_thread AFTER DELETE ON threads BEGIN
    INSERT INTO text_changes VALUES ((3 << 40) + old.id, old.text, NULL, NULL);
END;

CREATE TRIGGER index_new_fact AFTER INSERT ON facts BEGIN
    INSERT INTO text_changes VALUES ((5 << 40) + new.id, NULL, new.text, new.as_of);
END;
CREATE TRIGGER index_changed_fact AFTER UPDATE OF text ON facts BEGIN
    INSERT INTO text_changes VALUES ((5 << 40) + new.id, old.text, new.text, new.as_of);
END;
CREATE TRIGGER index_deleted_fact AFTER DELETE ON facts BEGIN
    INSERT INTO text_changes VALUES ((5 << 40) + old.id, old.text, NULL, NULL);
END;

CREATE TRIGGER index_new_title AFTER INSERT ON chats BEGIN
    INSERT INTO word_changes VALUES (NULL, (4 << 40) + new.id, new.title);
END;
CREATE TRIGGER index_changed_title AFTER UPDATE OF title ON chats BEGIN
    INSERT INTO text_changes VALUES ((4 << 40) + new.id, old.title, new.title, NULL);
END;
CREATE TRIGGER index_deleted_title AFTER DELETE ON chats BEGIN
    INSERT INTO word_changes VALUES ('delete', (4 << 40) + old.id, old.title);
END;

-- A chat that is not to be remembered loses its vectors, and gets them back if the user changes their mind.
CREATE TRIGGER index_hidden_chat AFTER UPDATE OF do_not_remember, deleted ON chats
WHEN (old.do_not_remember OR old.deleted IS NOT NULL) != (new.do_not_remember OR new.deleted IS NOT NULL) BEGIN
    INSERT INTO vector_changes SELECT key, iif(new.do_not_remember OR new.deleted IS NOT NULL, NULL, new.updated) FROM (
        SELECT id AS key FROM messages WHERE chat_id = new.id UNION ALL
        SELECT (1 << 40) + page.id FROM attachments JOIN attachment_pages AS page ON attachment_id = attachments.id
        WHERE chat_id = new.id UNION ALL
        SELECT (2 << 40) + chat_id FROM digests WHERE chat_id = new.id UNION ALL
        SELECT (3 << 40) + id FROM threads WHERE chat_id = new.id
    );
END;
