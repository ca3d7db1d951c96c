"""Talking to the user. It all goes to standard error, which leaves standard output to the program being started."""

import os
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NoReturn

_SECONDS_BETWEEN_LOG_LINES = 15


class SetupError(Exception):
    """Setup cannot go on. The text names the cause and the remedy."""


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def agrees(question: str) -> bool:
    """False when nobody is there to ask."""
    if not (sys.stdin and sys.stdin.isatty()):
        return False
    print(f"{question} [Y/n] ", end="", file=sys.stderr, flush=True)
    answer = sys.stdin.readline()
    return bool(answer) and answer.strip().lower() in ("", "y", "yes")


class StatusLine:
    """One line redrawn in a terminal; a new line now and then in a log."""

    def __init__(self) -> None:
        self._started = self._printed = time.monotonic()
        self._width = 0

    def show(self, text: str) -> None:
        now = time.monotonic()
        minutes, seconds = divmod(int(now - self._started), 60)
        line = f"[{minutes}:{seconds:02}] {text}"
        if sys.stderr.isatty():
            self._draw(line[: shutil.get_terminal_size().columns - 1])
        elif now - self._printed >= _SECONDS_BETWEEN_LOG_LINES:
            self._printed = now
            say(line)

    def clear(self) -> None:
        if self._width:
            self._draw("")

    def _draw(self, line: str) -> None:
        print(f"\r{line:{self._width}}\r", end="", file=sys.stderr, flush=True)
        self._width = len(line)


@contextmanager
def explained() -> Iterator[None]:
    """Ends the program with a sentence, and no traceback, if setup fails or is interrupted."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the jobs are stopped too.
    try:
        yield
    except SetupError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"Setup failed: {error}. Check that the disk has room and the folder is yours, then run this again.")
    except KeyboardInterrupt:
        say("Setup was interrupted. Run the same command again to carry on.")
        sys.exit(130)


def launch(prepare: Callable[[], list[str]]) -> NoReturn:
    """Run `prepare`, then become the command that it returns."""
    with explained():
        command = prepare()
    if sys.platform == "win32":
        # There, exec hands the console back to the shell while the program is still running.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)
