"""The ways into an open vault."""

from inglenook.assistant.core import Core
from inglenook.vault.keys import KeyFile, Way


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
        """Refuses to remove the last."""
        self._file.remove_way(way)
        if way != "keychain":
            # With no code there is nothing to be reminded of, and with no passphrase nothing to unlock with.
            changes = {"recovery_code_saved": True} if way == "recovery" else {"lock_after_minutes": 0}
            self._core.vault.settings.update(**changes)
        self._core.changed("settings")

    def new_recovery_code(self) -> str:
        """The old code stops working. Set `recovery_code_saved` once the user has this one."""
        code = self._file.new_recovery_code(self._key)
        self._core.vault.settings.update(recovery_code_saved=False)
        self._core.changed("settings")
        return code
