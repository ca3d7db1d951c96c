"""The Memory pane's three tabs."""

from functools import partial

from PySide6.QtWidgets import QTabWidget, QWidget

from inglenook.ui.kit.text import tr
from inglenook.ui.kit.widgets import column, label, row
from inglenook.ui.settings.controls import BuiltWhenShown, number_text
from inglenook.ui.settings.host import Host, Watcher
from inglenook.ui.settings.memory.alerts import Alerts
from inglenook.ui.settings.memory.facts import FactsTab
from inglenook.ui.settings.memory.more_tab import PAGES, MoreTab
from inglenook.ui.settings.memory.proposals import ProposalsTab

_TABS = ("facts", "proposals", "more")
PLACES = ("memory", *_TABS, *PAGES)
"""A place that shows a layer has that layer's name."""


class MemoryPane(QWidget):
    def __init__(self, host: Host) -> None:
        super().__init__()
        self._host, self._more, self._alerts = host, MoreTab(host), Alerts(host, self)
        self.tabs = QTabWidget()
        self.tabs.setProperty("role", "inset")
        self.tabs.tabBar().setAccessibleName(tr("Parts of memory"))
        self.tabs.addTab(BuiltWhenShown(partial(FactsTab, host)), tr("About you"))
        self.tabs.addTab(BuiltWhenShown(partial(ProposalsTab, host)), tr("Review"))
        self.tabs.addTab(self._more, tr("More"))
        self.setLayout(column(row(label(tr("Memory"), "title"), margins=(28, 22, 28, 0)), self.tabs, spacing=6))
        self.tabs.currentChanged.connect(self._moved)
        self._more.currentChanged.connect(self._moved)
        self._moved()
        Watcher(host, self, ["facts"], self._count_waiting, self._show_waiting)

    def show_place(self, name: str) -> None:
        tab = "facts" if name == "memory" else "more" if name in PAGES else name
        self.tabs.setCurrentIndex(_TABS.index(tab))
        if tab == "more":
            self._more.show_page(name)

    def _moved(self) -> None:
        tab = _TABS[self.tabs.currentIndex()]
        self._alerts.move_to(self._more.page if tab == "more" else tab)

    def _count_waiting(self) -> int:
        facts = self._host.assistant.facts
        return facts.count("proposed") + len(facts.doubts())

    def _show_waiting(self, count: int) -> None:
        text = tr("Review ({count})").format(count=number_text(count)) if count else tr("Review")
        self.tabs.setTabText(_TABS.index("proposals"), text)
