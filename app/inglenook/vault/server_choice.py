"""The model server that the user chose. It is kept apart from the settings, which are shown and exported."""

import json
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from inglenook.vault.database import Database


@dataclass(frozen=True)
class ServerChoice:
    """Of its two context sizes, one is what the server last said and the other what the user gave."""

    address: str
    key: str = field(default="", repr=False)
    model: str = ""
    reported_context: int | None = None
    given_context: int | None = None
    in_use: bool = True


class ServerStore:
    def __init__(self, db: Database) -> None:
        self._db = db

    def get(self) -> ServerChoice | None:
        stored = self._read("server")
        return ServerChoice(**stored) if stored else None

    def save(self, choice: ServerChoice) -> None:
        self._write("server", asdict(choice))

    def update(self, **changes: Any) -> None:
        with self._db.transaction():
            if choice := self.get():
                self.save(replace(choice, **changes))

    def remove(self) -> None:
        self._db.run("DELETE FROM meta WHERE key IN ('server', 'server_agreed')")

    def is_agreed(self, address: str) -> bool:
        """Whether the user has been told what goes to this address, and went ahead."""
        return address in (self._read("server_agreed") or [])

    def agree(self, address: str) -> None:
        with self._db.transaction():
            self._write("server_agreed", sorted({*(self._read("server_agreed") or []), address}))

    def _read(self, name: str) -> Any:
        return json.loads(self._db.value("SELECT value FROM meta WHERE key = ?", [name]) or "null")

    def _write(self, name: str, value: object) -> None:
        self._db.run("REPLACE INTO meta VALUES (?, ?)", [name, json.dumps(value)])
