"""The one way to run a call off the UI thread.

Callbacks run on the UI thread, and only while `owner` exists. An `InglenookError` (`Cancelled` is one) goes to
`on_error`, or without one to a small dialog. Anything else is a bug: it is raised again on the UI thread.
"""

import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from inglenook.errors import Cancelled, InglenookError
from inglenook.ui.kit.dialogs import tell
from inglenook.ui.kit.text import tr
from inglenook.work import Progress, Work

T = TypeVar("T")
OnError = Callable[[InglenookError], object]

PROGRESS_INTERVAL = 0.05


class _Runner(QObject):
    _posted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.queue = ThreadPoolExecutor(1, "vault")
        self.long_jobs: dict[Work, threading.Thread] = {}
        self.unfinished = 0
        self._posted.connect(self._call, Qt.ConnectionType.QueuedConnection)

    def post(self, call: Callable[[], object]) -> None:
        self._posted.emit(call)

    def _call(self, call: Callable[[], object]) -> None:
        call()


@cache
def _runner() -> _Runner:
    return _Runner()


def run(
    owner: QObject, call: Callable[[], T], on_done: Callable[[T], object] | None = None, on_error: OnError | None = None
) -> None:
    """For a short read or write. These run one at a time, in the order they were asked for."""
    _runner().queue.submit(_job(owner, call, on_done, on_error))


def run_long(
    owner: QObject,
    call: Callable[[Work], T],
    on_done: Callable[[T], object] | None = None,
    on_error: OnError | None = None,
    on_progress: Callable[[Progress], object] | None = None,
) -> Work:
    """For anything slow. It gets a thread of its own; cancel it through the returned `Work`."""
    work = Work(_throttled(owner, on_progress) if on_progress else None)
    job = _job(owner, partial(call, work), on_done, on_error, work)
    thread = _runner().long_jobs[work] = threading.Thread(target=job, daemon=True)
    thread.start()
    return work


def idle() -> bool:
    """Whether every call has finished and been answered."""
    return _runner().unfinished == 0


def finish(timeout: float = 10) -> None:
    """Before the vault closes: cancel the long jobs, and wait for them and for the queued writes."""
    jobs = dict(_runner().long_jobs)
    for work in jobs:
        work.cancel()
    deadline = time.monotonic() + timeout
    for thread in jobs.values():
        thread.join(max(0, deadline - time.monotonic()))
    _runner().queue.submit(lambda: None).result()


def _job(
    owner: QObject,
    call: Callable[[], T],
    on_done: Callable[[T], object] | None,
    on_error: OnError | None,
    work: Work | None = None,
) -> Callable[[], None]:
    runner = _runner()
    runner.unfinished += 1

    def answer(result: Any, error: Exception | None) -> None:
        runner.unfinished -= 1
        if work:
            del runner.long_jobs[work]
        if error is not None:
            _report(owner, error, on_error)
        elif on_done and isValid(owner):
            on_done(result)

    def job() -> None:
        try:
            runner.post(partial(answer, call(), None))
        except Exception as error:
            runner.post(partial(answer, None, error))

    return job


def _report(owner: QObject, error: Exception, on_error: OnError | None) -> None:
    expected = isinstance(error, InglenookError)
    if isValid(owner):
        shown = error if isinstance(error, InglenookError) else InglenookError(tr("That did not work. Try it again."))
        if on_error:
            on_error(shown)
        elif expected and not isinstance(error, Cancelled):
            tell(owner if isinstance(owner, QWidget) else None, tr("That did not work"), str(error))
    if not expected:
        raise error


def _throttled(owner: QObject, on_progress: Callable[[Progress], object]) -> Callable[[Progress], None]:
    runner = _runner()
    last_step, last_time = "", 0.0

    def show(progress: Progress) -> None:
        if isValid(owner):
            on_progress(progress)

    def report(progress: Progress) -> None:
        nonlocal last_step, last_time
        now = time.monotonic()
        if progress.step != last_step or 0 < progress.total == progress.done or now - last_time > PROGRESS_INTERVAL:
            last_step, last_time = progress.step, now
            runner.post(partial(show, progress))

    return report
