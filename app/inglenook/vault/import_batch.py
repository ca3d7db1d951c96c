"""Inserts the messages of many chats at once.

The search index is flushed after every statement, so a statement for each message takes several times as long.
"""

from collections.abc import Callable, Sequence
from dataclasses import fields
from operator import attrgetter
from typing import Any

from inglenook.vault.attachments import AttachmentStore
from inglenook.vault.database import Database
from inglenook.vault.incoming import IncomingFile, IncomingMessage

_FIELDS = [field.name for field in fields(IncomingMessage) if field.name != "parent_uid"]
_COLUMNS = ["id", "chat_id", "parent_id", "import_id", *_FIELDS]
_values: Callable[[IncomingMessage], tuple[Any, ...]] = attrgetter(*_FIELDS)

Ids = dict[str | None, int]


class MessageBatch:
    """`add` and then `write`, in one transaction."""

    def __init__(self, db: Database, import_id: int) -> None:
        self._db, self._import_id = db, import_id
        self._rows: list[tuple[Any, ...]] = []
        self._files: list[tuple[int, Sequence[IncomingFile], Ids]] = []

    def add(self, chat_id: int, messages: Sequence[IncomingMessage], files: Sequence[IncomingFile], ids: Ids) -> None:
        """`ids` holds the chat's messages by uid, and gets the ids that the new ones will have."""
        sql = "SELECT seq FROM sqlite_sequence WHERE name = 'messages'"
        last_id = self._rows[-1][0] if self._rows else self._db.value(sql) or 0
        for message_id, message in enumerate(messages, last_id + 1):
            self._rows.append((message_id, chat_id, ids.get(message.parent_uid), self._import_id, *_values(message)))
            ids[message.uid] = message_id
        if files:
            self._files.append((chat_id, files, ids))

    def write(self) -> None:
        if self._rows:
            # Temporary tables are in memory only.
            columns = ", ".join(_COLUMNS)
            self._db.run(f"CREATE TEMP TABLE IF NOT EXISTS arriving ({columns})")
            self._db.run_many(f"INSERT INTO arriving VALUES ({', '.join('?' * len(_COLUMNS))})", self._rows)
            self._db.run(f"INSERT INTO messages ({columns}) SELECT * FROM arriving ORDER BY rowid")
            self._db.run("DELETE FROM arriving")
        for chat_id, files, ids in self._files:
            self._write_files(chat_id, files, ids)
        self._rows, self._files = [], []

    def _write_files(self, chat_id: int, files: Sequence[IncomingFile], ids: Ids) -> None:
        attachments = AttachmentStore(self._db)
        present = {(each.uid, each.message_id) for each in attachments.in_chat(chat_id)}
        for file in files:
            if (file.uid, owner := ids.get(file.message_uid)) not in present:
                details = {"uid": file.uid, "kind": file.kind, "mime": file.mime, "whole": file.whole}
                attachments.add(chat_id, owner, file.name, (), file.pages, **details)
