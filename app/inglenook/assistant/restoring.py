"""Restoring a backup: check a copy of it, forget in it what has been forgotten since, then swap it in."""

import shutil
import tempfile
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path

from inglenook.errors import InglenookError
from inglenook.memory.replay import forget_again
from inglenook.vault import files
from inglenook.vault.backups.automatic import STAGING, AutomaticBackups, SavedCopy
from inglenook.vault.backups.forgotten import Entry, ForgottenLog, Replay, entries_in
from inglenook.vault.backups.swap import swap_in
from inglenook.vault.database import DATABASE_NAME, Database, VaultDamaged
from inglenook.vault.keys import KeyFile, KeyFileDamaged
from inglenook.vault.presence import Presence
from inglenook.vault.vault import Vault
from inglenook.work import Work

_FAILED = "The backup could not be restored"


class NeedsBackupSecret(InglenookError):
    """The backup is not of a vault whose key is at hand."""


@dataclass(frozen=True)
class Restoration:
    """A backup that has been checked and waits. Nothing has changed until `finish`; otherwise `abandon` it."""

    made: float
    chats: int
    facts: int
    folder: Path
    _staged: Path
    _source: Path
    _key: bytes = field(repr=False)

    def finish(self) -> bytes:
        """Close the profile's own vault first. Returns the key for `Profile.open`."""
        try:
            with closing(Presence(self.folder)) as presence, presence.alone(), files.explained(_FAILED):
                self._forget_again()
                if self._own_key_file_fits():
                    # Today's passphrase and recovery code stay in force, and those they replaced stay retired.
                    for copy in self._staged.glob("keys*"):
                        copy.unlink()
                swap_in(self._staged, self.folder)
        finally:
            self.abandon()
        return self._key

    def abandon(self) -> None:
        shutil.rmtree(self._staged, ignore_errors=True)

    def _forget_again(self) -> None:
        log = ForgottenLog(self.folder, self._key)
        entries = log.read(self._source.parent)
        with closing(Vault(Database(self._staged / DATABASE_NAME, self._key))) as vault:
            forget_again(vault, Replay(vault.db, self._entries_in_vault() if entries is None else entries))
            vault.db.scrub()

    def _entries_in_vault(self) -> list[Entry]:
        if (self.folder / DATABASE_NAME).exists() and self._own_key_file_fits():
            with suppress(InglenookError), closing(Database(self.folder / DATABASE_NAME, self._key)) as db:
                return entries_in(db)
        return []

    def _own_key_file_fits(self) -> bool:
        keys = KeyFile(self.folder)
        return keys.is_whole and keys.holds(self._key)


class Restorer:
    """`key` is that of the profile's own vault, if it could be had."""

    def __init__(self, folder: Path, key: bytes | None) -> None:
        self._folder, self._key = folder, key
        self._kept = AutomaticBackups(folder, key)

    def copies(self) -> list[SavedCopy]:
        """The automatic backups, newest first, and then the replaced vaults."""
        return [*self._kept.listed(), *self._kept.replaced()]

    def prepare_newest(self, secret: str | None = None, work: Work | None = None) -> Restoration:
        """The newest automatic backup that passes every check."""
        from inglenook.vault.backups.archive import BadBackup

        for copy in self._kept.listed():
            with suppress(BadBackup):
                return self.prepare(copy.path, secret, work)
        raise InglenookError("There is no sound automatic backup here. If you have a backup file, choose that.")

    def prepare(self, path: Path, secret: str | None = None, work: Work | None = None) -> Restoration:
        """`secret` is the passphrase or recovery code of the backup's day. The profile's own backups need none."""
        from inglenook.vault.backups.archive import Backup, damaged

        backup, work = Backup(path), work or Work()
        with files.explained(_FAILED):
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            staged = Path(tempfile.mkdtemp(prefix=STAGING, dir=self._folder))
        try:
            with files.explained(_FAILED):
                backup.unpack_keys(staged)
                key = self._key_for(path, KeyFile(staged), secret)
                backup.unpack_database(staged, work)
            work.report("Checking the backup")
            chats, facts = _examine(staged / DATABASE_NAME, key)
            work.check()
            return Restoration(backup.made, chats, facts, self._folder, staged, path, key)
        except BaseException as error:
            shutil.rmtree(staged, ignore_errors=True)
            if isinstance(error, VaultDamaged | KeyFileDamaged):
                raise damaged(path) from error
            raise

    def _key_for(self, path: Path, keys: KeyFile, secret: str | None) -> bytes:
        # A vault may have been replaced only because its key files were lost. Its database is then the newest there is.
        keyless = path.is_dir() and not keys.is_whole
        if self._key and (keyless or keys.holds(self._key)):
            return self._key
        if keyless:
            raise KeyFileDamaged
        if keys.ways() == {"keychain"}:
            return keys.unlock_with_keychain()
        if not secret:
            raise NeedsBackupSecret("Enter the passphrase or recovery code that you had when this backup was made.")
        return keys.unlock_with_secret(secret)


def _examine(path: Path, key: bytes) -> tuple[int, int]:
    """How many chats and facts a sound database holds."""
    if not path.stat().st_size:
        raise VaultDamaged
    with closing(Vault(Database(path, key))) as vault:
        if vault.faults():
            raise VaultDamaged
        return vault.chats.count(), vault.facts.count("active")
