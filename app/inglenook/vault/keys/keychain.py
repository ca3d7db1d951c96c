"""The operating system's keychain. It holds a random wrapping key, which is useless without the key file."""

import contextlib
import secrets
from typing import TYPE_CHECKING

from inglenook.vault.keys.errors import KeychainUnavailable
from inglenook.vault.keys.key_slots import KEY_BYTES, KeySlot, unwrap, wrap

if TYPE_CHECKING:
    from keyring.backend import KeyringBackend

SERVICE = "Inglenook"
# Named one by one, because keyring also loads plug-ins that keep secrets in a readable file.
SYSTEM_BACKENDS = frozenset(
    f"keyring.backends.{name}" for name in ("SecretService", "Windows", "kwallet", "libsecret", "macOS")
)
_OTHER_WAYS = "Enter your passphrase or recovery code instead; nothing is lost."


def keychain_available() -> bool:
    """Whether this computer has a keychain of the system's own. It may still turn out to be locked."""
    return _backend() is not None


def store(key: bytes) -> KeySlot:
    """Make a keychain entry, and return the slot that it opens."""
    backend = _backend()
    if backend is None:
        raise KeychainUnavailable("This computer has no keychain that Inglenook can use. Choose a passphrase instead.")
    account, wrapping_key = f"vault-{secrets.token_hex(8)}", secrets.token_bytes(KEY_BYTES)
    try:
        backend.set_password(SERVICE, account, wrapping_key.hex())
        kept = backend.get_password(SERVICE, account) == wrapping_key.hex()
    except Exception:  # Back ends let their D-Bus and Win32 errors through.
        kept = False
    if not kept:
        raise KeychainUnavailable(
            "The keychain is locked or would not keep the key. Unlock it and try again, or choose a passphrase."
        )
    return wrap(key, "keychain", wrapping_key, account)


def load(slot: KeySlot | None) -> bytes:
    if slot is None or slot.account is None:
        raise KeychainUnavailable(f"This vault is not set up to open with the keychain. {_OTHER_WAYS}")
    backend = _backend()
    if backend is None:
        raise KeychainUnavailable(f"This computer's keychain cannot be reached. {_OTHER_WAYS}")
    try:
        entry = backend.get_password(SERVICE, slot.account)
    except Exception:
        raise KeychainUnavailable(f"The keychain is locked or did not answer. {_OTHER_WAYS}") from None
    with contextlib.suppress(ValueError):  # An entry that was edited is as good as none.
        if entry and (key := unwrap(slot, "keychain", bytes.fromhex(entry))):
            return key
    raise KeychainUnavailable(
        f"The keychain does not hold this vault's key: it was reset, or the vault is from elsewhere. {_OTHER_WAYS}"
    )


def discard(slot: KeySlot | None) -> None:
    """Remove a slot's entry if the keychain allows it. One left behind opens nothing once its slot is gone."""
    if slot and slot.account and (backend := _backend()):
        with contextlib.suppress(Exception):
            backend.delete_password(SERVICE, slot.account)


def _backend() -> "KeyringBackend | None":
    import keyring

    try:
        chosen = keyring.get_keyring()
        candidates: list[KeyringBackend] = list(getattr(chosen, "backends", [chosen]))
    except Exception:  # A configured back end that is broken or not installed.
        return None
    return next((backend for backend in candidates if type(backend).__module__ in SYSTEM_BACKENDS), None)
