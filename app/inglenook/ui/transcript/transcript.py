"""A chat's messages. However long it is, only a few dozen are widgets at a time."""

from bisect import bisect_left
from dataclasses import replace

from PySide6.QtCore import QPoint, Qt, QTimer, Signal
from PySide6.QtWidgets import QWidget

from inglenook.assistant import Assistant, Entry
from inglenook.ui.kit.text import tr
from inglenook.ui.kit.widgets import discard
from inglenook.ui.transcript.messages import MessageWidget, ReplyMessage, Requests, UserMessage
from inglenook.ui.transcript.scroller import Scroller
from inglenook.ui.transcript.small_widgets import Versions

PAGE = 8
MOST_WIDGETS = 48
SETTLE_MILLISECONDS = 40
FLASH_MILLISECONDS = 1800

Match = tuple[int, int]
"""A message's id, and which of the occurrences in it."""


class Transcript(Scroller):
    earlier_wanted = Signal()
    """The reader is near the first of the entries that it was given."""

    def __init__(self, assistant: Assistant) -> None:
        super().__init__()
        self.requests = Requests(self)
        self.entries: list[Entry] = []
        self.widgets: list[MessageWidget] = []
        self._assistant = assistant
        self._start = 0
        self._window_start_id: int | None = None
        self._replying = False
        self._found = ""
        self._paging = QTimer(self, singleShot=True, interval=SETTLE_MILLISECONDS)
        self._paging.timeout.connect(self._turn_page)
        self.setAccessibleName(tr("Messages"))
        self.moved.connect(self._page_soon)
        self.end_requested.connect(self.show_end)

    def set_entries(self, entries: list[Entry], window_start_id: int | None = None, replying: bool = False) -> None:
        self.entries, self._window_start_id, self._replying = entries, window_start_id, replying
        start = self._index_of(self.widgets[0].entry.message.id) if self.widgets else len(entries)
        start = min(start, len(entries) - PAGE)
        if self.following:
            self._show(max(start, len(entries) - MOST_WIDGETS), len(entries))
        else:
            self._show(start, start + (len(self.widgets) if self.more_below else MOST_WIDGETS + PAGE))

    def show_end(self) -> None:
        if self.more_below:
            self._show(len(self.entries) - PAGE, len(self.entries))
        self.follow_end()

    def reveal(self, message_id: int) -> None:
        """Scroll to a message and tint it for a moment."""
        if widget := self._bring(message_id):
            self.hold(widget, 24)
            widget.flash(FLASH_MILLISECONDS)

    def matches(self, words: str) -> list[Match]:
        wanted = words.lower()
        messages = [entry.message for entry in self.entries] if wanted else []
        return [(message.id, nth) for message in messages for nth in range(message.text.lower().count(wanted))]

    def show_match(self, words: str, match: Match | None) -> None:
        self._found = words
        target = self._bring(match[0]) if match else None
        for widget in self.widgets:
            widget.body.view.highlight(words)
        if match and target:
            target.body.unclip()
            self.hold(target, 24)
            QTimer.singleShot(SETTLE_MILLISECONDS, target, lambda: self._centre(target, match[1]))

    def edit_last(self) -> None:
        self.show_end()
        if widget := next((each for each in reversed(self.widgets) if isinstance(each, UserMessage)), None):
            widget.begin_edit()
            self.hold(widget, self.height() // 3)

    def _centre(self, widget: MessageWidget, nth: int) -> None:
        view = widget.body.view
        if places := view.highlight(self._found, nth):
            top = view.cursorRect(places[min(nth, len(places) - 1)]).top()
            self.hold(widget, self.height() // 3 - view.mapTo(widget, QPoint(0, top)).y())

    def _bring(self, message_id: int) -> MessageWidget | None:
        at = self._index_of(message_id)
        if not self._start <= at < self._start + len(self.widgets):
            self._show(at - 2, at + PAGE)
        return next((widget for widget in self.widgets if widget.entry.message.id == message_id), None)

    def _index_of(self, message_id: int) -> int:
        return bisect_left(self.entries, message_id, key=lambda entry: entry.message.id)

    def _show(self, start: int, end: int) -> None:
        self._start = max(start, 0)
        entries = self.entries[self._start : max(end, 0)]
        old = {widget.entry.message.id: widget for widget in self.widgets}
        focus = self.window().focusWidget()
        stepping = focus is not None and isinstance(focus.parent(), Versions) and self.isAncestorOf(focus)
        widgets = [self._widget_for(entry, old.get(entry.message.id)) for entry in entries]
        for widget in self.widgets:
            if widget not in widgets:
                self._remove(widget, widgets)
        for position, widget in enumerate(widgets):
            if self.items.indexOf(widget) < 0:
                self.items.insertWidget(position, widget)
                widget.show()
            widget.set_place(
                last=widget.entry.message.id == self.entries[-1].message.id and not self._replying,
                begins_window=widget.entry.message.id == self._window_start_id,
            )
        if stepping and focus and not focus.isVisible():
            self._focus_versions([widget for widget in widgets if widget not in self.widgets], focus.accessibleName())
        self.widgets = widgets
        self.more_below = self._start + len(widgets) < len(self.entries)
        self.footer.setVisible(not self.more_below)
        self._order_tabs()
        self._page_soon()

    def _focus_versions(self, arrived: list[MessageWidget], name: str) -> None:
        """Someone who steps through versions by keyboard stays on the arrows."""
        if arrived and (versions := arrived[0].findChild(Versions)):
            versions.focus_arrow(name)

    def _remove(self, widget: MessageWidget, staying: list[MessageWidget]) -> None:
        """If the reader's place was on it, that passes to whatever stands there now."""
        successor = next((each for each in staying if each.entry.message.id >= widget.entry.message.id), None)
        self.pass_anchor(widget, successor)
        self.items.removeWidget(widget)
        discard(widget)

    def _widget_for(self, entry: Entry, old: MessageWidget | None) -> MessageWidget:
        if old and _as_drawn(old.entry) == _as_drawn(entry):
            return old
        kind = UserMessage if entry.message.role == "user" else ReplyMessage
        widget = kind(self._assistant, entry, self.requests)
        if self._found:
            widget.body.view.highlight(self._found)
        return widget

    def _order_tabs(self) -> None:
        """Qt would put new widgets last, after the composer."""
        previous: QWidget = self
        for part in (*self.widgets, self.footer):
            for child in part.findChildren(QWidget):
                if child.focusPolicy().value & Qt.FocusPolicy.TabFocus.value and not child.focusProxy():
                    QWidget.setTabOrder(previous, child)
                    previous = child

    def _page_soon(self) -> None:
        if not self._paging.isActive():
            self._paging.start()

    def _turn_page(self) -> None:
        bar, end = self.verticalScrollBar(), self._start + len(self.widgets)
        near = self.height() // 2
        if bar.value() < near and self._start > 0:
            self._show(self._start - PAGE, min(end, self._start + MOST_WIDGETS))
        elif bar.value() > bar.maximum() - near and self.more_below:
            self._show(max(self._start, end - MOST_WIDGETS), end + PAGE)
        if self.widgets and self._start < PAGE:
            self.earlier_wanted.emit()


def _as_drawn(entry: Entry) -> Entry:
    """Without what changes behind a message's back and needs no new widget."""
    return replace(entry, message=replace(entry.message, learned=False, rating=0, rating_note=""))
