"""The log of forgotten ids and terms. A sealed copy outside the database survives damage and restores."""

import json
from contextlib import closing, suppress
from pathlib import Path

from inglenook.errors import InglenookError
from inglenook.vault import files, sealing
from inglenook.vault.backups.automatic import AutomaticBackups
from inglenook.vault.database import AMONG, DATABASE_NAME, Database
from inglenook.vault.keys import KeyFile

Entry = tuple[str, int, str | float]

_PURPOSE = "forgotten"
# For each kind of entry, the table that it names and how a record matches its mark.
_MARKS = {
    "fact": ("facts", "created = ?2"),
    # The wording may have been said again between the backup and the edit.
    "wording": ("facts", "as_of = ?2 OR max(as_of, created) < ?2"),
    "withheld": ("messages", "uid = ?2"),
    "thread": ("threads", "opened = ?2"),
}
# These go by uid alone, since a chat that is imported again gets a new id.
_OF_CHATS = ("chat", "unremembered", "transcript", "summary")


class ForgottenLog:
    def __init__(self, profile: Path, key: bytes) -> None:
        self._key, self._backups = key, AutomaticBackups(profile, key)
        self._path = self._backups.log_path(profile)
        self._database = profile / DATABASE_NAME

    def is_behind(self, db: Database) -> bool:
        logged, now = (_meta(db, name) for name in ("logged_generation", "generation"))
        return logged != now or (now > 0 and not self._path.exists())

    def save(self, db: Database) -> None:
        """A chosen backup folder gets it too: that disk may outlive this computer."""
        # The write lock keeps another process from putting an older log over this one.
        with db.transaction(), files.explained("The list of what was forgotten could not be saved"):
            sealed = sealing.seal(self._key, _PURPOSE, json.dumps(entries_in(db)).encode())
            files.write(self._path, sealed)
            if (folder := self._backups.folder) != self._backups.usual_folder:
                with suppress(OSError):
                    files.write(self._backups.log_path(folder), sealed)
            db.run("UPDATE meta SET value = ? WHERE key = 'logged_generation'", [_meta(db, "generation")])

    def read(self, beside: Path) -> set[Entry]:
        """All that is known to be forgotten, here and in the folder `beside`, which another computer may have kept."""
        entries = self._in_vault() | self._in_file(self._path)
        if not entries or beside.resolve() != self._backups.usual_folder.resolve():
            entries |= self._in_file(self._backups.log_path(beside))
        return entries

    def _in_vault(self) -> set[Entry]:
        """A crash or a full disk can leave the sealed copy behind the database."""
        if self._database.exists() and self._database.stat().st_size and KeyFile(self._database.parent).fits(self._key):
            with suppress(InglenookError), closing(Database(self._database, self._key)) as db:
                return set(entries_in(db))
        return set()

    def _in_file(self, path: Path) -> set[Entry]:
        rows = json.loads(sealing.read_sealed(path, self._key, _PURPOSE) or "[]")
        return {(kind, record_id, mark) for kind, record_id, mark in rows}


class Replay:
    """The entries of a log that a restored database has yet to act on."""

    def __init__(self, db: Database, log: set[Entry]) -> None:
        self._db = db
        done = set(entries_in(db))
        self._due, self._whole = log - done, log | done

    @property
    def wiped(self) -> bool:
        return any(kind == "wipe" for kind, _, _ in self._due)

    def ids(self, wanted: str) -> list[int]:
        """The records of this kind that are still there."""
        if wanted in (*_OF_CHATS, "project"):
            table = "projects" if wanted == "project" else "chats"
            uids = json.dumps([mark for _, mark in self.marks(wanted)])
            return self._db.column(f"SELECT id FROM {table} WHERE uid {AMONG} ORDER BY id", [uids])
        table, matches = _MARKS[wanted]
        sql = f"SELECT 1 FROM {table} WHERE id = ?1 AND ({matches})"
        return sorted(each for kind, each, mark in self._due if kind == wanted and self._db.value(sql, [each, mark]))

    def marks(self, wanted: str) -> list[tuple[int, str | float]]:
        """The id and mark of each entry of this kind."""
        return [(each, mark) for kind, each, mark in self._due if kind == wanted]

    def has(self, entry: Entry) -> bool:
        return entry in self._whole

    def finish(self) -> None:
        """The log stays whole, for the next restore, and the generation passes every one that it names."""
        # The replay has logged its own deletions. Left in, its wipe would count as new, and empty newer backups.
        self._db.run("DELETE FROM forgotten")
        self._db.run_many("INSERT OR IGNORE INTO forgotten VALUES (?, ?, ?)", self._whole)
        self._db.run(
            """UPDATE meta SET value = 1 + max(value, (SELECT coalesce(max(id), 0) FROM forgotten WHERE kind = 'wipe'))
            WHERE key = 'generation'"""
        )


def entries_in(db: Database) -> list[Entry]:
    return [(row[0], row[1], row[2]) for row in db.rows("SELECT kind, id, mark FROM forgotten")]


def _meta(db: Database, name: str) -> int:
    return int(db.value("SELECT value FROM meta WHERE key = ?", [name]))
