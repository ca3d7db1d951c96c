"""A centred reading column that keeps the reader's place while its contents change."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QScrollArea, QWidget
from shiboken6 import isValid

from inglenook.ui.kit.text import tr
from inglenook.ui.kit.theme import theme
from inglenook.ui.kit.widgets import STRETCH, column, icon_button, zoom_with_text

COLUMN_WIDTH = 740
LEAST_MARGIN = 24
AT_END = 8


def side_margin(width: int) -> int:
    return max(LEAST_MARGIN, (width - theme().px(COLUMN_WIDTH)) // 2)


class Scroller(QScrollArea):
    """Follows the end until the reader scrolls away; from then on it holds still on what they are reading."""

    moved = Signal()
    end_requested = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.items = column(spacing=10)
        self.footer_items = column(spacing=10)
        self.footer = QWidget()
        self.footer.setLayout(self.footer_items)
        self.more_below = False
        """The column stops short of the real end, so its bottom is not to be followed."""
        self._anchor: tuple[QWidget, int] | None = None
        self._restoring = False
        self._body = QWidget()
        self._body.setLayout(column(self.items, self.footer, STRETCH, spacing=10))
        self.setWidget(self._body)
        self.setWidgetResizable(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self._to_end = icon_button("arrow-down", tr("Go to the newest message"), self.end_requested.emit)
        self._to_end.setProperty("variant", "floating")
        self._to_end.setParent(self)
        zoom_with_text(self._to_end, QWidget.setFixedSize, 34)
        self._to_end.hide()
        self._bar = self.verticalScrollBar()
        self._bar.setEnabled(False)
        self._bar.rangeChanged.connect(self._restore)
        self._bar.valueChanged.connect(self._scrolled)
        theme().changed.connect(self._arrange)

    @property
    def following(self) -> bool:
        return self._anchor is None

    def follow_end(self) -> None:
        self._set_anchor(None)
        self._restore()

    def hold(self, item: QWidget, offset: int) -> None:
        """Keep the item's top `offset` pixels below the top of the view."""
        self._set_anchor((item, offset))
        self._restore()

    def pass_anchor(self, leaving: QWidget, successor: QWidget | None) -> None:
        if self._anchor and self._anchor[0] is leaving:
            self._set_anchor(None if successor is None else (successor, self._anchor[1]))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()
        super().resizeEvent(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Move and getattr(self, "_anchor", None) and watched is not self._body:
            self._restore()
        return super().eventFilter(watched, event)

    def _arrange(self) -> None:
        margin = side_margin(self.width())
        self._body.setContentsMargins(margin, 16, margin - self._bar.sizeHint().width(), 20)
        self._to_end.move((self.width() - self._to_end.width()) // 2, self.height() - self._to_end.height() - 10)

    def _set_anchor(self, anchor: tuple[QWidget, int] | None) -> None:
        if self._anchor and isValid(self._anchor[0]):
            self._anchor[0].removeEventFilter(self)
        self._anchor = anchor
        if anchor:
            anchor[0].installEventFilter(self)

    def _restore(self) -> None:
        self._restoring = True
        if self._anchor is None:
            self._bar.setValue(self._bar.maximum())
        elif isValid(self._anchor[0]):
            self._bar.setValue(self._anchor[0].y() - self._anchor[1])
        self._restoring = False
        self._bar.setEnabled(self._bar.maximum() > 0)
        self._to_end.setVisible(not self._at_end())

    def _at_end(self) -> bool:
        return self._bar.value() >= self._bar.maximum() - AT_END and not self.more_below

    def _scrolled(self, top: int) -> None:
        if self._restoring:
            return
        self._to_end.setVisible(not self._at_end())
        placed = [item.widget() for i in range(self.items.count()) if (item := self.items.itemAt(i))]
        shown = [widget for widget in placed if widget is not None and widget.isVisible()]
        if self._at_end() or not shown:
            self._set_anchor(None)
        else:
            read = next((widget for widget in shown if widget.geometry().bottom() >= top), shown[-1])
            self._set_anchor((read, read.y() - top))
        QTimer.singleShot(0, self, self.moved.emit)
