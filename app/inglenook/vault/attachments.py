"""Files and canvas documents that belong to a chat."""

import uuid
from collections.abc import Iterable, Iterator

from inglenook.vault.database import Database
from inglenook.vault.records import Attachment

CHUNK_BYTES = 1 << 20


class AttachmentStore:
    def __init__(self, db: Database) -> None:
        self._db = db

    def add(
        self,
        chat_id: int,
        message_id: int | None,
        name: str,
        content: Iterable[bytes] = (),
        pages: Iterable[tuple[int | None, str]] = (),
        **details: object,
    ) -> int:
        """Store a file's bytes and, as (page number, text), whatever could be read from it."""
        values = {"uid": f"file-{uuid.uuid4().hex}", **details}
        with self._db.transaction():
            added = self._db.insert("attachments", chat_id=chat_id, message_id=message_id, name=name, **values)
            self.fill(added, content)
            self.add_pages(added, pages)
        return added

    def fill(self, attachment_id: int, content: Iterable[bytes]) -> None:
        """Store the bytes of an attachment that has none yet."""
        chunks = (block[at : at + CHUNK_BYTES] for block in content for at in range(0, len(block), CHUNK_BYTES))
        size = 0
        with self._db.transaction():
            for position, chunk in enumerate(chunks):
                self._db.insert("attachment_chunks", attachment_id=attachment_id, position=position, data=chunk)
                size += len(chunk)
            self._db.update("attachments", attachment_id, size=size)

    def add_pages(self, attachment_id: int, pages: Iterable[tuple[int | None, str]]) -> None:
        self._db.run_many(
            "INSERT INTO attachment_pages (attachment_id, number, text) VALUES (?, ?, ?)",
            [(attachment_id, number, text) for number, text in pages],
        )

    def find(self, attachment_id: int) -> Attachment | None:
        return self._db.record(Attachment, "SELECT * FROM attachments WHERE id = ?", [attachment_id])

    def in_chat(self, chat_id: int) -> list[Attachment]:
        return self._db.records(Attachment, "SELECT * FROM attachments WHERE chat_id = ? ORDER BY id", [chat_id])

    def content(self, attachment_id: int) -> Iterator[bytes]:
        sql = "SELECT data FROM attachment_chunks WHERE attachment_id = ? AND position = ?"
        position = 0
        while (chunk := self._db.value(sql, [attachment_id, position])) is not None:
            yield chunk
            position += 1

    def pages(self, attachment_id: int) -> list[tuple[int | None, str]]:
        sql = "SELECT number, text FROM attachment_pages WHERE attachment_id = ? ORDER BY id"
        return [(row["number"], row["text"]) for row in self._db.rows(sql, [attachment_id])]
