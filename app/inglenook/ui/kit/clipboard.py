"""Copying, with a tick to show that it happened."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QToolButton

from inglenook.ui.kit.icons import set_icon
from inglenook.ui.kit.widgets import icon_button

TICK_MILLISECONDS = 1500


def copy_button(name: str, text: Callable[[], str]) -> QToolButton:
    def copy() -> None:
        QGuiApplication.clipboard().setText(text())
        set_icon(made, "check", "success")
        QTimer.singleShot(TICK_MILLISECONDS, made, lambda: set_icon(made, "copy"))

    made = icon_button("copy", name, copy)
    return made
