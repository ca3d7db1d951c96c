"""How full the model's context is."""

from PySide6.QtCore import QLocale, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from inglenook.ui.kit.text import tooltip, tr
from inglenook.ui.kit.theme import theme


class Meter(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.share = 0.0
        self.setFixedSize(46, 28)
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
        track = QRectF(2, 11.5, 40, 5)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme().color("selected"))
            painter.drawRoundedRect(track, 2.5, 2.5)
            track.setWidth(max(track.height(), track.width() * min(self.share, 1)))
            painter.setBrush(
                theme().color("danger" if self.share > 1 else "accent" if self.share > 0.85 else "outline")
            )
            painter.drawRoundedRect(track, 2.5, 2.5)
