"""Progress and cancellation for anything that takes long."""

import threading
from collections.abc import Callable
from dataclasses import dataclass

from inglenook.errors import Cancelled


@dataclass(frozen=True)
class Progress:
    """How far a step is. `total` is 0 when its size is unknown."""

    step: str
    done: int = 0
    total: int = 0


class Work:
    """Handed to a long call, which reports through it. Any other thread may cancel it."""

    def __init__(self, on_progress: Callable[[Progress], None] | None = None) -> None:
        self._on_progress = on_progress
        self._wanted: Callable[[], bool] = lambda: True
        self._cancelled = threading.Event()

    @property
    def cancelled(self) -> bool:
        return self._cancelled.is_set() or not self._wanted()

    def cancel(self) -> None:
        self._cancelled.set()

    def check(self) -> None:
        """Raise `Cancelled` if the work was cancelled."""
        if self.cancelled:
            raise Cancelled

    def quietly(self) -> "Work":
        """For a part of this work whose own progress would only confuse. It is cancelled with this."""
        return Work().for_as_long_as(lambda: not self.cancelled)

    def for_as_long_as(self, wanted: Callable[[], bool]) -> "Work":
        """Work that reports where this does, and is cancelled once it is no longer `wanted`."""
        other = Work(self._on_progress)
        other._wanted = wanted
        return other

    def report(self, step: str, done: int = 0, total: int = 0) -> None:
        if self._on_progress:
            self._on_progress(Progress(step, done, total))
