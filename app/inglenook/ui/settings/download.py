"""A model download that outlives the page that shows it."""

from typing import Literal

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from inglenook.assistant import Assistant, Cancelled, InglenookError, ModelOffer, Progress, Work, get_model
from inglenook.models.catalog import EMBEDDER
from inglenook.ui.kit import tasks
from inglenook.ui.kit.banner import Banner
from inglenook.ui.kit.dialogs import tell
from inglenook.ui.kit.progress import ProgressRow
from inglenook.ui.kit.text import tr
from inglenook.ui.kit.widgets import column

State = Literal["idle", "running", "paused", "failed"]


class Download(QObject):
    """One at a time. An `offer` of None is the embedding model, or `every_helper` that memory uses."""

    changed = Signal()
    completed = Signal()
    _warned = Signal(str)

    def __init__(self, assistant: Assistant, window: QWidget) -> None:
        super().__init__(window)
        self.assistant, self._window = assistant, window
        self.state: State = "idle"
        self.offer: ModelOffer | None = None
        self.progress = Progress("")
        self.warning = self.problem = ""
        self._every_helper = False
        self._work = Work()
        self._warned.connect(self._warn)

    @classmethod
    def of(cls, assistant: Assistant, window: QWidget) -> "Download":
        known = (each for each in window.findChildren(cls) if each.assistant is assistant)
        return next(known, None) or cls(assistant, window)

    @property
    def running(self) -> bool:
        return self.state == "running"

    def start(self, offer: ModelOffer | None, every_helper: bool = False) -> None:
        if self.running:
            return
        self._every_helper = every_helper
        self.offer, self.warning, self.progress = offer, "", Progress(tr("Starting the download"))
        self._work = tasks.run_long(self, self._fetch, lambda _: self._complete(), self._stopped, self._advance)
        self._become("running")

    def resume(self) -> None:
        self.start(self.offer, self._every_helper)

    def pause(self) -> None:
        self._work.cancel()

    def discard(self) -> None:
        """Give up a paused or failed download, and delete what had arrived."""
        if (offer := self.offer) and not offer.installed:
            tasks.run(self, lambda: self._remove_unfinished(offer))
        self.warning = ""
        self._become("idle")

    def dismiss_warning(self) -> None:
        self.warning = ""
        self.changed.emit()

    def _remove_unfinished(self, offer: ModelOffer) -> None:
        if any(each.id == offer.id and not each.installed for each in self.assistant.models.offers()):
            self.assistant.models.remove(offer.id)

    def _fetch(self, work: Work) -> None:
        if self.offer:
            self.assistant.models.use(get_model(self.offer.id, work, self._warned.emit))
        elif self._every_helper:
            get_model(EMBEDDER, work, self._warned.emit)  # The others come along with any model.
        else:
            self.assistant.models.get_embedder(work)

    def _advance(self, progress: Progress) -> None:
        self.progress = progress
        self.changed.emit()

    def _warn(self, text: str) -> None:
        self.warning = f"{self.warning} {text}".strip()
        self.changed.emit()

    def _complete(self) -> None:
        self._become("idle")
        self.completed.emit()

    def _stopped(self, error: InglenookError) -> None:
        self.problem = str(error)
        self._become("paused" if isinstance(error, Cancelled) else "failed")
        if self.state == "failed" and not any(each.isVisible() for each in self._window.findChildren(DownloadPanel)):
            again = tr("You can retry in Settings, under Models.")
            tell(self._window, tr("The download stopped"), f"{error} {again}")

    def _become(self, state: State) -> None:
        self.state = state
        self.changed.emit()


class DownloadPanel(QWidget):
    """Progress with Pause, or why the download stopped and how to go on. Hidden when there is nothing to say."""

    def __init__(self, download: Download) -> None:
        super().__init__()
        self._download = download
        self.warning, self.outcome = Banner(), Banner(closable=False)
        self._progress = ProgressRow(tr("Pause"))
        self._progress.cancel_button.clicked.connect(download.pause)
        self.setLayout(column(self.warning, self.outcome, self._progress))
        self.warning.dismissed.connect(download.dismiss_warning)
        download.changed.connect(self.refresh)
        self.hide()

    def refresh(self) -> None:
        download = self._download
        self.setVisible(download.state != "idle" or bool(download.warning))
        self._progress.setVisible(download.running)
        self._progress.show_progress(download.progress)
        if not download.warning:
            self.warning.hide()
        elif self.warning.isHidden() or self.warning.text() != download.warning:
            self.warning.show_notice(download.warning, icon="warning")
        discard = (tr("Discard"), download.discard)
        if download.state == "paused":
            text = tr("The download is paused. What has arrived so far is kept.")
            self.outcome.show_notice(text, (tr("Resume"), download.resume), discard, icon="pause")
        elif download.state == "failed":
            self.outcome.show_error(download.problem, (tr("Retry"), download.resume), discard)
        else:
            self.outcome.hide()
