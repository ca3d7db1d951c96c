"""A line of progress with Cancel."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtWidgets import QProgressBar, QWidget

from inglenook.errors import Cancelled, InglenookError
from inglenook.ui.kit import tasks
from inglenook.ui.kit.text import tr
from inglenook.ui.kit.widgets import button, column, label, row
from inglenook.work import Progress, Work

T = TypeVar("T")
STEPS = 1000


class ProgressRow(QWidget):
    """Runs one long job at a time, and is visible only while it does."""

    def __init__(self, cancel_text: str = "") -> None:
        super().__init__()
        self._work: Work | None = None
        self._step = label(role="muted")
        self._bar = QProgressBar(textVisible=False)
        self._bar.setAccessibleName(tr("Progress"))
        self.cancel_button = button(cancel_text or tr("Cancel"), self.cancel)
        layout = row(column(self._step, self._bar, spacing=6), self.cancel_button, spacing=16)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.hide()

    @property
    def running(self) -> bool:
        return self._work is not None

    def start(
        self,
        step: str,
        call: Callable[[Work], T],
        on_done: Callable[[T], object],
        on_error: tasks.OnError,
        on_cancelled: Callable[[], object] | None = None,
    ) -> Work:
        """A cancelled job is no error: it calls `on_cancelled` alone."""

        def done(result: T) -> None:
            self._end()
            on_done(result)

        def failed(error: InglenookError) -> None:
            self._end()
            if not isinstance(error, Cancelled):
                on_error(error)
            elif on_cancelled:
                on_cancelled()

        self.cancel_button.setEnabled(True)
        self.show_progress(Progress(step))
        self.show()
        self._work = tasks.run_long(self, call, done, failed, self.show_progress)
        return self._work

    def show_progress(self, progress: Progress) -> None:
        self._step.setText(progress_text(progress))
        self._bar.setRange(0, STEPS if progress.total else 0)
        if progress.total:
            self._bar.setValue(min(STEPS, STEPS * progress.done // progress.total))

    def cancel(self) -> None:
        if self._work:
            self._work.cancel()
            self.cancel_button.setEnabled(False)

    def _end(self) -> None:
        self._work = None
        self.hide()


def progress_text(progress: Progress) -> str:
    share = f" {min(100, 100 * progress.done // progress.total)}%" if progress.total else ""
    return f"{progress.step.rstrip('.…')}…{share}"
