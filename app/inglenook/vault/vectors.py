"""The passages' vectors, and the queue of texts that wait for them."""

import json
from collections.abc import Iterable
from dataclasses import dataclass

from inglenook.vault.database import AMONG, Database, id_list
from inglenook.vault.sources import Kind


@dataclass(frozen=True)
class Waiting:
    id: int
    key: int
    done: int


@dataclass(frozen=True)
class StoredPassage:
    key: int
    start: int
    stop: int
    vector: bytes


@dataclass(frozen=True)
class Signatures:
    """The `bits` of several passages end to end, with each one's id and key."""

    ids: list[int]
    keys: list[int]
    bits: bytes


class VectorStore:
    def __init__(self, db: Database) -> None:
        self._db = db

    def centre(self, name: str) -> bytes | None:
        """The point that vectors are measured from, if they come from the model of that name."""
        centre: bytes | None = self._db.value("SELECT centre FROM embedding_space WHERE name = ?", [name])
        return centre

    def begin_space(self, name: str, centre: bytes) -> None:
        """Drop the vectors of any other model, and queue their texts again."""
        with self._db.transaction():
            if self.centre(name) is not None:
                return
            self._db.run("UPDATE unembedded SET done = 0 WHERE done")
            self._db.run(
                """INSERT OR IGNORE INTO unembedded (key, written)
                SELECT DISTINCT key, coalesce((SELECT created FROM messages WHERE id = key), unixepoch())
                FROM passages"""
            )
            for table in ("signatures", "passages", "embedding_space"):
                self._db.run(f"DELETE FROM {table}")
            self._db.insert("embedding_space", name=name, centre=centre)

    def count_waiting(self) -> int:
        return int(self._db.value("SELECT count(*) FROM unembedded"))

    def waiting(self, limit: int) -> list[Waiting]:
        """Newest first, but facts before all else: they are few and short."""
        facts = "SELECT * FROM unembedded WHERE key >= ? LIMIT ?"
        return self._db.records(Waiting, facts, [Kind.FACT.key(0), limit]) or self._db.records(
            Waiting, "SELECT * FROM unembedded ORDER BY written DESC LIMIT ?", [limit]
        )

    def add(self, waiting: Waiting, passages: Iterable[tuple[StoredPassage, bytes]], done: int | None) -> None:
        """Store passages with their signatures, unless their text has changed. With no `done`, they are its last."""
        with self._db.transaction():
            if self._db.value("SELECT done FROM unembedded WHERE id = ?", [waiting.id]) != waiting.done:
                return
            for passage, bits in passages:
                added = self._db.insert("passages", **vars(passage))
                self._db.insert("signatures", passage_id=added, key=passage.key, bits=bits)
            if done is None:
                self._db.run("DELETE FROM unembedded WHERE id = ?", [waiting.id])
            else:
                self._db.update("unembedded", waiting.id, done=done)

    def signatures_after(self, passage_id: int, limit: int) -> Signatures:
        ids, keys, bits = self._db.rows(
            """SELECT json_group_array(passage_id), json_group_array(key), CAST(group_concat(bits, '') AS BLOB)
            FROM (SELECT * FROM signatures WHERE passage_id > ? ORDER BY passage_id LIMIT ?)""",
            [passage_id, limit],
        )[0]
        return Signatures(json.loads(ids), json.loads(keys), bits or b"")

    def passages(self, ids: Iterable[int]) -> list[StoredPassage]:
        return self._passages(f"id {AMONG}", ids)

    def first_passages(self, keys: Iterable[int]) -> list[StoredPassage]:
        """The vectors of each text's opening: of all of it, unless it is very long."""
        openings = "SELECT passages.id FROM json_each(?) AS wanted JOIN passages ON passages.id IN ("
        return self._passages(f"id IN ({openings} SELECT id FROM passages WHERE key = wanted.value LIMIT 6))", keys)

    def _passages(self, condition: str, values: Iterable[int]) -> list[StoredPassage]:
        rows = self._db.rows(f"SELECT key, start, stop, vector FROM passages WHERE {condition}", [id_list(values)])
        return [StoredPassage(*row) for row in rows]
