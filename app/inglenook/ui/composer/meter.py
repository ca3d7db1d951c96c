"""How full the model's context is."""

from PySide6.QtCore import QLocale, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from inglenook.ui.kit.text import tooltip, tr
from inglenook.ui.kit.theme import theme

FULL_CIRCLE = 360 * 16


class Meter(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.share = 0.0
        self.setFixedSize(28, 28)
        self.hide()

    def set_usage(self, used: int, limit: int) -> None:
        self.share = used / limit if limit else 0.0
        text = tr("This chat fills {percent}% of what the model can read at once ({used} of {limit} tokens).").format(
            percent=round(100 * self.share), used=QLocale().toString(used), limit=QLocale().toString(limit)
        )
        self.setToolTip(tooltip(text))
        self.setAccessibleName(text)
        self.setVisible(limit > 0)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        dial = QRectF(6.5, 6.5, 15, 15)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            ink = theme().color("danger" if self.share > 1 else "accent_text" if self.share > 0.85 else "outline")
            painter.setPen(QPen(ink, 1.2))
            painter.drawEllipse(dial)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(ink)
            painter.drawPie(dial.adjusted(2, 2, -2, -2), FULL_CIRCLE // 4, -round(FULL_CIRCLE * min(self.share, 1)))
