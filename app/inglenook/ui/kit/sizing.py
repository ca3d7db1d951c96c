"""A large dialog's first size."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

from inglenook.ui.kit.theme import theme

_ROOM_FOR_FRAME = QSize(16, 48)


def fit_screen(dialog: QWidget, width: int, height: int) -> None:
    wanted = QSize(theme().px(width), theme().px(height))
    dialog.resize(wanted.boundedTo(dialog.screen().availableSize() - _ROOM_FOR_FRAME))
