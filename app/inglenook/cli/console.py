"""How the commands print, ask for a yes and show progress."""

import json
import re
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Annotated

import typer

from inglenook.assistant import (
    InglenookError,
    Progress,
    Work,
)

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON and nothing else.")]
Yes = Annotated[bool, typer.Option("--yes", help="Go ahead without asking.")]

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
    """tqdm and Rich draw a bar too, but neither writes one plain line a step when the output is no terminal."""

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
