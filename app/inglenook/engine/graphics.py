"""The graphics card's last failure, kept between runs as an empty file whose name says how and whose date says when."""

import time
from contextlib import suppress
from datetime import date
from pathlib import Path

from inglenook.paths import home

# A hang is not risked again for this long, by when the driver may have been updated.
AVOIDED_DAYS = 7
_RETRY = "To try it now, switch “Use the graphics card” off and on in Settings (inglenook models gpu on)."


def note_failure(hung: bool = False) -> None:
    with suppress(OSError):
        home().mkdir(mode=0o700, parents=True, exist_ok=True)
        _record(hung).touch(0o600)


def forget_failure() -> None:
    for hung in (True, False):
        with suppress(OSError):
            _record(hung).unlink()


def is_avoided() -> bool:
    """A crash costs a moment, and may have been for lack of memory, so only a hang keeps us away."""
    return (when := _when(hung=True)) is not None and abs(time.time() - when) < AVOIDED_DAYS * 86400


def last_failure() -> str:
    """In words for the user. Empty if it has not failed, or has run a model since."""
    if is_avoided():
        return (
            f"The graphics driver failed to answer on {date.fromtimestamp(_when(hung=True) or 0)}, so for "
            f"{AVOIDED_DAYS} days the model runs on the processor, which is slower. Update the driver. {_RETRY}"
        )
    if (when := _when(hung=False)) is not None:
        return (
            f"The card or its driver failed on {date.fromtimestamp(when)}, so the model ran on the processor. "
            "It is tried again at the next start. If it keeps failing, update the driver."
        )
    return ""


def _when(hung: bool) -> float | None:
    try:
        return _record(hung).stat().st_mtime
    except OSError:
        return None


def _record(hung: bool) -> Path:
    return home() / ("graphics-hung" if hung else "graphics-failed")
