"""The keyword index, which the triggers in `schema/1-search.sql` keep in step with the texts."""

from collections.abc import Iterator
from contextlib import contextmanager

from inglenook.vault.database import Database


class KeywordIndex:
    def __init__(self, db: Database) -> None:
        self._db = db

    @contextmanager
    def mass_deletion(self) -> Iterator[None]:
        """A transaction for deleting thousands of messages: the index is rewritten once, not once for each word."""
        with self._db.transaction():
            self._command("secure-delete", 0)
            yield
            self._command("optimize")
            self._command("secure-delete", 1)

    def _command(self, name: str, value: int | None = None) -> None:
        for table in ("words", "trigrams"):
            self._db.run(f"INSERT INTO {table} ({table}, rank) VALUES (?, ?)", [name, value])
