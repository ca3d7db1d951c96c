"""Restoring a backup: check a copy of it, forget in it what has been forgotten since, then swap it in."""

import shutil
import tempfile
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path

from inglenook.errors import InglenookError
from inglenook.memory.forgetting.replay import forget_again
from inglenook.vault import files
from inglenook.vault.backups.automatic import STAGING, AutomaticBackups, SavedCopy
from inglenook.vault.backups.forgotten_log import ForgottenLog, Replay
from inglenook.vault.backups.server_choice import keep_todays_server
from inglenook.vault.backups.swap import swap_in
from inglenook.vault.database import DATABASE_NAME, Database, VaultDamaged
from inglenook.vault.keys import KeychainUnavailable, KeyFile, KeyFileDamaged, WrongSecret
from inglenook.vault.shared_lock import SharedLock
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
    _old_secret: str = field(repr=False)

    @property
    def revives_secret(self) -> bool:
        """Whether it took a passphrase or code that has since been replaced, which will now open the vault again."""
        return bool(self._old_secret)

    def finish(self) -> bytes:
        """Close the profile's own vault first. Returns the key for `Profile.open`."""
        try:
            with closing(SharedLock(self.folder)) as shared_lock, shared_lock.alone(), files.explained(_FAILED):
                self._forget_again()
                if KeyFile(self.folder).fits(self._key):
                    # Today's ways in stay in force, but someone who knows only an older one must not be locked out.
                    if self._old_secret:
                        KeyFile(self.folder).adopt(KeyFile(self._staged), self._old_secret)
                    for copy in self._staged.glob("keys*"):
                        copy.unlink()
                swap_in(self._staged, self.folder)
        finally:
            self.abandon()
        return self._key

    def abandon(self) -> None:
        shutil.rmtree(self._staged, ignore_errors=True)

    def _forget_again(self) -> None:
        entries = ForgottenLog(self.folder, self._key).read(self._source.parent)
        with closing(Vault(Database(self._staged / DATABASE_NAME, self._key))) as vault:
            forget_again(vault, Replay(vault.db, entries))
            keep_todays_server(vault.db, self.folder, self._key)
            vault.db.scrub()


class Restorer:
    """`key` is that of the profile's own vault, if it could be had."""

    def __init__(self, folder: Path, key: bytes | None) -> None:
        self._folder, self._key = folder, key

    def copies(self) -> list[SavedCopy]:
        """The automatic backups, newest first, and then the replaced vaults."""
        kept = AutomaticBackups(self._folder, self._key)
        return [*kept.listed(), *kept.replaced()]

    def prepare_newest(self, secret: str | None = None, work: Work | None = None) -> Restoration:
        """The newest automatic backup that passes every check."""
        from inglenook.vault.backups.archive import BadBackup

        self._unlock(secret)
        for copy in AutomaticBackups(self._folder, self._key).listed():
            with suppress(BadBackup):
                return self.prepare(copy.path, secret, work)
        if self._is_locked():
            # Where the backups are kept is sealed with the key.
            raise _ask_again(secret)
        raise InglenookError("There is no sound automatic backup here. If you have a backup file, choose that.")

    def prepare(self, path: Path | str, secret: str | None = None, work: Work | None = None) -> Restoration:
        """`secret` is a passphrase or recovery code: the backup's own or, for this vault's backups, today's."""
        from inglenook.vault.backups.archive import Backup, damaged

        path, work = Path(path), work or Work()
        backup = Backup(path)
        self._unlock(secret)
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
            old_secret = secret if secret and not self._key and KeyFile(self._folder).fits(key) else ""
            return Restoration(backup.made, chats, facts, self._folder, staged, path, key, old_secret)
        except BaseException as error:
            shutil.rmtree(staged, ignore_errors=True)
            if isinstance(error, VaultDamaged | KeyFileDamaged):
                raise damaged(path) from error
            raise

    def _unlock(self, secret: str | None) -> None:
        if secret and self._is_locked():
            with suppress(WrongSecret):
                self._key = KeyFile(self._folder).unlock_with_secret(secret)

    def _is_locked(self) -> bool:
        return not self._key and KeyFile(self._folder).is_whole

    def _key_for(self, path: Path, keys: KeyFile, secret: str | None) -> bytes:
        # A vault may have been replaced only because its key files were lost. Its database is then the newest there is.
        keyless = path.is_dir() and not keys.is_whole
        if self._key and (keyless or keys.holds(self._key)):
            return self._key
        if keyless:
            raise _ask_again(secret) if self._is_locked() else KeyFileDamaged
        # An older key file must not let the keychain round a lock.
        if "keychain" in keys.ways() and not self._is_locked():
            with suppress(KeychainUnavailable):
                return keys.unlock_with_keychain()
        if secret:
            return keys.unlock_with_secret(secret)
        if self._is_locked():
            raise NeedsBackupSecret(
                "Enter your passphrase or recovery code. For another vault's backup, enter the one of its day."
            )
        raise NeedsBackupSecret("Enter the passphrase or recovery code that you had when this backup was made.")


def _ask_again(secret: str | None) -> InglenookError:
    if secret:
        return WrongSecret("That does not open this vault. Check it and try again, or choose a backup file.")
    return NeedsBackupSecret("Enter your passphrase or recovery code.")


def _examine(path: Path, key: bytes) -> tuple[int, int]:
    """How many chats and facts a sound database holds."""
    if not path.stat().st_size:
        raise VaultDamaged
    with closing(Vault(Database(path, key))) as vault:
        if vault.faults():
            raise VaultDamaged
        return vault.chats.count(), vault.facts.count("active")
