"""What every page is given: the assistant, a way to change things, and a way to stay up to date."""

from collections.abc import Callable, Collection
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from inglenook.assistant import UNDO_SECONDS, Assistant, Changed, Erased, InglenookError, Notice
from inglenook.ui.forgetting_review import review_actions
from inglenook.ui.kit import tasks
from inglenook.ui.kit.banner import Banner
from inglenook.ui.kit.banner_slot import BannerSlot
from inglenook.ui.kit.events import EventBridge
from inglenook.ui.kit.text import tr

T = TypeVar("T")

_BURST_MILLISECONDS = 150
_NOTICE_MILLISECONDS = 6000


class Host(QObject):
    """Errors and notices go to `banner`, which is one of `banners`. `chat_id` is the chat that is open behind."""

    message_requested = Signal(object, object)
    page_requested = Signal(str)
    outdated = Signal(object)
    """Carries the topics that changed, or None when controls may show what was never saved."""

    def __init__(self, assistant: Assistant, dialog: QWidget) -> None:
        super().__init__(dialog)
        self.assistant, self.dialog = assistant, dialog
        self.chat_id: int | None = None
        self.project_id: int | None = None
        self.erasing = self.erased = False
        self.banner, self.banners = Banner(), BannerSlot()
        self.banners.add_news(self.banner)
        self._notice_lapses = QTimer(self, singleShot=True)
        self._notice_lapses.timeout.connect(self.banner.hide)
        EventBridge(assistant, self).received.connect(self._hear)

    def do(self, call: Callable[[], T], then: Callable[[T], object] | None = None) -> None:
        tasks.run(self, call, then, self.fail)

    def do_slowly(self, step: str, call: Callable[[], T], then: Callable[[T], object]) -> None:
        """For a change that may take a while. `then` must replace the notice that says `step`."""
        self._notice_lapses.stop()
        self.banner.show_notice(step, icon="refresh")
        self.do(call, then)

    def save(self, **changes: Any) -> None:
        self.do(lambda: self.assistant.change_settings(**changes))

    def switch(self, setting: str, name: str, on: bool) -> None:
        """For a setting that is the set of what is switched off."""

        def change() -> None:
            off = getattr(self.assistant.settings(), setting)
            self.assistant.change_settings(**{setting: off - {name} if on else off | {name}})

        self.do(change)

    def say(self, text: str) -> None:
        self.banner.show_notice(text, icon="check")
        self._notice_lapses.start(_NOTICE_MILLISECONDS)

    def forget(self, fact_ids: Collection[int]) -> None:
        self.do_slowly(tr("Forgetting…"), lambda: self.assistant.facts.forget(fact_ids), self.report_forgetting)

    def report_forgetting(self, notice: Notice) -> None:
        """Whatever is forgotten from a page is reported here."""
        self.offer_undo(notice)

    def offer_undo(self, notice: Notice) -> None:
        if (token := notice.undo) is not None:
            undo = (tr("Undo"), lambda: self.do(lambda: self.assistant.undo(token)))
            review = review_actions(self.dialog, self.assistant, notice)
            self.banner.show_notice(notice.text, *review, undo, icon="history" if notice.kind == "ended" else "trash")
            self._notice_lapses.start((UNDO_SECONDS - 1) * 1000)

    def fail(self, error: InglenookError) -> None:
        self._notice_lapses.stop()
        self.banner.show_error(error)
        self.outdated.emit(None)

    def _hear(self, event: object) -> None:
        if isinstance(event, Changed):
            self.outdated.emit(event.topics)
        elif isinstance(event, Erased):
            self.erased = True


class Watcher(QObject, Generic[T]):
    """Keeps a view current while it is on screen. `read` runs off the UI thread; `show` gets only new results."""

    def __init__(
        self, host: Host, view: QWidget, topics: Collection[str], read: Callable[[], T], show: Callable[[T], object]
    ) -> None:
        super().__init__(view)
        self._host, self._topics, self._read, self._show = host, frozenset(topics), read, show
        self._shown: list[T] = []
        self._visible = self._reading = self._again = False
        self._soon = QTimer(self, singleShot=True, interval=_BURST_MILLISECONDS)
        self._soon.timeout.connect(self.refresh)
        host.outdated.connect(self._outdated)
        view.installEventFilter(self)

    def refresh(self) -> None:
        """One read at a time, so that a stream of changes cannot queue up reads ahead of the user's own actions."""
        self._again = self._reading
        if self._visible and not (self._reading or self._host.erasing or self._host.erased):
            self._reading = True
            tasks.run(self, self._read, self._arrived, self._failed)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Show, QEvent.Type.Hide):
            self._visible = event.type() == QEvent.Type.Show
            self.refresh()
        return False

    def _outdated(self, topics: frozenset[str] | None) -> None:
        if topics is None:
            self._shown = []
        if (topics is None or topics & self._topics) and not self._soon.isActive():
            self._soon.start()

    def _arrived(self, result: T) -> None:
        if self._shown != [result]:
            self._shown = [result]
            self._show(result)
        self._end_reading()

    def _failed(self, error: InglenookError) -> None:
        self._host.banner.show_error(error)
        self._end_reading()

    def _end_reading(self) -> None:
        self._reading = False
        if self._again:
            self.refresh()
