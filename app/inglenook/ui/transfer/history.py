"""Past imports, each with Undo."""

from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from inglenook.assistant import Assistant, Changed, PastImport, UndoReport
from inglenook.assistant.transfer.import_export import contents_of
from inglenook.errors import InglenookError
from inglenook.ui.kit import tasks
from inglenook.ui.kit.banner import Banner
from inglenook.ui.kit.dialogs import confirm
from inglenook.ui.kit.events import EventBridge
from inglenook.ui.kit.forms import FormRow
from inglenook.ui.kit.progress import ProgressRow
from inglenook.ui.kit.text import shortened, time_text, tr
from inglenook.ui.kit.widgets import button, clear, column, label


class ImportHistory(QWidget):
    def __init__(self, assistant: Assistant, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._transfer = assistant.transfer
        self._shown: list[PastImport] | None = None
        self._rows, self._list = column(spacing=0), QWidget()
        self._list.setLayout(self._rows)
        self.banner, self.progress = Banner(), ProgressRow()
        self.setLayout(column(self._list, self.progress, self.banner))
        EventBridge(assistant, self).received.connect(self._on_event)
        self.refresh()

    def refresh(self) -> None:
        tasks.run(self, self._transfer.history, self._show)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def _on_event(self, event: object) -> None:
        if self.isVisible() and isinstance(event, Changed) and "facts" in event.topics:
            self.refresh()

    def _show(self, imports: list[PastImport]) -> None:
        if imports == self._shown:
            return
        self._shown = imports
        clear(self._rows)
        for past in imports:
            undo = button(tr("Undo"), partial(self._ask, past), icon="undo")
            undo.setAccessibleName(tr("Undo the import of {}").format(past.name))
            self._rows.addWidget(
                FormRow(shortened(past.name, 50), f"{time_text(past.started)} · {contents_of(past)}", undo)
            )
        if not imports:
            self._rows.addWidget(label(tr("Nothing has been imported."), "small"))

    def _ask(self, past: PastImport) -> None:
        text = tr(
            "The chats and memories that came from “{}” will be removed, with what was learned from them alone. "
            "Chats that you have continued here are kept. You can import the file again later."
        )
        heading, verb = tr("Undo this import?"), tr("Undo import")
        confirm(self, heading, text.format(shortened(past.name, 50)), verb, partial(self._undo, past), danger=True)

    def _undo(self, past: PastImport) -> None:
        def ended() -> None:
            """Even an undo that was stopped may have removed a part."""
            self._list.setEnabled(True)
            self.refresh()

        def done(report: UndoReport) -> None:
            ended()
            self.banner.show_notice(report.summary, icon="check")

        def failed(error: InglenookError) -> None:
            ended()
            self.banner.show_error(error)

        self.banner.hide()
        self._list.setEnabled(False)
        undo = partial(self._transfer.undo, past.id)
        self.progress.start(tr("Undoing the import"), undo, done, failed, ended)
