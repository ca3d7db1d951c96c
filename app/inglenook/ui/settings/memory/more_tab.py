"""The last tab: the overview of the layers, and the pages that open from it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QPushButton, QStackedWidget, QWidget

from inglenook.ui.kit.text import tr
from inglenook.ui.kit.widgets import STRETCH, button, column, row
from inglenook.ui.settings.controls import BuiltWhenShown, panel
from inglenook.ui.settings.host import Host
from inglenook.ui.settings.memory.learning import LearningPage
from inglenook.ui.settings.memory.overview import Overview
from inglenook.ui.settings.memory.session_pages import CurrentChatPage, SessionPage
from inglenook.ui.settings.memory.summaries import SummariesPage

PAGES: dict[str, Callable[[Host], QWidget]] = {
    "summaries": SummariesPage,
    "session": SessionPage,
    "window": CurrentChatPage,
    "learning": LearningPage,
}
_NAMES = ("more", *PAGES)


class MoreTab(QStackedWidget):
    def __init__(self, host: Host) -> None:
        super().__init__()
        self._came_from: QWidget | None = None
        self.addWidget(BuiltWhenShown(partial(Overview, host)))
        self._backs: dict[str, QPushButton] = {}
        for name, build in PAGES.items():
            back = self._backs[name] = button(tr("Back"), self._go_back, "link", "chevron-left")
            self.addWidget(
                panel(
                    column(row(back, STRETCH, margins=(18, 8, 18, 0)), BuiltWhenShown(partial(build, host)), spacing=0)
                )
            )
        QShortcut(QKeySequence.StandardKey.Back, self).activated.connect(self._go_back)

    @property
    def page(self) -> str:
        return _NAMES[self.currentIndex()]

    def show_page(self, name: str) -> None:
        """Someone who came by the keyboard lands on Back, and returns to where they were."""
        focused = QApplication.focusWidget()
        self._came_from = focused if focused and self.isAncestorOf(focused) else None
        self.setCurrentIndex(_NAMES.index(name))
        if self._came_from and name in self._backs:
            self._backs[name].setFocus()

    def _go_back(self) -> None:
        self.setCurrentIndex(0)
        if self._came_from:
            self._came_from.setFocus()
