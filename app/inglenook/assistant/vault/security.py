"""The ways into an open vault."""

from pathlib import Path

from inglenook.assistant.common.events import Events
from inglenook.errors import InglenookError
from inglenook.vault.keys import KeychainUnavailable, KeyFile, Way
from inglenook.vault.vault import Vault


class Security:
    def __init__(self, folder: Path, key: bytes, vault: Vault, events: Events) -> None:
        self._key, self._vault, self._events = key, vault, events
        self._file = KeyFile(folder)

    def ways(self) -> set[Way]:
        """The key slots that are set, each of which opens the vault."""
        return self._file.ways()

    def set_passphrase(self, passphrase: str) -> None:
        self._file.set_passphrase(self._key, passphrase)

    def add_keychain(self) -> None:
        self._file.add_keychain(self._key)

    def remove(self, way: Way) -> None:
        """Refuses to remove the last, or the last that is known to work."""
        if (left := self.ways() - {way}) and not any(map(self._is_sure, left)):
            raise InglenookError(
                "That is the last way in that is sure to work. First confirm that you have saved a recovery code, "
                "or set up a passphrase or the keychain."
            )
        self._file.remove_way(way)
        if way != "keychain":
            # With no code there is nothing to be reminded of, and with no passphrase nothing to unlock with.
            changes = {"recovery_code_saved": True} if way == "recovery" else {"lock_after_minutes": 0}
            self._vault.settings.update(**changes)
        self._events.changed("settings")

    def new_recovery_code(self) -> str:
        """The old code stops working. Set `recovery_code_saved` once the user has this one."""
        if self.ways() == {"recovery"}:
            raise InglenookError("This code is your only way in, and a new one could be lost. Set a passphrase first.")
        # Nothing may fail once the old code is retired, or the new one would never be shown.
        self._vault.settings.update(recovery_code_saved=False)
        code = self._file.new_recovery_code(self._key)
        self._events.changed("settings")
        return code

    def _is_sure(self, way: Way) -> bool:
        if way == "recovery":
            return self._vault.settings.get().recovery_code_saved
        try:
            return way == "passphrase" or bool(self._file.unlock_with_keychain())
        except KeychainUnavailable:
            return False
