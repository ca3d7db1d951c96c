"""Colours and text sizes, read from `resources/themes` and applied to the whole application."""

import tomllib
from functools import cache
from string import Template
from typing import Any

from PySide6.QtCore import QDir, QObject, Qt, Signal
from PySide6.QtGui import QColor, QFontDatabase, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from inglenook.paths import resource

ZOOMS = (0.8, 0.9, 1.0, 1.1, 1.25, 1.5, 1.75, 2.0)
SIZES = {"size": 14, "size_small": 12, "size_prose": 15, "size_title": 19, "size_display": 26}
MONOSPACED = ("SF Mono", "Menlo", "Cascadia Mono", "Consolas", "Noto Sans Mono", "DejaVu Sans Mono")
PALETTE = {
    "Window": "page",
    "WindowText": "text",
    "Base": "card",
    "AlternateBase": "code",
    "Text": "text",
    "Button": "card",
    "ButtonText": "text",
    "ToolTipBase": "card",
    "ToolTipText": "text",
    "PlaceholderText": "muted",
    "Highlight": "selection",
    "HighlightedText": "text",
    "Link": "accent_text",
    "Accent": "accent",
}


@cache
def read_theme(name: str) -> dict[str, Any]:
    return tomllib.loads(resource("themes", f"{name}.toml").read_text(encoding="utf-8"))


@cache
def monospaced_family() -> str:
    installed = (family for family in MONOSPACED if QFontDatabase.hasFamily(family))
    return next(installed, QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family())


class Theme(QObject):
    """The look in force. Widgets that paint themselves ask it for colours when they paint."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.mode = "system"
        self.zoom = 1.0
        self._name = ""
        self._started_dark = QGuiApplication.palette().window().color().lightness() < 128
        QDir.addSearchPath("marks", str(resource("themes", "marks")))
        QApplication.setStyle("Fusion")
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_system)
        self.choose()

    @property
    def dark(self) -> bool:
        return self._name == "dark"

    @property
    def code_style(self) -> str:
        return str(read_theme(self._name)["code_style"])

    def color(self, role: str) -> QColor:
        return QColor(read_theme(self._name)["colors"][role])

    def px(self, size: float) -> int:
        """A length that grows with the text."""
        return round(size * self.zoom)

    def choose(self, mode: str = "system", zoom: float = 1.0) -> None:
        """`mode` is "system", "light" or "dark"; `zoom` is a factor."""
        self.mode = mode if mode in ("light", "dark") else "system"
        name = self._system_name() if self.mode == "system" else self.mode
        zoom = min(max(zoom, ZOOMS[0]), ZOOMS[-1])
        if (name, zoom) != (self._name, self.zoom):
            self._name, self.zoom = name, zoom
            self._apply()
            self.changed.emit()

    def _follow_system(self) -> None:
        self.choose(self.mode, self.zoom)

    def _system_name(self) -> str:
        scheme = QGuiApplication.styleHints().colorScheme()
        dark = self._started_dark if scheme == Qt.ColorScheme.Unknown else scheme == Qt.ColorScheme.Dark
        return "dark" if dark else "light"

    def _apply(self) -> None:
        palette = QPalette(self.color("card"), self.color("page"))
        for qt_role, role in PALETTE.items():
            palette.setColor(QPalette.ColorRole[qt_role], self.color(role))
            if role == "text":
                palette.setColor(QPalette.ColorGroup.Disabled, QPalette.ColorRole[qt_role], self.color("disabled"))
        sizes = {name: f"{self.px(size)}px" for name, size in SIZES.items()}
        sizes["round"] = f"{self.px(34) // 2 - 1}px"
        sheet = Template(resource("themes", "style.qss").read_text(encoding="utf-8"))
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.setPalette(palette)
        application.setStyleSheet(sheet.substitute(read_theme(self._name)["colors"], mono=monospaced_family(), **sizes))


@cache
def theme() -> Theme:
    """The application's one theme. The first call applies it."""
    return Theme()
