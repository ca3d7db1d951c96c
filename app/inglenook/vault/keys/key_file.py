"""Creating a vault's key, unlocking it, and changing the ways in."""

import contextlib
import hmac
import secrets
from collections.abc import Callable
from pathlib import Path

from inglenook.errors import InglenookError
from inglenook.vault import sealing
from inglenook.vault.keys import keychain as system_keychain
from inglenook.vault.keys import recovery
from inglenook.vault.keys.errors import KeyFileDamaged, WrongSecret
from inglenook.vault.keys.key_slots import KEY_BYTES, KeySlot, Way, unwrap_typed, wrap_typed
from inglenook.vault.keys.storage import KeyFileContents, Storage, encode


class KeyFile:
    """The key file of one profile folder. Every call reads the disk afresh, so other processes' changes count."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._storage = Storage(folder)

    @property
    def exists(self) -> bool:
        """Whether the key file or its spare is there, whole or not."""
        return self._storage.exists

    @property
    def is_whole(self) -> bool:
        with contextlib.suppress(InglenookError):
            return bool(self._read())
        return False

    def ways(self) -> set[Way]:
        return set(self._read().ways)

    def create(self, passphrase: str | None, keychain: bool) -> tuple[bytes, str]:
        """Make the key of a new vault. Returns it with the recovery code, which cannot be shown again."""
        if passphrase is None and not keychain:
            raise InglenookError("The vault needs a way in. Choose a passphrase, or use the keychain.")
        key, code = secrets.token_bytes(KEY_BYTES), recovery.new_code()
        ways: dict[Way, KeySlot] = {}
        if passphrase is not None:
            ways["passphrase"] = _passphrase_slot(key, passphrase)
        ways["recovery"] = _recovery_slot(key, code)
        with self._storage.locked():
            self._refuse_if_taken()
            if keychain:
                ways["keychain"] = system_keychain.store(key)
            try:
                self._storage.write(KeyFileContents(key_check=_key_check(key), ways=ways))
            except OSError:
                # Half a key file would block the next try, with a recovery code that nobody has seen.
                self._storage.delete()
                system_keychain.discard(ways.get("keychain"))
                raise
        return key, code

    def unlock_with_keychain(self) -> bytes:
        key = system_keychain.load(self._read().ways.get("keychain"))
        self._storage.mend()
        return key

    def unlock_with_secret(self, text: str) -> bytes:
        """Unlock with the passphrase or the recovery code, whichever `text` is."""
        _, key = self._way_of(text)
        self._storage.mend()
        self.resume_keychain(key)
        return key

    def adopt(self, older: "KeyFile", secret: str) -> None:
        """Let the `secret` that opens an older copy of this key file open this one. The other ways stay."""
        way, key = older._way_of(secret)
        self._set_way(key, way, lambda: older._read().ways[way])

    def _way_of(self, text: str) -> tuple[Way, bytes]:
        ways = self._read().ways
        attempts: dict[Way, str] = {"recovery": recovery.canonical(text)} if recovery.looks_like_code(text) else {}
        attempts["passphrase"] = text
        for way, secret in attempts.items():
            if way in ways and (key := unwrap_typed(ways[way], way, secret)):
                return way, key
        raise WrongSecret(_wrong_secret_message(set(ways)))

    def holds(self, key: bytes) -> bool:
        return hmac.compare_digest(self._read().key_check, _key_check(key))

    def fits(self, key: bytes) -> bool:
        return self.is_whole and self.holds(key)

    def portable(self) -> bytes:
        """The key file as a backup holds it: without the keychain, unless that is the only way in."""
        contents = self._read()
        return encode(KeyFileContents(key_check=contents.key_check, ways=_typed(contents) or contents.ways))

    def suspend_keychain(self, key: bytes) -> None:
        """The keychain opens nothing until a secret has been typed, so restarting does not get round a lock."""
        with self._storage.locked():
            contents = self._read()
            if (slot := contents.ways.get("keychain")) and (typed := _typed(contents)):
                sealed = sealing.seal(key, "keychain", slot.model_dump_json().encode())
                self._storage.write(KeyFileContents(key_check=contents.key_check, ways=typed, suspended=sealed))

    def resume_keychain(self, key: bytes) -> None:
        if not self._read().suspended:
            return
        # A full disk must not keep the owner out; the next unlock tries again.
        with contextlib.suppress(InglenookError), self._storage.locked():
            contents = self._read()
            if slot := sealing.unseal(key, "keychain", contents.suspended or b""):
                ways: dict[Way, KeySlot] = {"keychain": KeySlot.model_validate_json(slot), **contents.ways}
                self._storage.write(KeyFileContents(key_check=contents.key_check, ways=ways))

    def set_passphrase(self, key: bytes, passphrase: str) -> None:
        self._set_way(key, "passphrase", lambda: _passphrase_slot(key, passphrase))

    def add_keychain(self, key: bytes) -> None:
        """Also the cure for a keychain that was reset: the old entry is replaced."""
        self._set_way(key, "keychain", lambda: system_keychain.store(key))

    def new_recovery_code(self, key: bytes) -> str:
        """Issue a code. The previous one stops working."""
        code = recovery.new_code()
        self._set_way(key, "recovery", lambda: _recovery_slot(key, code))
        return code

    def remove_way(self, way: Way) -> None:
        with self._storage.locked():
            contents = self._read()
            remaining = {name: slot for name, slot in contents.ways.items() if name != way}
            if not remaining:
                raise InglenookError("That is the last way into this vault. Add another before you remove it.")
            self._storage.write(contents.with_ways(remaining))
        system_keychain.discard(contents.ways.get(way))

    def destroy(self) -> None:
        """Delete the key file, its spare and the keychain entry. The database can never be read again."""
        if not self.exists:
            return
        with self._storage.locked():
            with contextlib.suppress(InglenookError):
                system_keychain.discard(self._read().ways.get("keychain"))
            self._storage.delete()

    def _set_way(self, key: bytes, way: Way, make_slot: Callable[[], KeySlot]) -> None:
        with self._storage.locked():
            contents = self._read()
            if not self.holds(key):
                raise InglenookError("The key file now belongs to another vault. Restart Inglenook and try again.")
            self._storage.write(contents.with_ways({**contents.ways, way: make_slot()}))
        system_keychain.discard(contents.ways.get(way))

    def _read(self) -> KeyFileContents:
        if not self.exists:
            self._refuse_if_taken()
            raise InglenookError(f"There is no vault in {self._folder} yet. Start Inglenook to create one.")
        return self._storage.read()

    def _refuse_if_taken(self) -> None:
        if self.exists:
            raise InglenookError(f"There is already a vault in {self._folder}. Unlock that one instead.")
        if (self._folder / "vault.db").exists():
            raise KeyFileDamaged(
                f"The vault in {self._folder} is there, but its key file is missing. Your chats are untouched. "
                "Put back the file named “keys” from any copy of that folder, or restore a backup."
            )


def _typed(contents: KeyFileContents) -> dict[Way, KeySlot]:
    return {way: slot for way, slot in contents.ways.items() if way != "keychain"}


def _passphrase_slot(key: bytes, passphrase: str) -> KeySlot:
    if not passphrase.strip():
        raise InglenookError("The passphrase is empty. Choose one; a few unrelated words work well.")
    return wrap_typed(key, "passphrase", passphrase)


def _recovery_slot(key: bytes, code: str) -> KeySlot:
    return wrap_typed(key, "recovery", recovery.canonical(code))


def _key_check(key: bytes) -> bytes:
    return hmac.digest(key, b"inglenook:key-check", "sha256")


def _wrong_secret_message(ways: set[Way]) -> str:
    if "passphrase" in ways:
        other = ", or enter your recovery code" if "recovery" in ways else ""
        return f"That passphrase is wrong. Check Caps Lock and try again{other}."
    if "recovery" in ways:
        return (
            "That is not this vault's recovery code, and it has no passphrase. "
            "Enter the newest code that you saved: six groups of four letters and digits."
        )
    return "This vault opens only with the keychain. Unlock the keychain on the computer that made it."
