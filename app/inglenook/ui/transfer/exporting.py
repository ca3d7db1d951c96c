"""Exporting everything as a zip, and one chat as Markdown."""

import re
import time
from functools import partial
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QWidget

from inglenook.assistant import Assistant, ExportReport
from inglenook.assistant.transfer.import_export import NOT_ENCRYPTED
from inglenook.errors import InglenookError
from inglenook.ui.kit import tasks
from inglenook.ui.kit.banner import Banner
from inglenook.ui.kit.progress import ProgressRow
from inglenook.ui.kit.text import tr
from inglenook.ui.kit.theme import theme
from inglenook.ui.kit.widgets import STRETCH, button, column, label, row


class ExportDialog(QDialog):
    def __init__(self, assistant: Assistant, parent: QWidget | None) -> None:
        super().__init__(parent)
        self._transfer = assistant.transfer
        self.setWindowTitle(tr("Export"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.text = label(
            tr(
                "One zip holds all your chats, attachments and memories, in ChatGPT's layout. "
                "Open chat.html inside it to read them, or import it into Inglenook on another computer."
            ),
            selectable=True,
        )
        self.banner, self.progress = Banner(closable=False), ProgressRow()
        self.banner.show_notice(tr(NOT_ENCRYPTED), icon="warning")
        self.export_button = button(tr("Export…"), self._choose, "primary")
        self._buttons = QWidget()
        self._buttons.setLayout(row(STRETCH, button(tr("Close"), self.reject), self.export_button))
        title = label(tr("Export everything"), "title")
        layout = column(title, self.text, self.banner, STRETCH, self.progress, self._buttons, spacing=12, margins=24)
        self.setLayout(layout)
        self.export_button.setDefault(True)
        self.resize(theme().px(500), theme().px(280))
        self.finished.connect(self.progress.cancel)

    def _choose(self) -> None:
        name = f"Inglenook export {time.strftime('%Y-%m-%d')}.zip"
        if path := _ask_where(self, tr("Export everything"), name, f"{tr('Zip archives')} (*.zip)"):
            self._buttons.hide()
            export = partial(self._transfer.export_to, path)
            self.progress.start(tr("Exporting"), export, partial(self._done, path), self._failed, self._buttons.show)

    def _done(self, path: Path, report: ExportReport) -> None:
        self.text.setText(f"{report.summary}\n\n{path}")
        self.banner.show_notice(tr(NOT_ENCRYPTED), icon="warning")
        self.export_button.hide()
        self._buttons.show()

    def _failed(self, error: InglenookError) -> None:
        self.banner.show_error(error)
        self._buttons.show()


def export_everything(assistant: Assistant, parent: QWidget) -> ExportDialog:
    dialog = ExportDialog(assistant, parent)
    dialog.open()
    return dialog


def export_chat(assistant: Assistant, chat_id: int, parent: QWidget) -> None:
    def ask(title: str) -> None:
        name = " ".join(re.sub(r"[^\w,'()-]", " ", title).split())[:60] or "Chat"
        heading = tr("Export this chat (the file is not encrypted)")
        if path := _ask_where(parent, heading, f"{name}.md", "Markdown (*.md)"):
            tasks.run(parent, partial(assistant.transfer.export_chat, chat_id, path))

    tasks.run(parent, lambda: assistant.chats.get(chat_id).title, ask)


def _ask_where(parent: QWidget, heading: str, name: str, kinds: str) -> Path | None:
    folder = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    chosen = QFileDialog.getSaveFileName(parent, heading, str(Path(folder, name)), kinds)[0]
    return Path(chosen) if chosen else None
