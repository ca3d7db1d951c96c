"""Why a key could not be had. None of these is ever a reason to make a new one."""

from inglenook.errors import InglenookError


class WrongSecret(InglenookError):
    """What was typed is neither the passphrase nor the recovery code."""


class KeychainUnavailable(InglenookError):
    """The keychain is absent, locked, or no longer holds this vault's entry."""


class KeyFileDamaged(InglenookError):
    """Neither the key file nor its spare is there and whole."""


class KeyFileTooNew(InglenookError):
    """The key file is whole, and was written by a later release."""
