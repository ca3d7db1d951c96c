"""What a chat shows before its first message."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from inglenook.assistant import Project, Server
from inglenook.ui.kit.icons import LOGO
from inglenook.ui.kit.text import shortened, tr
from inglenook.ui.kit.theme import theme
from inglenook.ui.kit.widgets import STRETCH, Glyph, column, label, row

SIDE, BELOW, GAP = 32, 20, 8


class Welcome(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._glyph = Glyph(LOGO, side=52)
        self.heading = label(role="display")
        self.help = label(role="muted")
        for text in (self.heading, self.help):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        mark = row(STRETCH, self._glyph, STRETCH)
        self.setLayout(column(STRETCH, mark, self.heading, self.help, spacing=GAP, margins=(SIDE, 0, SIDE, BELOW)))
        theme().changed.connect(self._fit)

    def hasHeightForWidth(self) -> bool:
        return False

    def minimumSizeHint(self) -> QSize:
        """It asks for no room, so that it never squeezes the composer or a notice."""
        return QSize(0, 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def refresh(
        self, temporary: bool, history_off: bool, project: Project | None = None, server: Server | None = None
    ) -> None:
        self._glyph.change("temporary" if temporary else LOGO, "accent_text")
        self.heading.setText(tr("Temporary chat") if temporary else tr("What’s on your mind?"))
        if temporary and server:
            self.help.setText(tr("It uses no memory and is gone from here when you leave it. The server may keep it."))
        elif temporary:
            self.help.setText(tr("It uses no memory, teaches nothing, and is gone when you leave it."))
        elif project and not history_off:
            self.heading.setText(shortened(project.name, 40))
            sealed = tr("This project is sealed. It sees nothing from outside, and no other chat sees into it.")
            plain = tr("What is learned here stays in this project. Its chats know your general memory too.")
            self.help.setText(sealed if project.sealed else plain)
        elif history_off:
            self.help.setText(tr("History is off. This chat uses your memory, but is not saved or learned from."))
        elif server:
            self.help.setText(tr("Your server replies. Start with “Remember that…” to teach me something."))
        else:
            self.help.setText(
                tr("Everything stays on this computer. Start with “Remember that…” to teach me something.")
            )
        self._fit()

    def _fit(self) -> None:
        """Shows as many of its parts as there is room for."""
        room = self.height() - BELOW
        for part in (self.heading, self.help, self._glyph):
            room -= GAP + (part.height() if part is self._glyph else part.heightForWidth(self.width() - 2 * SIDE))
            part.setVisible(room >= 0)
