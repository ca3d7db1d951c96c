"""What is written about a chat: its digest, open threads, inferred traits and recap."""

import time
from collections.abc import Iterable

from inglenook.vault.database import Database
from inglenook.vault.records import Digest, Recap, Thread, Trait, Writer
from inglenook.vault.scope import GENERAL, Scope, seen


def _remembered(scope: Scope | None) -> str:
    return f"chat_id IN (SELECT id FROM chats WHERE deleted IS NULL AND NOT do_not_remember AND {seen(scope)})"


class DigestStore:
    def __init__(self, db: Database) -> None:
        self._db = db

    def find(self, chat_id: int) -> Digest | None:
        return self._db.record(Digest, "SELECT * FROM digests WHERE chat_id = ?", [chat_id])

    def listed(self) -> list[Digest]:
        return self._db.records(Digest, "SELECT * FROM digests ORDER BY chat_id")

    def save(self, chat_id: int, title: str, summary: str, written_by: Writer, sources: Iterable[int]) -> None:
        """Write or rewrite a chat's digest. `sources` are the messages that it came from."""
        with self._db.transaction():
            self._db.run(
                """INSERT INTO digests (chat_id, title, summary, written_by, updated) VALUES (?1, ?2, ?3, ?4, ?5)
                ON CONFLICT DO UPDATE SET title = ?2, summary = ?3, written_by = ?4, updated = ?5""",
                [chat_id, title, summary, written_by, time.time()],
            )
            self._db.run("DELETE FROM digest_sources WHERE chat_id = ?", [chat_id])
            self._db.run_many("INSERT INTO digest_sources VALUES (?, ?)", [(chat_id, each) for each in set(sources)])

    def sources(self, chat_id: int) -> list[int]:
        return self._db.column("SELECT message_id FROM digest_sources WHERE chat_id = ? ORDER BY 1", [chat_id])

    def update(self, chat_id: int, **values: object) -> None:
        self._db.update("digests", chat_id, **values)

    def delete(self, chat_id: int) -> None:
        self._db.run("DELETE FROM digests WHERE chat_id = ?", [chat_id])

    def add_thread(self, chat_id: int, message_id: int | None, text: str, opened: float) -> int:
        return self._db.insert("threads", chat_id=chat_id, message_id=message_id, text=text, opened=opened)

    def find_thread(self, thread_id: int) -> Thread | None:
        return self._db.record(Thread, "SELECT * FROM threads WHERE id = ?", [thread_id])

    def threads(self) -> list[Thread]:
        """Every thread, closed ones too."""
        return self._db.records(Thread, "SELECT * FROM threads ORDER BY id")

    def open_threads(self, scope: Scope | None = None) -> list[Thread]:
        return self._db.records(
            Thread,
            f"""SELECT * FROM threads WHERE closed IS NULL AND {_remembered(scope)}
            AND (message_id IS NULL OR EXISTS (SELECT 1 FROM memorable_messages WHERE id = message_id)) ORDER BY id""",
        )

    def update_thread(self, thread_id: int, **values: object) -> None:
        self._db.update("threads", thread_id, **values)

    def delete_thread(self, thread_id: int) -> None:
        self._db.run("DELETE FROM threads WHERE id = ?", [thread_id])

    def delete_threads_of(self, chat_id: int) -> None:
        self._db.run("DELETE FROM threads WHERE chat_id = ?", [chat_id])

    def set_traits(self, chat_id: int, traits: Iterable[Trait]) -> None:
        with self._db.transaction():
            self._db.run("DELETE FROM traits WHERE chat_id = ?", [chat_id])
            rows = [(chat_id, trait.kind, trait.value, trait.weight) for trait in traits]
            self._db.run_many("INSERT OR REPLACE INTO traits VALUES (?, ?, ?, ?)", rows)

    def traits(self, chat_id: int) -> list[Trait]:
        return self._db.records(Trait, "SELECT * FROM traits WHERE chat_id = ? ORDER BY weight DESC", [chat_id])

    def recurring_traits(self, chats: int = 2, scope: Scope = GENERAL) -> list[Trait]:
        """Traits noted in at least that many chats, weightiest first."""
        return self._db.records(
            Trait,
            f"""SELECT kind, value, sum(weight) AS weight FROM traits WHERE {_remembered(scope)}
            GROUP BY kind, value HAVING count(*) >= ? ORDER BY 3 DESC, value""",
            [chats],
        )

    def recap(self, chat_id: int) -> Recap | None:
        """The chat's recap, unless it tells of a branch that the user has left."""
        return self._db.record(
            Recap,
            "SELECT recaps.* FROM recaps JOIN messages ON id = through_id WHERE recaps.chat_id = ? AND on_branch",
            [chat_id],
        )

    def save_recap(self, recap: Recap) -> None:
        self._db.run("REPLACE INTO recaps VALUES (?, ?, ?)", [recap.chat_id, recap.through_id, recap.text])

    def delete_recap(self, chat_id: int) -> None:
        self._db.run("DELETE FROM recaps WHERE chat_id = ?", [chat_id])

    def recaps_due(self) -> list[int]:
        """Chats with turns that have left the window and are in no recap yet, newest first."""
        return self._db.column(
            """SELECT chats.id FROM chats JOIN messages AS first ON first.id = window_start_id
            WHERE deleted IS NULL AND first.on_branch AND first.parent_id > coalesce((
                SELECT through_id FROM recaps JOIN messages ON messages.id = through_id
                WHERE recaps.chat_id = chats.id AND on_branch), 0) ORDER BY updated DESC"""
        )
