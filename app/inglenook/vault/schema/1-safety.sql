INSERT INTO meta VALUES ('created', unixepoch()), ('logged_generation', 0);

-- What a restore must take out of an older backup: ids, never text. A restore winds the id counters back, so `mark`
-- (a uid, or the time the record was made) tells a record from a later one with the same id.
CREATE TABLE forgotten (kind TEXT NOT NULL, id INTEGER NOT NULL, mark NOT NULL, PRIMARY KEY (kind, id, mark)) WITHOUT ROWID;

CREATE TRIGGER log_deleted_fact AFTER DELETE ON facts BEGIN
    INSERT INTO forgotten VALUES ('fact', old.id, old.created) ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER log_restored_fact AFTER INSERT ON facts BEGIN
    DELETE FROM forgotten WHERE kind = 'fact' AND id = new.id AND mark = new.created;
END;
-- The mark is when the wording that was given up was last said.
CREATE TRIGGER log_reworded_fact AFTER UPDATE OF text ON facts WHEN old.text != new.text AND old.as_of != new.as_of BEGIN
    INSERT INTO forgotten VALUES ('wording', old.id, old.as_of) ON CONFLICT DO NOTHING;
END;

CREATE TRIGGER log_withheld_message AFTER UPDATE OF withheld ON messages WHEN old.withheld != new.withheld BEGIN
    DELETE FROM forgotten WHERE kind = 'withheld' AND id = new.id AND mark = new.uid;
    INSERT INTO forgotten SELECT 'withheld', new.id, new.uid WHERE new.withheld;
END;
CREATE TRIGGER log_wipe AFTER UPDATE OF wiped ON messages WHEN new.wiped AND NOT old.wiped BEGIN
    INSERT INTO forgotten SELECT 'wipe', value, '' FROM meta WHERE key = 'generation' ON CONFLICT DO NOTHING;
END;

CREATE TRIGGER log_deleted_chat AFTER DELETE ON chats BEGIN
    INSERT INTO forgotten VALUES ('chat', old.id, old.uid) ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER log_changed_chat AFTER UPDATE OF deleted, do_not_remember, transcript_gone ON chats BEGIN
    DELETE FROM forgotten WHERE kind IN ('chat', 'unremembered', 'transcript') AND id = new.id AND mark = new.uid;
    INSERT INTO forgotten SELECT 'chat', new.id, new.uid WHERE new.deleted IS NOT NULL;
    INSERT INTO forgotten SELECT 'unremembered', new.id, new.uid WHERE new.do_not_remember;
    INSERT INTO forgotten SELECT 'transcript', new.id, new.uid WHERE new.transcript_gone;
END;

CREATE TRIGGER log_deleted_thread AFTER DELETE ON threads BEGIN
    INSERT INTO forgotten VALUES ('thread', old.id, old.opened) ON CONFLICT DO NOTHING;
END;

-- An empty summary is one that the user deleted.
CREATE TRIGGER log_new_summary AFTER INSERT ON digests WHEN new.summary = '' AND new.written_by = 'user' BEGIN
    INSERT INTO forgotten SELECT 'summary', id, uid FROM chats WHERE id = new.chat_id ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER log_changed_summary AFTER UPDATE OF summary ON digests WHEN new.written_by = 'user' BEGIN
    DELETE FROM forgotten WHERE kind = 'summary' AND id = new.chat_id;
    INSERT INTO forgotten SELECT 'summary', id, uid FROM chats WHERE id = new.chat_id AND new.summary = '';
END;
