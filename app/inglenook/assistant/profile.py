"""A vault before it is open: creating it, and the ways in."""

import os
from contextlib import closing, suppress
from pathlib import Path

from inglenook.assistant.assistant import Assistant
from inglenook.assistant.common.events import Erased
from inglenook.assistant.models.runtime import Runtime
from inglenook.assistant.vault.profile_folders import current_profile_folder
from inglenook.assistant.vault.restoring import Restorer
from inglenook.errors import InglenookError
from inglenook.vault import lifecycle
from inglenook.vault.keys import KeychainUnavailable, KeyFile, Way
from inglenook.vault.shared_lock import SharedLock


class NeedsSecret(InglenookError):
    """The vault cannot be opened without asking for its passphrase or recovery code."""


def passphrase_from_environment() -> str:
    """The value of `INGLENOOK_PASSPHRASE`, which is empty if it is not set."""
    return os.environ.get("INGLENOOK_PASSPHRASE", "")


class Profile:
    """With no `folder`, the profile that is in use."""

    def __init__(self, folder: Path | str | None = None, runtime: Runtime | None = None) -> None:
        self.folder = Path(folder) if folder else current_profile_folder()
        self._keys, self._runtime = KeyFile(self.folder), runtime
        self._key_to_damaged: bytes | None = None

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def exists(self) -> bool:
        return lifecycle.exists(self.folder)

    def ways(self) -> set[Way]:
        """The key slots that are set, each of which opens the vault."""
        lifecycle.settle(self.folder)
        return self._keys.ways()

    def create(self, passphrase: str | None = None, keychain: bool = False) -> tuple[Assistant, str]:
        """A new vault, and its recovery code, which is not kept: show it to the user now."""
        key, recovery_code = lifecycle.create_key(self.folder, passphrase, keychain)
        return self.open(key), recovery_code

    def unlock(self, secret: str | None = None) -> Assistant:
        """Open with a passphrase or recovery code. With neither, try `INGLENOOK_PASSPHRASE` or else the keychain."""
        return self.open(self._key(secret))

    def open(self, key: bytes) -> Assistant:
        """Open with the vault's own key, such as `Restoration.finish` returns."""
        self._key_to_damaged = key
        with lifecycle.opening(self.folder):
            assistant = Assistant(self.folder, key, self._runtime)
        self._key_to_damaged = None
        return assistant

    def restorer(self, unasked: bool = True) -> Restorer:
        """For a closed, damaged or absent vault. If its key can be had `unasked`, its backups need no secret."""
        with suppress(InglenookError):
            return Restorer(self.folder, self._key_to_damaged or (self._key(None) if unasked else None))
        return Restorer(self.folder, None)

    def erase_damaged(self) -> Erased:
        """After `unlock` has raised `VaultDamaged`."""
        key = self._key_to_damaged or self._key(None)
        with closing(SharedLock(self.folder)) as shared_lock, shared_lock.alone():
            erased = Erased(lifecycle.erase(self.folder, key))
        shared_lock.remove_folder()
        return erased

    def _key(self, secret: str | None) -> bytes:
        ways = self.ways()
        if secret is not None or (secret := passphrase_from_environment()):
            return self._keys.unlock_with_secret(secret)
        if "keychain" not in ways:
            raise NeedsSecret("The vault is locked. Enter its passphrase or recovery code.")
        try:
            return self._keys.unlock_with_keychain()
        except KeychainUnavailable as error:
            raise NeedsSecret(str(error)) from error
