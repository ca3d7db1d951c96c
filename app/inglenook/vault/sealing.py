"""Encrypts small files beside the database, each purpose under its own key made from the vault's."""

import hmac
import secrets
from pathlib import Path

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

_NONCE_BYTES = 12


def vault_id(key: bytes) -> str:
    """Tells one vault's files from another's in a folder that they share."""
    return derived(key, "id").hex()[:12]


def seal(key: bytes, purpose: str, data: bytes) -> bytes:
    nonce = secrets.token_bytes(_NONCE_BYTES)
    return nonce + AESGCM(derived(key, purpose)).encrypt(nonce, data, None)


def unseal(key: bytes, purpose: str, sealed: bytes) -> bytes | None:
    """None if it is damaged or another vault's."""
    try:
        return AESGCM(derived(key, purpose)).decrypt(sealed[:_NONCE_BYTES], sealed[_NONCE_BYTES:], None)
    except (InvalidTag, ValueError):
        return None


def read_sealed(path: Path, key: bytes, purpose: str) -> bytes | None:
    try:
        return unseal(key, purpose, path.read_bytes())
    except OSError:
        return None


def derived(key: bytes, purpose: str) -> bytes:
    return hmac.digest(key, f"inglenook:{purpose}".encode(), "sha256")
