"""The version, and facts about this installation to put in a bug report."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QShowEvent
from PySide6.QtWidgets import QGridLayout, QPlainTextEdit

from inglenook import __version__
from inglenook.assistant import diagnose
from inglenook.licences import notices
from inglenook.ui.kit import tasks
from inglenook.ui.kit.dialogs import QuestionDialog
from inglenook.ui.kit.forms import Form
from inglenook.ui.kit.icons import LOGO
from inglenook.ui.kit.sizing import fit_screen
from inglenook.ui.kit.text import tr
from inglenook.ui.kit.widgets import STRETCH, Glyph, button, clear, column, label, row
from inglenook.ui.settings.controls import breakable
from inglenook.ui.settings.host import Host


class AboutPage(Form):
    def __init__(self, host: Host) -> None:
        super().__init__()
        self._host, self._report, self._asked = host, "", False
        version = label(tr("Version {number}").format(number=__version__), "muted", wrap=False)
        self.add(row(Glyph(LOGO, "accent", 48), 6, column(label("Inglenook", "title"), version, spacing=0), STRETCH))
        about = tr("An assistant that remembers you. It uses the internet only to download a model that you ask for.")
        self.add(column(label(about), margins=(0, 10, 0, 0)))
        terms = tr("Free software under the MIT licence, made with Qt (LGPL 3), llama.cpp, SQLCipher and open models.")
        read = button(tr("Licences…"), lambda: tasks.run(self, notices, self._show_licences, host.fail))
        self.add_row(tr("Licence"), terms, read)
        self.add_group(tr("This installation"), tr("Useful when you report a problem. It holds none of your chats."))
        self._details = QGridLayout()
        self._details.setHorizontalSpacing(24)
        self._details.setContentsMargins(0, 8, 0, 12)
        self._details.setColumnStretch(1, 1)
        self._details.addWidget(label(tr("Looking…"), "muted"), 0, 0)
        self.add(self._details)
        self._copy_button = button(tr("Copy details"), self._copy, icon="copy")
        self._copy_button.setEnabled(False)
        self.add(row(self._copy_button, STRETCH))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not self._asked:
            self._asked, settings = True, self._host.assistant.settings
            tasks.run_long(self, lambda _: diagnose(use_gpu=settings().use_gpu), self._show, self._host.fail)

    def _show(self, found: dict[str, str]) -> None:
        clear(self._details)
        for at, (name, value) in enumerate(found.items()):
            self._details.addWidget(label(tr(name), "muted", wrap=False), at, 0, Qt.AlignmentFlag.AlignTop)
            self._details.addWidget(label(breakable(value)), at, 1)
        self._report = "\n".join(f"{name}: {value}" for name, value in found.items())
        self._copy_button.setEnabled(True)

    def _show_licences(self, text: str) -> None:
        page = QPlainTextEdit(text, readOnly=True, tabChangesFocus=True)
        page.setAccessibleName(tr("Licences"))
        dialog = QuestionDialog(self, tr("Licences"), "", tr("Close"), extra=page, cancellable=False)
        fit_screen(dialog, 780, 580)
        dialog.open()

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self._report)
        self._host.say(tr("Details copied"))
