"""Opening the vault for a command: asking for its passphrase, or creating it on first use."""

import getpass
import sys
from collections.abc import Callable
from typing import TypeVar

import typer

from inglenook.assistant import (
    Assistant,
    InglenookError,
    NeedsSecret,
    Profile,
    WrongSecret,
    keychain_available,
    passphrase_from_environment,
    profile_names,
)
from inglenook.cli.console import interactive, progress, remark

T = TypeVar("T")

_TRIES = 3


def open_assistant(profile: Profile | None = None) -> Assistant:
    """Open the vault, creating it on first use. Use the result in a `with` block."""
    profile = profile or Profile()
    if not profile.exists:
        if profile_names():
            raise InglenookError(
                f"There is no profile named “{profile.name}”. Check the name, or make it with `inglenook profiles add`."
            )
        return create_vault(profile)
    assistant = unlock(profile)
    try:
        with progress(bar=sys.stderr.isatty()) as work:
            assistant.backups.keep_up(work, spare_new_vault=True)
    except InglenookError as error:
        remark(f"Today’s backup was not made. {error}")
    if interactive() and not assistant.settings().recovery_code_saved:
        remark("You have not saved a recovery code. `inglenook ways recovery` makes a new one.")
    return assistant


def unlock(profile: Profile) -> Assistant:
    try:
        return profile.unlock()
    except NeedsSecret as error:
        return with_typed_secret(profile.unlock, error)


def with_typed_secret(attempt: Callable[[str], T], why: InglenookError) -> T:
    """Asks for a passphrase or recovery code, a few times if need be."""
    if not interactive():
        if passphrase_from_environment():
            raise why
        raise InglenookError(f"{why} Run this in a terminal, or set INGLENOOK_PASSPHRASE to it.") from why
    remark(str(why))
    for _ in range(_TRIES - 1):
        try:
            return attempt(ask_secret("Passphrase or recovery code: "))
        except WrongSecret as error:
            remark(str(error))
    return attempt(ask_secret("Passphrase or recovery code: "))


def new_passphrase() -> str:
    while True:
        first = ask_secret("Choose a passphrase: ")
        if first.strip() and first == ask_secret("Type it again: "):
            return first
        remark("Those differ. Try again." if first.strip() else "The passphrase cannot be empty. Try again.")


def ask_secret(prompt: str) -> str:
    try:
        return getpass.getpass(prompt)
    except EOFError:
        raise typer.Abort from None


def create_vault(profile: Profile) -> Assistant:
    passphrase: str | None = passphrase_from_environment() or None
    asking, keychain = not passphrase and interactive(), not passphrase and keychain_available()
    if asking:
        remark("Welcome to Inglenook. Your chats and memories are kept in an encrypted vault on this computer.")
        keychain = keychain and typer.confirm("Open it with this computer's keychain?", default=True, err=True)
        passphrase = None if keychain else new_passphrase()
    if not (passphrase or keychain):
        raise InglenookError(
            "There is no vault yet, and no keychain to protect one. "
            "Run `inglenook chat` in a terminal to choose a passphrase, or set INGLENOOK_PASSPHRASE."
        )
    assistant, code = profile.create(passphrase, keychain)
    remark(f"Made a new vault. Save this recovery code: it opens the vault if all else fails.\n\n    {code}\n")
    if asking and typer.confirm("Have you saved it?", err=True):
        assistant.change_settings(recovery_code_saved=True)
    return assistant
