"""Getting the reader, which the window and the Memory pane both offer."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from inglenook.assistant import Assistant, Cancelled, InglenookError, Progress, Work
from inglenook.ui.kit import tasks
from inglenook.ui.kit.progress import ProgressRow
from inglenook.ui.kit.text import size_text, tr
from inglenook.ui.kit.widgets import Action


class ReaderDownload(QObject):
    """It outlives the page that starts it. `problem` says why the last try failed."""

    changed = Signal()
    """It began or ended."""
    advanced = Signal()

    def __init__(self, assistant: Assistant, window: QWidget) -> None:
        super().__init__(window)
        self.assistant = assistant
        self.progress, self.problem = Progress(""), ""
        self._work: Work | None = None

    @classmethod
    def of(cls, assistant: Assistant, window: QWidget) -> "ReaderDownload":
        known = (each for each in window.findChildren(cls) if each.assistant is assistant)
        return next(known, None) or cls(assistant, window)

    @property
    def running(self) -> bool:
        return self._work is not None

    def action(self, afresh: bool = False) -> tuple[str, Action]:
        """For a banner."""
        text = tr("Download again ({size})") if afresh else tr("Download ({size})")
        return text.format(size=size_text(self.assistant.models.reader_download_size())), lambda: self._start(afresh)

    def cancel(self) -> None:
        """What has arrived is kept for the next try."""
        if self._work:
            self._work.cancel()

    def _start(self, afresh: bool) -> None:
        def fetch(work: Work) -> None:
            self.assistant.models.get_reader(work, afresh)

        if not self.running:
            self.progress, self.problem = Progress(tr("Starting the download")), ""
            self._work = tasks.run_long(self, fetch, self._ended, self._ended, self._advance)
            self.changed.emit()

    def _advance(self, progress: Progress) -> None:
        self.progress = progress
        self.advanced.emit()

    def _ended(self, error: InglenookError | None) -> None:
        self._work = None
        self.problem = "" if error is None or isinstance(error, Cancelled) else str(error)
        self.changed.emit()


class ReaderProgress(ProgressRow):
    """Visible while the download runs."""

    def __init__(self, download: ReaderDownload) -> None:
        super().__init__()
        self._download = download
        self.cancel_button.clicked.connect(download.cancel)
        download.changed.connect(self.refresh)
        download.advanced.connect(self.refresh)

    def refresh(self) -> None:
        self.show_progress(self._download.progress)
        self.setVisible(self._download.running)


def rereading_offer(count: int) -> str:
    return tr(
        "An earlier version wrote {count} of your memories, and it made mistakes. Inglenook can read those messages "
        "again and suggest corrections for you to approve."
    ).format(count=count)
