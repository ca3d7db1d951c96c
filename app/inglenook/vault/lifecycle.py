"""A profile's folder from the making of its key to its erasure, through a crash at any point."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from inglenook.errors import InglenookError
from inglenook.vault import files
from inglenook.vault.backups.automatic import AutomaticBackups
from inglenook.vault.backups.swap import finish_swap, swap_is_unfinished
from inglenook.vault.database import DATABASE_NAME, RESTORE_ADVICE, VaultDamaged
from inglenook.vault.keys import KeyFile
from inglenook.vault.shared_lock import LOCK_NAME, SharedLock
from inglenook.vault.vault import Vault

# There while a key rightly has no database: just after it is made, and just before it is destroyed.
_EMPTY = "empty"


def exists(folder: Path) -> bool:
    return KeyFile(folder).exists or (folder / DATABASE_NAME).exists() or swap_is_unfinished(folder)


def settle(folder: Path) -> None:
    """Finish a restore that was interrupted."""
    if swap_is_unfinished(folder):
        with (
            closing(SharedLock(folder)) as shared_lock,
            shared_lock.alone(),
            files.explained("A restore is unfinished"),
        ):
            if swap_is_unfinished(folder):
                finish_swap(folder)


def create_key(folder: Path, passphrase: str | None, keychain: bool) -> tuple[bytes, str]:
    if not exists(folder):
        with files.explained(f"The vault could not be made in {folder}"):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            (folder / _EMPTY).touch(mode=0o600)
            files.sync_folder(folder)
    return KeyFile(folder).create(passphrase, keychain)


@contextmanager
def opening(folder: Path) -> Iterator[None]:
    """A database that has gone is never passed off as a new, empty one."""
    database = folder / DATABASE_NAME
    if not (folder / _EMPTY).exists() and not (database.exists() and database.stat().st_size):
        raise VaultDamaged(
            f"The vault's database, {database}, is missing or empty. If it was moved, put it back. {RESTORE_ADVICE}"
        )
    yield
    with suppress(OSError):
        (folder / _EMPTY).unlink()


def erase(folder: Path, key: bytes) -> str:
    """Nobody may have the vault open. Returns a warning if some backups were out of reach."""
    unreached = ""
    try:
        AutomaticBackups(folder, key).remove_all()
    except InglenookError as error:
        unreached = str(error)
    with files.explained("The vault could not be erased"):
        (folder / _EMPTY).touch(mode=0o600)
        Vault.destroy(folder)
        with suppress(InglenookError):
            KeyFile(folder).resume_keychain(key)
        KeyFile(folder).destroy()
        for path in folder.iterdir():
            if path.name != LOCK_NAME:
                files.remove(path)
    return unreached
