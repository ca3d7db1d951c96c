"""The pane's standing banners: a layer that is off, why nothing is being learned, and the offer to read again."""

from functools import partial

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QWidget

from inglenook.ui.kit.banner import Banner
from inglenook.ui.kit.text import tr
from inglenook.ui.reader_download import ReaderDownload, ReaderProgress, rereading_offer
from inglenook.ui.settings.host import Host, Watcher


class Alerts(QObject):
    """They share the dialog's one slot while `pane` is on screen. One that is dismissed comes back under Learning."""

    def __init__(self, host: Host, pane: QWidget) -> None:
        super().__init__(pane)
        self._host, self._place, self._on_screen = host, "", False
        self._download = ReaderDownload.of(host.assistant, host.dialog.parentWidget() or host.dialog)
        self._reason, self._needs_reader, self._has_reader, self._to_reread = "", False, False, 0
        self._layers_off, self._dismissed = frozenset[str](), set[Banner]()
        self._off, self._problem, self._rereading = Banner(closable=False), Banner(), Banner()
        self._progress = ReaderProgress(self._download)
        self._progress.hide()
        host.banners.add(self._progress, self._off, self._problem, self._rereading)
        for banner in (self._problem, self._rereading):
            banner.dismissed.connect(partial(self._dismissed.add, banner))
        self._download.changed.connect(self._download_changed)
        pane.installEventFilter(self)
        Watcher(host, pane, ["learning", "models", "facts"], self._read, self._arrived)
        Watcher(host, pane, ["settings"], lambda: host.assistant.settings().layers_off, self._note_off)

    def move_to(self, place: str) -> None:
        self._place = place
        if place == "learning":
            self._dismissed.clear()
        self._show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Show, QEvent.Type.Hide):
            self._on_screen = event.type() == QEvent.Type.Show
            self._show()
        return False

    def _read(self) -> tuple[str, bool, bool, int]:
        assistant = self._host.assistant
        queue = assistant.learning.queue()
        return queue.problem, queue.needs_reader, assistant.models.has_reader(), queue.facts_to_reread

    def _arrived(self, found: tuple[str, bool, bool, int]) -> None:
        self._reason, self._needs_reader, self._has_reader, self._to_reread = found
        self._show()

    def _note_off(self, layers: frozenset[str]) -> None:
        self._layers_off = layers
        self._show()

    def _download_changed(self) -> None:
        self._reason = ""
        self._show()
        self._host.outdated.emit(None)

    def _show(self) -> None:
        self._progress.refresh()
        for banner, due, show in (
            (self._off, self._place in self._layers_off, self._show_off),
            (self._problem, self._reason and not self._download.running, self._show_problem),
            (self._rereading, self._to_reread, self._show_rereading),
        ):
            if due and self._on_screen and banner not in self._dismissed:
                show()
            else:
                banner.hide()

    def _show_off(self) -> None:
        turn_on = (tr("Switch on"), partial(self._host.switch, "layers_off", self._place, True))
        self._off.show_notice(tr("This part of memory is switched off, so replies use none of it."), turn_on)

    def _show_problem(self) -> None:
        download = self._download
        if self._needs_reader:
            # The button stands in for the advice on where to download it.
            reason = self._reason.partition(" Download it ")[0]
            self._problem.show_error(f"{reason}\n{download.problem}".strip(), download.action(afresh=self._has_reader))
        else:
            self._problem.show_error(self._reason, (tr("Models"), partial(self._host.page_requested.emit, "models")))

    def _show_rereading(self) -> None:
        host = self._host
        yes, no = (partial(host.do, partial(host.assistant.learning.reread, each)) for each in (True, False))
        self._rereading.show_notice(
            rereading_offer(self._to_reread), (tr("Read them again"), yes), (tr("No thanks"), no), icon="memory"
        )
