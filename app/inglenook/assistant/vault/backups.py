"""Backing up an open vault, by hand and every day."""

import time
from dataclasses import dataclass
from pathlib import Path

from inglenook.assistant.common.events import Events
from inglenook.assistant.vault.restoring import Restorer
from inglenook.errors import Cancelled, InglenookError
from inglenook.vault.backups.archive import SUFFIX, may_be_replaced, write_backup
from inglenook.vault.backups.automatic import DAY, KEPT_DAYS, AutomaticBackups, SavedCopy
from inglenook.vault.backups.forgotten_log import ForgottenLog
from inglenook.vault.forgetting import ForgettingStore
from inglenook.vault.keys import KeyFile
from inglenook.vault.shared_lock import SharedLock
from inglenook.vault.vault import Vault
from inglenook.work import Work

BACKUP_CAVEAT = (
    f"What you delete stays in automatic backups, encrypted, until they expire within {KEPT_DAYS} days, "
    "and in a vault that a restore replaced until you delete that. "
    "Copies that you made yourself are beyond Inglenook’s reach."
)
"""Sentences that tell the user what deleting leaves in backups."""
_GIGABYTE = 10**9


@dataclass(frozen=True)
class BackupState:
    """`problem` is why the last automatic backup failed, if it did."""

    folder: Path
    folder_is_chosen: bool
    automatic: tuple[SavedCopy, ...]
    replaced: tuple[SavedCopy, ...]
    problem: str


class Backups:
    def __init__(
        self,
        folder: Path,
        key: bytes,
        shared_lock: SharedLock,
        vault: Vault,
        events: Events,
        forgotten_log: ForgottenLog,
    ) -> None:
        self._folder, self._key, self._shared_lock = folder, key, shared_lock
        self._vault, self._events, self._forgotten_log = vault, events, forgotten_log
        self._automatic = AutomaticBackups(folder, key)
        self._problem = ""

    def state(self) -> BackupState:
        kept = self._automatic
        chosen = kept.folder != kept.usual_folder
        return BackupState(kept.folder, chosen, tuple(kept.listed()), tuple(kept.replaced()), self._problem)

    @staticmethod
    def suggested_name() -> str:
        return f"Inglenook backup {time.strftime('%Y-%m-%d')}{SUFFIX}"

    def save_to(self, path: Path | str, work: Work | None = None) -> Path:
        """One encrypted file, which today's passphrase or recovery code opens anywhere. `path` may be a folder."""
        path, keys = Path(path), KeyFile(self._folder)
        if keys.ways() == {"keychain"}:
            raise InglenookError("No other computer could open this backup. Set a passphrase or recovery code first.")
        path = path / self.suggested_name() if path.is_dir() else path
        self._automatic.refuse_inside_profile(path)
        if not may_be_replaced(path):
            raise InglenookError(f"{path} is already there, and is not a backup. Choose another name.")
        write_backup(self._vault.db, keys, path, work or Work())
        return path

    def make_now(self, work: Work | None = None) -> None:
        """An automatic backup, ahead of its time."""
        try:
            self._automatic.make(self._vault.db, work or Work())
            self._thin()
            self._problem = ""
        except Cancelled:
            raise
        except InglenookError as error:
            self._problem = str(error)
            raise
        finally:
            self._events.changed("backups")

    def keep_up(self, work: Work | None = None, spare_new_vault: bool = False) -> None:
        """Make the day's backup if it is due, and let old ones expire."""
        vault, now = self._vault, time.time()
        wanted = vault.settings.get().automatic_backups and not (spare_new_vault and vault.counters.created > now - DAY)
        # One that is dated in the future was made while the clock was wrong.
        due = wanted and not any(abs(now - copy.made) < DAY for copy in self._automatic.listed())
        if due and (
            vault.chats.count() or vault.facts.count("active") or vault.counters.generation or vault.projects.listed()
        ):
            self.make_now(work)
        else:
            self._thin()

    def move_to(self, folder: Path | str | None, work: Work | None = None) -> None:
        """Keep automatic backups in this folder from now on; None is the profile's own."""
        self._automatic.move_to(Path(folder) if folder else None, work or Work())
        self._forgotten_log.save(self._vault.db)
        self._problem = ""
        self._events.changed("backups")

    def delete_all(self) -> None:
        """Automatic backups and replaced vaults."""
        try:
            self._automatic.remove_all()
        finally:
            self._events.changed("backups")

    # The next two are for `Memory` and `Assistant`. A public name here would be part of the library's interface.
    def _delete_wiped(self) -> None:
        """The last step of a wipe of memory. It does nothing at any other time."""
        store = ForgettingStore(self._vault.db)
        if store.wipe_is_unfinished:
            try:
                self._automatic.remove_all()
            except InglenookError:
                # It is named once. Trying at every start would delete the backups that were made since.
                store.note_wiping(False)
                raise
            store.note_wiping(False)

    def _finish_wipe(self) -> None:
        """Delete the backups that a wipe was killed too soon to delete. `state` tells of any that are out of reach."""
        try:
            self._delete_wiped()
        except InglenookError as error:
            self._problem = str(error)

    def restorer(self) -> Restorer:
        """Refuses now, and not after the long part, if another process is in the way."""
        with self._shared_lock.alone():
            return Restorer(self._folder, self._key)

    def _thin(self) -> None:
        self._automatic.thin(time.time(), self._vault.settings.get().backup_gigabytes * _GIGABYTE)
