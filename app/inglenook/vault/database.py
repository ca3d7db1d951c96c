"""Connections to SQLCipher, transactions, and its errors in plain words."""

import dataclasses
import json
import threading
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from sqlcipher3 import dbapi2

from inglenook.errors import InglenookError
from inglenook.vault import sealing
from inglenook.work import Work

T = TypeVar("T")
Parameters = Sequence[Any] | Mapping[str, Any]

PATIENCE_SECONDS = 30
# `id {AMONG}` with `id_list(ids)` takes any number of ids in one parameter.
AMONG = "IN (SELECT value FROM json_each(?))"

DATABASE_NAME = "vault.db"
DATABASE_FILES = (f"{DATABASE_NAME}-shm", f"{DATABASE_NAME}-wal", DATABASE_NAME)

RESTORE_ADVICE = "Restore a backup, in Settings under Backups or with `inglenook restore`."
DAMAGED = f"The vault's database is damaged. It has been left as it is. {RESTORE_ADVICE}"
_SIGNS_OF_DAMAGE = ("not a database", "image is malformed", "malformed database", "fts5: corrupt")
_PAGES_A_STEP = 1024
_SETTINGS = (
    "synchronous = FULL",
    "checkpoint_fullfsync = ON",  # On macOS, a plain sync stops at the drive's own cache.
    "foreign_keys = ON",
    "secure_delete = ON",
    "temp_store = MEMORY",
)
_BUSY = "Another Inglenook window or command is busy with the vault. Wait for it to finish and try again."
_EXPLANATIONS = {
    "disk is full": "The disk is full, so this could not be saved. Free some space and try again.",
    "disk I/O": "The disk could not be read or written. Check that it is connected and has free space, then try again.",
    "readonly": "The vault's folder is read-only. Allow writing to it and try again.",
    "unable to open": "The vault's database could not be opened. Check that its folder is there and can be written to.",
    "locked": _BUSY,
}


class VaultError(InglenookError):
    """The database could not be read or written. What was saved before is unchanged."""


class VaultDamaged(VaultError):
    """The key is right, and the database is not whole or not there."""


