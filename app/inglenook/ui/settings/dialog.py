"""The Settings window: a list of pages, each built when it is first shown."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem, QStackedWidget, QWidget

from inglenook.assistant import Assistant
from inglenook.ui.kit.dialogs import confirm
from inglenook.ui.kit.icons import icon
from inglenook.ui.kit.sizing import fit_screen
from inglenook.ui.kit.text import tr
from inglenook.ui.kit.theme import theme
from inglenook.ui.kit.widgets import button, column, frame, label, row, zoom_with_text
from inglenook.ui.settings.about import AboutPage
from inglenook.ui.settings.controls import Inset
from inglenook.ui.settings.data import DataPage
from inglenook.ui.settings.download import Download
from inglenook.ui.settings.general import GeneralPage, InstructionsBox
from inglenook.ui.settings.host import Host
from inglenook.ui.settings.memory.pane import PLACES, MemoryPane
from inglenook.ui.settings.models import ModelsPage
from inglenook.ui.settings.security import SecurityPage


class SettingsDialog(QDialog):
    """`message_requested(chat_id, message_id)` asks the window to show a message; 0 stands for the chat as a whole."""

    # Ids of unsaved chats do not fit a C++ int.
    message_requested = Signal(object, object)
    restore_requested = Signal(object)

    def __init__(self, assistant: Assistant, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Inglenook settings"))
        host = self._host = Host(assistant, self)
        host.message_requested.connect(self._open_message)
        host.page_requested.connect(self.show_page)
        download = Download.of(assistant, parent or self)
        self._pages: dict[str, tuple[str, str, Callable[[], QWidget]]] = {
            "general": (tr("General"), "settings", lambda: GeneralPage(host)),
            "memory": (tr("Memory"), "memory", lambda: MemoryPane(host)),
            "data": (tr("Data"), "data", lambda: DataPage(host, download)),
            "security": (tr("Security"), "shield", lambda: SecurityPage(host)),
            "backups": (tr("Backups"), "history", self._backups_page),
            "models": (tr("Models"), "model", lambda: ModelsPage(host, download)),
            "about": (tr("About"), "info", lambda: AboutPage(host)),
        }
        self._built: dict[int, QWidget] = {}
        self._stack, self._list = QStackedWidget(), self._page_list()
        close = button(tr("Close"), self.reject)
        side = column(row(8, label(tr("Settings"), "title", wrap=False)), self._list, close, spacing=12)
        side.setContentsMargins(10, 22, 10, 12)
        pages = column(self._stack, Inset(host.banners), spacing=0)
        pages.setStretch(0, 1)
        layout = row(frame("side", side), pages, spacing=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        theme().changed.connect(self._restyle)
        self._restyle()
        fit_screen(self, 920, 680)
        self.show_page("general")

    @property
    def chat_id(self) -> int | None:
        """The chat that is open behind the dialog."""
        return self._host.chat_id

    @chat_id.setter
    def chat_id(self, chat_id: int | None) -> None:
        self._host.chat_id = chat_id

    def set_project(self, project_id: int | None) -> None:
        """The project that the open chat is in, or will begin in."""
        self._host.project_id = project_id
        self._host.outdated.emit(None)

    def show_page(self, name: str) -> None:
        """A page, or a place in the Memory pane such as "facts" or "proposals"."""
        self._list.setCurrentRow(list(self._pages).index("memory" if name in PLACES else name))
        if isinstance(page := self._stack.currentWidget(), MemoryPane):
            page.show_place(name)

    def done(self, result: int) -> None:
        halves = self.findChildren(InstructionsBox)
        for half in halves:
            half.save()
        if not any(half.too_long for half in halves) or self._host.erasing:
            super().done(result)
            return

        def discard() -> None:
            for half in halves:
                half.revert()
            self.done(result)

        self.show_page("general")
        text = tr("Your custom instructions are too long to save. Cancel to shorten them, or discard the change.")
        confirm(self, tr("Close without saving?"), text, tr("Discard"), discard, danger=True)

    def _backups_page(self) -> QWidget:
        # It is built from this package's parts, so importing it at the top would go round in a circle.
        from inglenook.ui.safety.backups_page import BackupsPage

        return BackupsPage(self._host, self.restore_requested.emit)

    def _page_list(self) -> QListWidget:
        pages = QListWidget()
        pages.setProperty("role", "bare")
        pages.setAccessibleName(tr("Settings pages"))
        zoom_with_text(pages, QListWidget.setIconSize, 18)
        pages.setSpacing(1)
        pages.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for name, _, _ in self._pages.values():
            QListWidgetItem(name, pages)
        pages.currentRowChanged.connect(self._turn_to)
        return pages

    def _restyle(self) -> None:
        self._list.setFixedWidth(theme().px(118) + 18)
        for at, (_, picture, _) in enumerate(self._pages.values()):
            self._list.item(at).setIcon(icon(picture))

    def _turn_to(self, at: int) -> None:
        if at not in self._built:
            self._built[at] = list(self._pages.values())[at][2]()
            self._stack.addWidget(self._built[at])
        self._stack.setCurrentWidget(self._built[at])

    def _open_message(self, chat_id: int, message_id: int) -> None:
        self.accept()
        self.message_requested.emit(chat_id, message_id)
