"""The stroke icons in `resources/icons`, tinted with the theme's colours."""

from functools import cache

from PySide6.QtCore import QByteArray, QObject, Qt
from PySide6.QtGui import QAction, QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QAbstractButton

from inglenook.paths import resource
from inglenook.ui.kit.theme import theme

LOGO = "inglenook"


@cache
def _drawn(name: str, color: str, side: int) -> QPixmap:
    source = resource("icons", f"{name}.svg").read_text(encoding="utf-8").replace("currentColor", color)
    drawing = QPixmap(side, side)
    drawing.fill(Qt.GlobalColor.transparent)
    with QPainter(drawing) as painter:
        QSvgRenderer(QByteArray(source.encode())).render(painter)
    return drawing


def pixmap(name: str, role: str, side: int, scale: float) -> QPixmap:
    """Sharp on a screen whose device pixel ratio is `scale`."""
    drawing = QPixmap(_drawn(name, theme().color(role).name(), round(side * scale)))
    drawing.setDevicePixelRatio(scale)
    return drawing


def icon(name: str, role: str = "muted") -> QIcon:
    """In today's colours. For an icon that stays on screen, use `set_icon`."""
    result = QIcon()
    for side in sorted({16, theme().px(16), theme().px(18), 2 * theme().px(16), 2 * theme().px(18), 64}):
        result.addPixmap(_drawn(name, theme().color(role).name(), side))
        result.addPixmap(_drawn(name, theme().color("disabled").name(), side), QIcon.Mode.Disabled)
    return result


class _Tint(QObject):
    def __init__(self, target: QAbstractButton | QAction) -> None:
        super().__init__(target)
        self.name = self.role = ""
        theme().changed.connect(self.apply)

    def apply(self) -> None:
        target = self.parent()
        assert isinstance(target, QAbstractButton | QAction)
        target.setIcon(icon(self.name, self.role))


def set_icon(target: QAbstractButton | QAction, name: str, role: str = "muted") -> None:
    """Give it an icon that follows the theme."""
    tint = target.findChild(_Tint, options=Qt.FindChildOption.FindDirectChildrenOnly) or _Tint(target)
    tint.name, tint.role = name, role
    tint.apply()
