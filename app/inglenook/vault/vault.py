"""An open vault: one database and its stores."""

from collections.abc import Callable
from pathlib import Path

from inglenook.vault.attachments import AttachmentStore
from inglenook.vault.backups.automatic import AutomaticBackups
from inglenook.vault.chats import ChatStore
from inglenook.vault.counters import Counters
from inglenook.vault.database import DATABASE_FILES, DATABASE_NAME, Database, VaultDamaged, VaultError
from inglenook.vault.digests import DigestStore
from inglenook.vault.doubts import DoubtStore
from inglenook.vault.facts import FactStore
from inglenook.vault.messages import MessageStore
from inglenook.vault.migrations import migrate
from inglenook.vault.projects import ProjectStore
from inglenook.vault.server_choice import ServerStore
from inglenook.vault.settings import SettingsStore
from inglenook.vault.snapshot_layouts import LayoutStore

# Ids from here up belong to a vault in memory, so an id alone says where to look.
FIRST_UNSAVED_ID = 1_000_000_000


class Vault:
    def __init__(self, db: Database, before_migrating: Callable[[Database], None] | None = None) -> None:
        try:
            migrate(db, before_migrating)
        except BaseException:
            db.close()
            raise
        self.db = db
        self.attachments = AttachmentStore(db)
        self.chats = ChatStore(db)
        self.counters = Counters(db)
        self.digests = DigestStore(db)
        self.doubts = DoubtStore(db)
        self.facts = FactStore(db)
        self.layouts = LayoutStore(db)
        self.messages = MessageStore(db)
        self.projects = ProjectStore(db)
        self.server = ServerStore(db)
        self.settings = SettingsStore(db)

    @classmethod
    def open(cls, folder: Path, key: bytes) -> "Vault":
        path = folder / DATABASE_NAME
        if not path.exists():
            try:
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                path.touch(mode=0o600)
            except OSError as error:
                raise VaultError(
                    f"The vault could not be made in {folder}: {error.strerror}. Check that folder."
                ) from error
        return cls(Database(path, key), AutomaticBackups(folder, key).make_before_migrating)

    @classmethod
    def in_memory(cls) -> "Vault":
        """A vault for chats that must never reach the disk."""
        vault = cls(Database(None))
        tables = ("chats", "messages", "attachments")
        vault.db.run_many("INSERT INTO sqlite_sequence VALUES (?, ?)", [(table, FIRST_UNSAVED_ID) for table in tables])
        return vault

    @staticmethod
    def destroy(folder: Path) -> None:
        """Delete a closed vault's database. Its key goes afterwards: a database left keyless is a lock-out."""
        try:
            for name in DATABASE_FILES:
                (folder / name).unlink(missing_ok=True)
        except OSError as error:
            raise VaultError(
                f"The vault could not be erased: {error.strerror}. Close any other Inglenook window and try again."
            ) from error

    def faults(self) -> list[str]:
        """What SQLCipher's and SQLite's own checks find wrong; nothing for a sound vault."""
        try:
            if found := self.db.column("PRAGMA cipher_integrity_check"):
                # That reads the file directly, where a checkpoint that is under way looks like damage.
                self.db.column("PRAGMA wal_checkpoint(FULL)")
                with self.db.transaction():
                    found = self.db.column("PRAGMA cipher_integrity_check")
            found = found or self.db.column("PRAGMA quick_check")
        except VaultDamaged:
            return ["a page cannot be read"]
        return [fault for fault in found if fault != "ok"]

    def cipher_version(self) -> str:
        return str(self.db.value("PRAGMA cipher_version"))

    def close(self) -> None:
        self.db.close()
