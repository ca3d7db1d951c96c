"""Sealing the vault's key under one secret."""

import secrets
import unicodedata
from typing import Literal

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.argon2 import Argon2id
from pydantic import BaseModel, ConfigDict, Field

from inglenook.errors import InglenookError

Way = Literal["keychain", "passphrase", "recovery"]
"""The kind of a key slot: "keychain", "passphrase" or "recovery"."""
KEY_BYTES = 32


class KeyRecord(BaseModel):
    model_config = ConfigDict(frozen=True, ser_json_bytes="hex", val_json_bytes="hex")


class Argon2Parameters(KeyRecord):
    """Argon2id at RFC 9106's second recommended setting. The bounds keep a foreign file from taking the machine."""

    salt: bytes = Field(default_factory=lambda: secrets.token_bytes(16), min_length=16, max_length=64)
    memory_kib: int = Field(default=64 * 1024, ge=1024, le=2 * 1024 * 1024)
    passes: int = Field(default=3, ge=1, le=32)
    lanes: int = Field(default=4, ge=1, le=64)

    def derive(self, secret: str) -> bytes:
        # Keyboards and systems compose accents differently, and an environment variable may hold lone surrogates.
        typed = unicodedata.normalize("NFKC", secret).encode("utf-8", "surrogatepass")
        argon = Argon2id(
            salt=self.salt, length=KEY_BYTES, iterations=self.passes, lanes=self.lanes, memory_cost=self.memory_kib
        )
        try:
            return argon.derive(typed)
        except MemoryError:
            raise InglenookError(
                "There is not enough free memory to open the vault. Close another program and try again."
            ) from None


class KeySlot(KeyRecord):
    """The key, sealed for one way in. A typed secret has `argon2id`; the keychain's secret has an `account`."""

    nonce: bytes = Field(min_length=12, max_length=12)
    sealed: bytes
    argon2id: Argon2Parameters | None = None
    account: str | None = None


def wrap_typed(key: bytes, way: Way, secret: str) -> KeySlot:
    stretching = Argon2Parameters()
    return wrap(key, way, stretching.derive(secret)).model_copy(update={"argon2id": stretching})


def unwrap_typed(slot: KeySlot, way: Way, secret: str) -> bytes | None:
    return unwrap(slot, way, slot.argon2id.derive(secret)) if slot.argon2id else None


def wrap(key: bytes, way: Way, wrapping_key: bytes, account: str | None = None) -> KeySlot:
    nonce = secrets.token_bytes(12)
    return KeySlot(nonce=nonce, sealed=AESGCM(wrapping_key).encrypt(nonce, key, _label(way)), account=account)


def unwrap(slot: KeySlot, way: Way, wrapping_key: bytes) -> bytes | None:
    """The vault's key, or None when the wrapping key is not the right one."""
    try:
        return AESGCM(wrapping_key).decrypt(slot.nonce, slot.sealed, _label(way))
    except InvalidTag:
        return None


def _label(way: Way) -> bytes:
    return f"inglenook:{way}".encode()
