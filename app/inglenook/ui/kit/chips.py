"""A file shown as a small card, and a label that shortens itself to fit."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from inglenook.ui.kit.text import direction_of, tooltip
from inglenook.ui.kit.widgets import Glyph, column, label, row


class ElidedLabel(QLabel):
    def __init__(self, text: str = "", role: str = "body") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setText(text)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width() + 1)
        with QPainter(self) as painter:
            painter.setLayoutDirection(direction_of(text))
            place = self.alignment() | Qt.AlignmentFlag.AlignAbsolute
            painter.drawText(self.rect(), place | Qt.TextFlag.TextSingleLine, text)


class Chip(QFrame):
    def __init__(self, icon: str, name: str, note: str, *controls: QWidget) -> None:
        super().__init__()
        self.note = label(note, "small")
        self.setProperty("role", "chip")
        self.setAccessibleName(name)
        self.setToolTip(tooltip(name))
        words = column(ElidedLabel(name), self.note, spacing=0)
        layout = row(Glyph(icon, "accent_text", 22), words, *controls, spacing=10, margins=(10, 6, 6, 6))
        layout.setStretch(1, 1)
        self.setLayout(layout)
