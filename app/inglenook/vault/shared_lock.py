"""Knows whether another process has a vault open, so that its files are never moved from under that one.

filelock's ReadWriteLock is much the same, but the released version takes this very lock, and each must see the other.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlcipher3 import dbapi2

from inglenook.errors import InglenookError

LOCK_NAME = "in-use.lock"
_WAIT_SECONDS = 2


class InUse(InglenookError):
    """Another window or command is in the way."""


class SharedLock:
    """A reader's lock on an empty database: SQLite's locks can be shared, work everywhere and die with their holder."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        path: Path | str = folder / LOCK_NAME
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Closing any handle on the file would drop the locks that this process already has on it.
            if not Path(path).exists():
                Path(path).touch(mode=0o600)
        except OSError:
            path = ":memory:"  # Nobody can move files in a folder that cannot be written to.
        self._lock = dbapi2.connect(str(path), timeout=_WAIT_SECONDS, isolation_level=None, check_same_thread=False)
        try:
            self._share()
        except dbapi2.DatabaseError:
            self.close()
            raise InUse(
                f"This vault is being restored or erased, or {LOCK_NAME} in its folder cannot be read. "
                "Try again in a moment."
            ) from None

    @contextmanager
    def alone(self) -> Iterator[None]:
        """Nobody else has the vault open, or can open it meanwhile."""
        self._lock.rollback()
        try:
            self._take()
            yield
        finally:
            with suppress(dbapi2.DatabaseError):
                self._lock.rollback()
                self._share()

    def close(self) -> None:
        self._lock.close()

    def remove_folder(self) -> None:
        """After an erasure, when the lock is all that is left in it."""
        self.close()
        with suppress(OSError):
            (self._folder / LOCK_NAME).unlink()
            self._folder.rmdir()

    def _take(self) -> None:
        try:
            self._lock.execute("BEGIN EXCLUSIVE")
        except dbapi2.DatabaseError as error:
            if "locked" in str(error):
                raise InUse(
                    "Another Inglenook window or command has this vault open. Close it and try again."
                ) from None

    def _share(self) -> None:
        self._lock.execute("PRAGMA journal_mode = OFF")
        self._lock.execute("BEGIN")
        self._lock.execute("SELECT * FROM sqlite_master").fetchall()
