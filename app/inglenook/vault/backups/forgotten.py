"""The log of forgotten ids. Triggers keep it in the database; a sealed copy outside survives damage and restores."""

import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from inglenook.vault import files
from inglenook.vault.backups.automatic import AutomaticBackups
from inglenook.vault.database import Database

Entry = tuple[str, int, str | float]

_PURPOSE = "forgotten"
# For each kind of entry, the table that it names and the column that its mark must match.
_MARKS = {
    "fact": ("facts", "created"),
    "wording": ("facts", "as_of"),
    "withheld": ("messages", "uid"),
    "chat": ("chats", "uid"),
    "unremembered": ("chats", "uid"),
    "transcript": ("chats", "uid"),
    "summary": ("chats", "uid"),
    "thread": ("threads", "opened"),
}


class ForgottenLog:
    def __init__(self, profile: Path, key: bytes) -> None:
        self._key, self._backups = key, AutomaticBackups(profile, key)
        self._path = self._backups.log_path(profile)

    def is_behind(self, db: Database) -> bool:
        logged, now = (_meta(db, name) for name in ("logged_generation", "generation"))
        return logged != now or (now > 0 and not self._path.exists())

    def save(self, db: Database) -> None:
        """A chosen backup folder gets it too: that disk may outlive this computer."""
        # The write lock keeps another process from putting an older log over this one.
        with db.transaction(), files.explained("The list of what was forgotten could not be saved"):
            sealed = files.seal(self._key, _PURPOSE, json.dumps(entries_in(db)).encode())
            files.write(self._path, sealed)
            if (folder := self._backups.folder) != self._backups.usual_folder:
                with suppress(OSError):
                    files.write(self._backups.log_path(folder), sealed)
            db.run("UPDATE meta SET value = ? WHERE key = 'logged_generation'", [_meta(db, "generation")])

    def read(self, beside: Path) -> list[Entry] | None:
        """The profile's own log, or else the one in the folder `beside`. None if there is neither."""
        for path in (self._path, self._backups.log_path(beside)):
            if data := files.read_sealed(path, self._key, _PURPOSE):
                return [(kind, record_id, mark) for kind, record_id, mark in json.loads(data)]
        return None


class Replay:
    """The entries of a log that a restored database has yet to act on."""

    def __init__(self, db: Database, log: Sequence[Entry]) -> None:
        self._db = db
        self._due = set(log).difference(entries_in(db))

    @property
    def wiped(self) -> bool:
        return any(kind == "wipe" for kind, _, _ in self._due)

    def ids(self, wanted: str) -> list[int]:
        """The records of this kind that are still there."""
        table, column = _MARKS[wanted]
        sql = f"SELECT 1 FROM {table} WHERE id = ? AND {column} = ?"
        return sorted(each for kind, each, mark in self._due if kind == wanted and self._db.value(sql, [each, mark]))

    def finish(self) -> None:
        """The log stays whole, for the next restore, and the generation passes every one that it names."""
        self._db.run_many("INSERT OR IGNORE INTO forgotten VALUES (?, ?, ?)", self._due)
        self._db.run(
            """UPDATE meta SET value = 1 + max(value, (SELECT coalesce(max(id), 0) FROM forgotten WHERE kind = 'wipe'))
            WHERE key = 'generation'"""
        )


def entries_in(db: Database) -> list[Entry]:
    return [(row[0], row[1], row[2]) for row in db.rows("SELECT kind, id, mark FROM forgotten")]


def _meta(db: Database, name: str) -> int:
    return int(db.value("SELECT value FROM meta WHERE key = ?", [name]))
