"""What the commands share: printing, asking, progress, and opening the vault."""

import getpass
import json
import re
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Annotated, TypeVar

import typer

from inglenook.assistant import (
    Assistant,
    InglenookError,
    NeedsSecret,
    Profile,
    Progress,
    Work,
    WrongSecret,
    keychain_available,
    passphrase_from_environment,
    profile_names,
)

T = TypeVar("T")
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON and nothing else.")]
Yes = Annotated[bool, typer.Option("--yes", help="Go ahead without asking.")]

_TRIES = 3
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def interactive() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty()


def show(text: str = "", end: str = "\n") -> None:
    """Print to standard output. A terminal is not given control characters, with which text could command it."""
    print(_CONTROLS.sub("", text) if sys.stdout.isatty() else text, end=end, flush=True)


def remark(text: str) -> None:
    """Print to standard error, so that standard output holds only the result."""
    print(_CONTROLS.sub("", text), file=sys.stderr, flush=True)


def show_json(value: object) -> None:
    print(json.dumps(value), flush=True)


def day(moment: float) -> str:
    return f"{datetime.fromtimestamp(max(moment, 86400)):%Y-%m-%d}"


def require_yes(yes: bool, warning: str) -> None:
    if not yes and not (interactive() and typer.confirm(f"{warning} Go ahead?", err=True)):
        raise InglenookError(f"{warning} Nothing was changed; add --yes to go ahead.")


@contextmanager
def progress(bar: bool = True) -> Iterator[Work]:
    """Work that Ctrl-C cancels. Its progress goes to standard error: a bar in a terminal, else a line a step."""
    meter = _Meter()
    work = Work(meter.show if bar else None)
    in_main_thread = threading.current_thread() is threading.main_thread()

    def interrupt(*_: object) -> None:
        if work.cancelled:
            raise KeyboardInterrupt
        work.cancel()

    previous = signal.signal(signal.SIGINT, interrupt) if in_main_thread else None
    try:
        yield work
    finally:
        if previous:
            signal.signal(signal.SIGINT, previous)
        meter.clear()


class _Meter:
    def __init__(self) -> None:
        self._step = self._line = ""

    def show(self, progress: Progress) -> None:
        """A step with no name clears the line, for other output to use."""
        step = _CONTROLS.sub("", progress.step)
        if not step:
            self.clear()
        elif sys.stderr.isatty():
            share = progress.done / progress.total if progress.total else None
            line = f"{step[:46]}…" if share is None else f"{step[:46]} [{'#' * round(share * 20):<20}] {share:.0%}"
            if line != self._line:
                print(f"\r{line:<{len(self._line)}}", end="", file=sys.stderr, flush=True)
                self._line = line
        elif step != self._step:
            remark(f"{step}…")
        self._step = step

    def clear(self) -> None:
        if self._line:
            print(f"\r{'':<{len(self._line)}}\r", end="", file=sys.stderr, flush=True)
            self._line = ""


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


def project_id(assistant: Assistant, name: str | None) -> int | None:
    return None if name is None else assistant.projects.named(name).id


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
