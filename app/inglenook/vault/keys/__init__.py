"""The vault's key, and the ways in that each wrap it: keychain, passphrase and recovery code."""

from inglenook.vault.keys.errors import KeychainUnavailable, KeyFileDamaged, KeyFileTooNew, WrongSecret
from inglenook.vault.keys.key_file import KeyFile
from inglenook.vault.keys.key_slots import Way
from inglenook.vault.keys.keychain import keychain_available

__all__ = [
    "KeyFile",
    "KeyFileDamaged",
    "KeyFileTooNew",
    "KeychainUnavailable",
    "Way",
    "WrongSecret",
    "keychain_available",
]