class Database:
    """One encrypted file that any thread may use, or with no path, a database that lives only in memory."""

    def __init__(self, path: Path | None, key: bytes = b"") -> None:
        if path and len(key) != 32:
            raise ValueError("a database on disk needs a 256-bit key")
        self.path = path
        self._key = key
        self._idle: list[Any] = []
        # Every write goes through one connection, which can then tell other processes' changes from ours.
        self._writer: list[Any] = []
        self._closed = False
        self._held = threading.local()
        self._writing = threading.RLock()
        # A database in memory is its one connection, so its readers take turns too.
        self._reading: AbstractContextManager[Any] = nullcontext() if path else self._writing

    def rows(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        """Rows that can be indexed by position or by column name."""
        with self._connection() as connection:
            return list(connection.execute(sql, parameters).fetchall())

    def column(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        return [row[0] for row in self.rows(sql, parameters)]

    def value(self, sql: str, parameters: Parameters = ()) -> Any:
        return next(iter(self.column(sql, parameters)), None)

    def records(self, kind: type[T], sql: str, parameters: Parameters = ()) -> list[T]:
        """Each row as a dataclass, by column name."""
        fields = _fields(kind)  # type: ignore[arg-type]
        return [
            kind(*[bool(row[name]) if is_flag else row[name] for name, is_flag in fields])
            for row in self.rows(sql, parameters)
        ]

    def record(self, kind: type[T], sql: str, parameters: Parameters = ()) -> T | None:
        return next(iter(self.records(kind, sql, parameters)), None)

    def run(self, sql: str, parameters: Parameters = ()) -> int:
        """Change something, and return the id of the row last inserted."""
        with self._writing, self._connection(self._writer) as connection:
            return int(connection.execute(sql, parameters).lastrowid or 0)

    def run_many(self, sql: str, rows: Iterable[Parameters]) -> None:
        with self.transaction(), self._connection() as connection:
            connection.executemany(sql, rows)

    def insert(self, table: str, **values: object) -> int:
        marks = ", ".join("?" * len(values))
        return self.run(f"INSERT INTO {table} ({', '.join(values)}) VALUES ({marks})", list(values.values()))

    def update(self, table: str, row_id: int, **values: object) -> None:
        changes = ", ".join(f"{name} = ?" for name in values)
        self.run(f"UPDATE {table} SET {changes} WHERE rowid = ?", [*values.values(), row_id])

    def run_script(self, script: str) -> None:
        """Run several statements inside the current transaction, which `executescript` would commit."""
        statement = ""
        for line in script.splitlines(keepends=True):
            statement += line
            if dbapi2.complete_statement(statement):
                self.run(statement)
                statement = ""
        if statement.strip():
            self.run(statement)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing. Transactions nest. Other writers wait meanwhile, so keep it short."""
        with self._writing, self._connection(self._writer) as connection:
            nested = connection.in_transaction
            connection.execute("SAVEPOINT nested" if nested else "BEGIN IMMEDIATE")
            try:
                yield
                connection.execute("RELEASE nested" if nested else "COMMIT")
            except BaseException:
                # After some errors, a full disk among them, SQLite has already rolled back.
                if connection.in_transaction:
                    for statement in ("ROLLBACK TO nested", "RELEASE nested") if nested else ("ROLLBACK",):
                        connection.execute(statement)
                raise

    @contextmanager
    def transaction_without_foreign_keys(self) -> Iterator[None]:
        """For migrations: nothing cascades and nothing is checked. No other thread or process is affected."""
        with self._writing, self._connection(self._writer) as connection:
            if connection.in_transaction:
                raise RuntimeError("foreign keys cannot be switched off inside a transaction")
            try:
                connection.execute("PRAGMA foreign_keys = OFF")
                with self.transaction():
                    yield
            finally:
                connection.execute("PRAGMA foreign_keys = ON")
                # A step that rebuilds a table sets this, and a rollback does not undo it.
                connection.execute("PRAGMA legacy_alter_table = OFF")

    def scrub(self) -> None:
        """Empty the write-ahead log, which keeps deleted text readable with the key. Call it outside a transaction."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        with self._writing:
            while self.path and self._ask_writer("PRAGMA wal_checkpoint(TRUNCATE)"):
                if time.monotonic() > deadline:
                    raise VaultError(
                        "It is deleted, but a trace stays in the vault while another Inglenook window or command is "
                        "reading. Close that one; the trace goes when Inglenook next closes."
                    )
                time.sleep(0.05)

    def key_for(self, purpose: str) -> bytes:
        """A key that only the holder of the vault's own can make."""
        return sealing.derived(self._key, purpose)

    def outside_changes(self) -> int:
        """A number that changes when another process has written."""
        return self._ask_writer("PRAGMA data_version")

    def copy_to(self, path: Path, work: Work) -> None:
        """The database as it is at one moment, under the same key. Writers carry on meanwhile."""

        def step(_: int, left: int, total: int) -> None:
            work.check()
            work.report("Copying the vault", total - left, total)

        with _explained(), closing(self._connect(self.path)) as source, closing(self._connect(path, "OFF")) as copy:
            # Without a transaction of its own, the copy would begin again after every write.
            source.execute("BEGIN")
            source.execute("SELECT count(*) FROM sqlite_master").fetchall()
            source.backup(copy, pages=_PAGES_A_STEP, progress=step)
            if _met_damage(source):
                raise VaultDamaged(DAMAGED)

    def close(self) -> None:
        with self._writing:
            self._closed = True
            for pool in (self._idle, self._writer):
                while pool:
                    pool.pop().close()

    def _ask_writer(self, pragma: str) -> int:
        with self._writing, self._connection(self._writer):
            return int(self.value(pragma))

    @contextmanager
    def _connection(self, pool: list[Any] | None = None) -> Iterator[Any]:
        pool = self._idle if pool is None or not self.path else pool
        with self._reading, _explained():
            if held := getattr(self._held, "connection", None):
                yield held
                return
            connection = self._held.connection = self._take(pool)
            try:
                yield connection
            finally:
                self._held.connection = None
                damaged = self.path and _met_damage(connection)
                if self._closed or damaged:
                    connection.close()
                else:
                    pool.append(connection)
                if damaged:
                    raise VaultDamaged(DAMAGED)

    def _take(self, pool: list[Any]) -> Any:
        if self._closed:
            raise VaultError("The vault is closed. Open Inglenook again to go on.")
        try:
            return pool.pop()
        except IndexError:
            return self._connect(self.path)

    def _connect(self, path: Path | None, journal: str = "WAL") -> Any:
        connection = dbapi2.connect(
            str(path or ":memory:"), timeout=PATIENCE_SECONDS, isolation_level=None, check_same_thread=False
        )
        try:
            connection.row_factory = dbapi2.Row
            if path:
                connection.execute("PRAGMA cipher_log_level = NONE")
                connection.execute(f"PRAGMA key = \"x'{self._key.hex()}'\"")
                # Plain SQLite ignores the key and would write a readable file.
                if not connection.execute("PRAGMA cipher_version").fetchone():
                    raise VaultError("This copy of Inglenook cannot encrypt, so it will not save. Install it again.")
                connection.execute(f"PRAGMA journal_mode = {journal}")
            for setting in _SETTINGS:
                connection.execute(f"PRAGMA {setting}")
        except BaseException:
            connection.close()
            raise
        return connection


def id_list(ids: Iterable[int]) -> str:
    return json.dumps(list(ids))


def _met_damage(connection: Any) -> bool:
    """SQLCipher reads a page that fails its HMAC as zeros. Within a long text or a copy, only this gives it away."""
    status = connection.execute("PRAGMA cipher_status").fetchone()
    return bool(status) and status[0] == "0"


@cache
def _fields(kind: Any) -> list[tuple[str, bool]]:
    return [(field.name, field.type is bool) for field in dataclasses.fields(kind)]


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except dbapi2.DatabaseError as error:
        if any(sign in str(error) for sign in _SIGNS_OF_DAMAGE):
            raise VaultDamaged(DAMAGED) from error
        for sign, explanation in _EXPLANATIONS.items():
            if sign in str(error):
                raise VaultError(explanation) from error
        raise
