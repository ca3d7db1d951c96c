"""What the window offers after an upgrade: the reader, and then a second reading of old memories."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from inglenook.assistant import Assistant, Changed, InglenookError
from inglenook.ui.kit import tasks
from inglenook.ui.kit.banner import Banner
from inglenook.ui.kit.text import tr
from inglenook.ui.kit.widgets import column
from inglenook.ui.reader_download import ReaderDownload, ReaderProgress, rereading_offer

READER_DECLINED, REREADING_OFFERED = "reader_declined", "rereading_offered"


@dataclass(frozen=True)
class _Due:
    needs_reader: bool = False
    offer_reader: bool = False
    facts_to_reread: int = 0


class UpgradeOffers(QWidget):
    """The reader is offered until it is declined, and rereading in one sitting only. The Memory pane keeps both."""

    settled = Signal(str)
    """The name under which the window is to note that an offer is not made again."""
    failed = Signal(object)

    def __init__(self, assistant: Assistant, window: QWidget) -> None:
        super().__init__()
        self._assistant, self._download = assistant, ReaderDownload.of(assistant, window)
        self._due, self._reads = _Due(), 0
        self._declined = self._rereading_shown = self._rereading_closed = False
        self.reader, self.rereading = Banner(), Banner()
        self._progress = ReaderProgress(self._download)
        self.setLayout(column(self.reader, self._progress, self.rereading, spacing=6))
        self.reader.dismissed.connect(self._decline)
        self.rereading.dismissed.connect(self._close_rereading)
        self._download.changed.connect(self._download_changed)
        self.hide()

    def refresh(self) -> None:
        self._reads += 1
        arrived = partial(self._arrived, self._reads)
        tasks.run_long(self, lambda _: self._read(), arrived, lambda _: arrived(_Due()))

    def hear(self, change: Changed) -> None:
        if "models" in change.topics or ("learning" in change.topics and not self.rereading.isHidden()):
            self.refresh()

    def _read(self) -> _Due:
        models, noted = self._assistant.models, self._assistant.settings().appearance
        queue = self._assistant.learning.queue()
        if not queue.needs_reader:
            is_news = self._rereading_shown or not noted.get(REREADING_OFFERED)
            return _Due(facts_to_reread=queue.facts_to_reread if is_news else 0)
        # With no chat model there is a more pressing download, which brings the reader along.
        with suppress(InglenookError):
            if not (noted.get(READER_DECLINED) or models.has_reader()) and models.active():
                return _Due(needs_reader=True, offer_reader=True)
        return _Due(needs_reader=True)

    def _arrived(self, read: int, due: _Due) -> None:
        if read == self._reads and due != self._due:
            self._due = due
            self._show()

    def _download_changed(self) -> None:
        self._due = _Due()
        self._show()
        if not self._download.running:
            self.refresh()

    def _show(self) -> None:
        download, count = self._download, 0 if self._rereading_closed else self._due.facts_to_reread
        if download.problem and self._due.needs_reader:
            self.reader.show_error(download.problem, (tr("Retry"), download.action()[1]))
        elif self._due.offer_reader and not (self._declined or download.running):
            text = tr("Inglenook needs one more download to learn from your chats.")
            self.reader.show_notice(text, download.action(), icon="memory")
        else:
            self.reader.hide()
        if count and self.reader.isHidden() and not download.running:
            yes, no = (partial(self._reread, accepted) for accepted in (True, False))
            self.rereading.show_notice(
                rereading_offer(count), (tr("Read them again"), yes), (tr("No thanks"), no), icon="memory"
            )
            if not self._rereading_shown:
                self._rereading_shown = True
                self.settled.emit(REREADING_OFFERED)
        else:
            self.rereading.hide()
        self.setVisible(download.running or not (self.reader.isHidden() and self.rereading.isHidden()))

    def _decline(self) -> None:
        self._declined, self._download.problem = True, ""
        self.settled.emit(READER_DECLINED)
        self._show()

    def _close_rereading(self) -> None:
        self._rereading_closed = True
        self._show()

    def _reread(self, accepted: bool) -> None:
        self._close_rereading()
        tasks.run(self, partial(self._assistant.learning.reread, accepted), on_error=self.failed.emit)
