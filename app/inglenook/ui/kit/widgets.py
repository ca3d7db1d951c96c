"""Labels, buttons, the switch and layout shorthands. No text given to them is ever read as HTML."""

from collections.abc import Callable
from typing import Any, Literal, TypeVar

from PySide6.QtCore import QObject, QPoint, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import (
    QAbstractButton,
    QBoxLayout,
    QCheckBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from inglenook.ui.kit.icons import pixmap, set_icon
from inglenook.ui.kit.text import caption, tooltip
from inglenook.ui.kit.theme import theme

Action = Callable[[], object]
LabelRole = Literal[
    "body", "display", "title", "heading", "muted", "small", "danger", "success", "code", "secret", "badge"
]
Variant = Literal["normal", "primary", "danger", "flat", "link", "quiet", "row"]
Margins = int | tuple[int, int, int, int]
Box = TypeVar("Box", bound=QBoxLayout)

STRETCH = None
"""Among the items of a `row` or `column`, takes up the spare room. A number there is a gap."""


def label(text: str = "", role: LabelRole = "body", *, wrap: bool = True, selectable: bool = False) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setProperty("role", role)
    made.setWordWrap(wrap and role != "badge")
    if selectable:
        made.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return made


def button(text: str, on_click: Action | None = None, variant: Variant = "normal", icon: str = "") -> QPushButton:
    made = QPushButton(f" {caption(text)}" if icon else caption(text))
    made.setAccessibleName(text)
    made.setProperty("variant", variant)
    made.setAutoDefault(False)
    if icon:
        set_icon(
            made, icon, {"primary": "on_accent", "danger": "on_accent", "link": "accent_text"}.get(variant, "muted")
        )
        zoom_with_text(made, QAbstractButton.setIconSize, 18 if variant == "row" else 16)
    _make_clickable(made, on_click)
    return made


def icon_button(icon: str, name: str, on_click: Action | None = None) -> QToolButton:
    """`name` is its tooltip and what a screen reader calls it."""
    made = QToolButton()
    made.setAccessibleName(name)
    made.setToolTip(tooltip(name))
    zoom_with_text(made, QAbstractButton.setIconSize, 18)
    set_icon(made, icon)
    _make_clickable(made, on_click)
    return made


class _Zoomed(QObject):
    def __init__(self, widget: QWidget, setter: Callable[[Any, QSize], object], side: int) -> None:
        super().__init__(widget)
        self._setter, self._side = setter, side
        theme().changed.connect(self.apply)

    def apply(self) -> None:
        self._setter(self.parent(), QSize(theme().px(self._side), theme().px(self._side)))


def zoom_with_text(widget: QWidget, setter: Callable[[Any, QSize], object], side: int) -> None:
    """Calls `setter(widget, size)` with a square that follows the text size, now and at each change."""
    _Zoomed(widget, setter, side).apply()


def _make_clickable(made: QPushButton | QToolButton, on_click: Action | None) -> None:
    made.setCursor(Qt.CursorShape.PointingHandCursor)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if on_click:
        made.clicked.connect(lambda: on_click())


def frame(role: str, layout: QLayout | None = None) -> QFrame:
    """A panel that the stylesheet draws by its role: "card", "side", "notice" and so on."""
    made = QFrame()
    made.setProperty("role", role)
    if layout is not None:
        made.setLayout(layout)
    return made


def rule() -> QFrame:
    line = frame("rule")
    line.setFixedHeight(1)
    return line


def set_role(widget: QWidget, role: str) -> None:
    """Change the role of a widget that is already on screen."""
    widget.setProperty("role", role)
    widget.style().unpolish(widget)
    widget.style().polish(widget)


def row(*items: QWidget | QLayout | int | None, spacing: int = 8, margins: Margins = 0) -> QHBoxLayout:
    return _filled(QHBoxLayout(), items, spacing, margins)


def column(*items: QWidget | QLayout | int | None, spacing: int = 8, margins: Margins = 0) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, spacing, margins)


def _filled(box: Box, items: tuple[QWidget | QLayout | int | None, ...], spacing: int, margins: Margins) -> Box:
    box.setSpacing(spacing)
    box.setContentsMargins(*((margins,) * 4 if isinstance(margins, int) else margins))
    for item in items:
        if item is STRETCH:
            box.addStretch(1)
        elif isinstance(item, int):
            box.addSpacing(item)
        elif isinstance(item, QLayout):
            box.addLayout(item)
        elif item is not None:
            box.addWidget(item)
    return box


def clear(layout: QLayout) -> None:
    """Remove and delete all that a layout holds."""
    while (item := layout.takeAt(0)) is not None:
        if (widget := item.widget()) is not None:
            discard(widget)
        elif (inner := item.layout()) is not None:
            clear(inner)


def discard(widget: QWidget) -> None:
    widget.hide()
    widget.deleteLater()


class Glyph(QWidget):
    """An icon that is only to be looked at."""

    def __init__(self, name: str, role: str = "muted", side: int = 18) -> None:
        super().__init__()
        self._name, self._role = name, role
        zoom_with_text(self, QWidget.setFixedSize, side)

    def change(self, name: str, role: str) -> None:
        self._name, self._role = name, role
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, pixmap(self._name, self._role, self.width(), self.devicePixelRatioF()))


class Switch(QCheckBox):
    """An on/off switch. `on_change` hears the user's changes only, never `setChecked`."""

    def __init__(self, name: str, checked: bool = False, on_change: Callable[[bool], object] | None = None) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setChecked(checked)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        if on_change:
            self.clicked.connect(lambda: on_change(self.isChecked()))

    def sizeHint(self) -> QSize:
        return QSize(theme().px(40), theme().px(26))

    def hitButton(self, position: QPoint) -> bool:
        return self.rect().contains(position)

    def paintEvent(self, event: QPaintEvent) -> None:
        track = QRectF(3, (self.height() / theme().zoom - 20) / 2, 34, 20)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(theme().zoom, theme().zoom)
            painter.setOpacity(1 if self.isEnabled() else 0.4)
            if self.hasFocus():
                painter.setPen(QPen(theme().color("accent_text"), 1.5))
                painter.drawRoundedRect(track.adjusted(-2, -2, 2, 2), 12, 12)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme().color("accent" if self.isChecked() else "outline"))
            painter.drawRoundedRect(track, 10, 10)
            painter.setBrush(theme().color("on_accent"))
            painter.drawEllipse(QPointF(track.left() + (24 if self.isChecked() else 10), track.center().y()), 7.5, 7.5)
