"""Passing notices above the composer, such as "Memory updated" with its Undo."""

from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from inglenook.assistant import UNDO_SECONDS, Assistant, Notice
from inglenook.assistant.memory.fact_wording import as_line
from inglenook.ui.forgetting_review import review_actions
from inglenook.ui.kit import tasks
from inglenook.ui.kit.banner import Banner
from inglenook.ui.kit.banner_slot import BannerSlot
from inglenook.ui.kit.text import shortened, tr
from inglenook.ui.kit.widgets import Action
from inglenook.ui.replaced_facts import replaces_text

MOST_KEPT = 5
ICONS = {
    "saved": "memory",
    "proposed": "memory",
    "ended": "history",
    "forgotten": "eye-off",
    "deleted": "trash",
    "document": "file",
    "moved": "folder",
}


class Notices(QObject):
    page_requested = Signal(str)
    failed = Signal(object)

    def __init__(self, assistant: Assistant, slot: BannerSlot) -> None:
        super().__init__(slot)
        self._assistant, self._slot = assistant, slot
        self._shown: dict[Banner, Notice] = {}

    def texts(self) -> list[str]:
        return [banner.text() for banner in self._shown]

    def add(self, notice: Notice) -> None:
        gone = {fact.id for fact in notice.facts}
        for old, told in list(self._shown.items()):
            if gone & {fact.id for fact in told.facts} or told.kind == notice.kind == "proposed":
                self._remove(old)
        while len(self._shown) >= MOST_KEPT:
            self._remove(min(self._shown, key=lambda old: self._shown[old].undo is not None))
        banner = Banner()
        self._shown[banner] = notice
        self._slot.add_news(banner)
        banner.closed.connect(partial(self._remove, banner))
        banner.show_notice(_text(notice), *self._actions(notice), icon=ICONS.get(notice.kind, "warning"))
        if notice.kind != "warning":
            QTimer.singleShot((UNDO_SECONDS - 1) * 1000, banner, partial(self._remove, banner))

    def leave_chat(self) -> None:
        for banner, notice in list(self._shown.items()):
            if notice.kind == "document":
                self._remove(banner)

    def _actions(self, notice: Notice) -> list[tuple[str, Action]]:
        actions = review_actions(self._slot, self._assistant, notice)
        if notice.undo is not None:
            undo = partial(self._assistant.undo, notice.undo)
            actions.append((tr("Undo"), lambda: tasks.run(self, undo, on_error=self.failed.emit)))
        if notice.kind == "saved":
            actions.append((tr("Manage"), partial(self.page_requested.emit, "facts")))
        if notice.kind == "proposed":
            actions.append((tr("Review"), partial(self.page_requested.emit, "proposals")))
        return actions

    def _remove(self, banner: Banner) -> None:
        if self._shown.pop(banner, None):
            self._slot.remove(banner)


def _text(notice: Notice) -> str:
    if not notice.facts or notice.kind == "deleted":
        return notice.text
    joint = ".\n" if notice.forgetting and notice.forgetting.mentions else ": "
    text = f"{notice.text}{joint}{shortened('; '.join(as_line(fact.text) for fact in notice.facts[:5]), 140)}"
    return f"{text}\n{shortened(replaces_text(notice.replaced), 300)}" if notice.replaced else text
