"""A vault before it is open: creating it, and the ways in."""

import os
from pathlib import Path

from inglenook.assistant.assistant import Assistant
from inglenook.errors import InglenookError
from inglenook.paths import profile_folder
from inglenook.vault.keys import KeychainUnavailable, KeyFile, Way
from inglenook.vault.vault import DATABASE_NAME


class NeedsSecret(InglenookError):
    """The vault cannot be opened without asking for its passphrase or recovery code."""


def passphrase_from_environment() -> str:
    return os.environ.get("INGLENOOK_PASSPHRASE", "")


class Profile:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or profile_folder()
        self._keys = KeyFile(self.folder)

    @property
    def exists(self) -> bool:
        return self._keys.exists or (self.folder / DATABASE_NAME).exists()

    def ways(self) -> set[Way]:
        return self._keys.ways()

    def create(self, passphrase: str | None = None, keychain: bool = False) -> tuple[Assistant, str]:
        """A new vault, and its recovery code, which is not kept: show it to the user now."""
        key, recovery_code = self._keys.create(passphrase, keychain)
        return Assistant(self.folder, key), recovery_code

    def unlock(self, secret: str | None = None) -> Assistant:
        """Open with a passphrase or recovery code. With neither, try `INGLENOOK_PASSPHRASE` or else the keychain."""
        if secret is not None or (secret := passphrase_from_environment()):
            return Assistant(self.folder, self._keys.unlock_with_secret(secret))
        if "keychain" not in self.ways():
            raise NeedsSecret("The vault is locked. Enter its passphrase or recovery code.")
        try:
            return Assistant(self.folder, self._keys.unlock_with_keychain())
        except KeychainUnavailable as error:
            raise NeedsSecret(str(error)) from error
