"""The texts that recall may draw on, by the keys that the index knows them under."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum

from inglenook.vault.database import AMONG, Database, id_list
from inglenook.vault.scope import Scope, seen, unseen

KIND_SHIFT = 40


class Kind(IntEnum):
    MESSAGE = 0
    PAGE = 1
    DIGEST = 2
    THREAD = 3
    TITLE = 4
    FACT = 5

    def key(self, row_id: int) -> int:
        return (self << KIND_SHIFT) + row_id

    def ids(self, keys: Iterable[int]) -> list[int]:
        """The ids of those keys that are of this kind."""
        return [key - self.key(0) for key in keys if key >> KIND_SHIFT == self]


@dataclass(frozen=True)
class IndexedSource:
    """`id` is what a reference to it names: for a page, its attachment. Only a message has a role and a parent."""

    key: int
    id: int
    chat_id: int | None
    written: float
    text: str
    role: str = ""
    parent_id: int | None = None
    name: str = ""
    mime: str = ""
    page: int | None = None
    message_id: int | None = None
    imported: bool = False

    @property
    def kind(self) -> Kind:
        return Kind(self.key >> KIND_SHIFT)


_REMEMBERED = "NOT do_not_remember AND deleted IS NULL"
_PAGES = f"""SELECT {Kind.PAGE.key(0)} + page.id AS key, attachments.id, attachments.chat_id, name, mime,
    coalesce(created, updated) AS written, page.text, number AS page,
    message_id, messages.import_id NOTNULL AS imported
    FROM attachment_pages AS page JOIN attachments ON attachments.id = attachment_id
    JOIN chats ON chats.id = attachments.chat_id LEFT JOIN messages ON messages.id = message_id"""
# "Remember that..." and the app's own confirmation say no more than the fact does, and go stale when it is replaced.
_ONLY_SAVES_A_FACT = """(EXISTS (
    SELECT 1 FROM fact_sources JOIN facts ON facts.id = fact_id WHERE origin = 'asked'
    AND message_id = iif(role = 'assistant' AND model = '', parent_id, message.id)) AND length(message.text) < 300)"""
_MEMORABLE = {
    Kind.MESSAGE: f"""SELECT id AS key, id, chat_id, created AS written, text, role, parent_id,
        id AS message_id, import_id NOTNULL AS imported
        FROM memorable_messages AS message WHERE id {AMONG} AND NOT {_ONLY_SAVES_A_FACT}""",
    Kind.PAGE: f"""{_PAGES} WHERE page.id {AMONG} AND (mode = 'file' OR iif(message_id IS NULL,
        EXISTS (SELECT 1 FROM memorable_messages WHERE chat_id = chats.id)
        AND NOT EXISTS (SELECT 1 FROM messages WHERE chat_id = chats.id AND withheld),
        EXISTS (SELECT 1 FROM memorable_messages WHERE id = message_id)))""",
    Kind.DIGEST: f"""SELECT {Kind.DIGEST.key(0)} + chat_id AS key, id, chat_id, started AS written, summary AS text,
        import_id NOTNULL AS imported
        FROM digests JOIN chats ON id = chat_id WHERE chat_id {AMONG} AND summary != '' AND {_REMEMBERED}
        AND (written_by != 'opening' OR transcript_gone) AND NOT EXISTS (
            SELECT 1 FROM digest_sources JOIN messages ON messages.id = message_id
            WHERE digest_sources.chat_id = chats.id
            AND (withheld OR wiped OR (NOT on_branch AND written_by != 'user')))""",
    Kind.THREAD: f"""SELECT {Kind.THREAD.key(0)} + threads.id AS key, threads.id, chat_id, opened AS written, text,
        import_id NOTNULL AS imported
        FROM threads JOIN chats ON chats.id = chat_id WHERE threads.id {AMONG} AND closed IS NULL AND {_REMEMBERED}
        AND (message_id IS NULL OR EXISTS (SELECT 1 FROM memorable_messages WHERE id = message_id))""",
    Kind.FACT: f"""SELECT {Kind.FACT.key(0)} + id AS key, id, NULL AS chat_id, as_of AS written, text
        FROM facts WHERE id {AMONG}""",
}


class SourceStore:
    """With no `scope` it shows everything, for the index and for the user's own search."""

    def __init__(self, db: Database, scope: Scope | None = None) -> None:
        self._db, self._scope = db, scope

    def memorable(self, keys: Iterable[int]) -> list[IndexedSource]:
        """Those of `keys` that may be recalled. A digest that only repeats its chat's opening words is left out."""
        keys = list(keys)
        return [
            source
            for kind, sql in _MEMORABLE.items()
            if (ids := kind.ids(keys))
            for source in self._sources(self._scoped(kind, sql), id_list(ids))
        ]

    def keys_in_project(self) -> list[int]:
        """The messages and digests of the scope's own project."""
        project_id = self._scope.project_id if self._scope else None
        return self._keys_in(f"project_id = {project_id:d}") if project_id else []

    def keys_out_of_scope(self) -> list[int]:
        """Messages and digests that `memorable` will refuse, so that they need not crowd out the rest."""
        return self._keys_in(unseen(self._scope)) if self._scope else []

    def documents_beyond_window(self, chat_id: int, window_start_id: int | None) -> dict[int, int | None]:
        """The chat's readable attachments whose text is not in its prompt, each with its message."""
        rows = self._db.rows(
            """SELECT attachments.id, message_id FROM attachments LEFT JOIN messages ON messages.id = message_id
            WHERE attachments.chat_id = ?1
            AND EXISTS (SELECT 1 FROM attachment_pages WHERE attachment_id = attachments.id)
            AND iif(message_id IS NULL,
                NOT EXISTS (SELECT 1 FROM messages WHERE chat_id = ?1 AND withheld),
                on_branch AND NOT withheld AND (NOT whole OR message_id < ?2))
            ORDER BY attachments.id""",
            [chat_id, window_start_id or 0],
        )
        return {row["id"]: row["message_id"] for row in rows}

    def pages(self, attachment_ids: Iterable[int]) -> list[IndexedSource]:
        return self._sources(f"{_PAGES} WHERE attachment_id {AMONG} ORDER BY page.id", id_list(attachment_ids))

    def keys_in_window(self, chat_id: int, window_start_id: int | None) -> list[int]:
        """The messages that a chat's prompt already holds, and the digest that repeats them."""
        sql = "SELECT id FROM messages WHERE chat_id = ? AND id >= ?"
        return [*self._db.column(sql, [chat_id, window_start_id or 0]), Kind.DIGEST.key(chat_id)]

    def keys_between(self, start: float, end: float) -> list[int]:
        """The messages and digests of every chat that was going on in that time."""
        return self._keys_in(f"updated >= ? AND started < ? AND {seen(self._scope)}", start, end)

    def _keys_in(self, condition: str, *parameters: float) -> list[int]:
        chats = self._db.column(f"SELECT id FROM chats WHERE {condition}", parameters)
        messages = self._db.value(f"SELECT json_group_array(id) FROM messages WHERE chat_id {AMONG}", [id_list(chats)])
        return [*json.loads(messages), *map(Kind.DIGEST.key, chats)]

    def messages_of(self, chat_ids: Iterable[int]) -> dict[int, list[int]]:
        """Each chat's message ids in order, on every branch, read from the index alone."""
        sql = f"SELECT chat_id, json_group_array(id) FROM messages WHERE chat_id {AMONG} GROUP BY chat_id"
        return {chat_id: sorted(json.loads(ids)) for chat_id, ids in self._db.rows(sql, [id_list(chat_ids)])}

    def rough_count(self) -> int:
        """How many messages and facts there are, or were: ids are never reused."""
        return int(
            self._db.value(
                """SELECT coalesce((SELECT max(id) FROM messages) - (SELECT min(id) FROM messages) + 1, 0)
                + (SELECT count(*) FROM facts)"""
            )
        )

    def _scoped(self, kind: Kind, sql: str) -> str:
        """A project's files are not recalled as old chats are: they are quoted as documents."""
        if self._scope is None:
            return sql
        if kind == Kind.FACT:
            return f"{sql} AND {seen(self._scope)}"
        return f"""SELECT * FROM ({sql}) AS found WHERE EXISTS (
            SELECT 1 FROM chats WHERE chats.id = found.chat_id AND mode != 'file' AND {seen(self._scope)})"""

    def _sources(self, sql: str, ids: str) -> list[IndexedSource]:
        return [IndexedSource(**dict(zip(row.keys(), row, strict=True))) for row in self._db.rows(sql, [ids])]
