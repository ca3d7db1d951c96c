"""The ways into an open vault."""

from inglenook.assistant.core import Core
from inglenook.errors import InglenookError
from inglenook.vault.keys import KeychainUnavailable, KeyFile, Way


class Security:
    def __init__(self, core: Core, key: bytes) -> None:
        self._core, self._key, self._file = core, key, KeyFile(core.folder)

    def ways(self) -> set[Way]:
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
            self._core.vault.settings.update(**changes)
        self._core.changed("settings")

    def new_recovery_code(self) -> str:
        """The old code stops working. Set `recovery_code_saved` once the user has this one."""
        if self.ways() == {"recovery"}:
            raise InglenookError("This code is your only way in, and a new one could be lost. Set a passphrase first.")
        # Nothing may fail once the old code is retired, or the new one would never be shown.
        self._core.vault.settings.update(recovery_code_saved=False)
        code = self._file.new_recovery_code(self._key)
        self._core.changed("settings")
        return code

    def _is_sure(self, way: Way) -> bool:
        if way == "recovery":
            return self._core.vault.settings.get().recovery_code_saved
        try:
            return way == "passphrase" or bool(self._file.unlock_with_keychain())
        except KeychainUnavailable:
            return False
