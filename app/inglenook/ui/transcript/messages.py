"""One message on screen: the user's in a bubble, a reply as a page of text."""

import math
from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QBoxLayout, QLabel, QToolButton, QWidget

from inglenook.assistant import Assistant, Entry
from inglenook.ui.composer.editor import Editor
from inglenook.ui.kit import tasks
from inglenook.ui.kit.chips import ElidedLabel
from inglenook.ui.kit.clipboard import copy_button
from inglenook.ui.kit.dialogs import ask_text
from inglenook.ui.kit.icons import set_icon
from inglenook.ui.kit.text import time_text, tooltip, tr
from inglenook.ui.kit.theme import SIZES, theme
from inglenook.ui.kit.widgets import STRETCH, Glyph, button, column, discard, frame, icon_button, label, row
from inglenook.ui.markdown.view import MarkdownView, TextView
from inglenook.ui.transcript.attachments import AttachmentCard
from inglenook.ui.transcript.hazards import hazard_card
from inglenook.ui.transcript.small_widgets import ClippedText, Fold, OnHover, Versions, divider
from inglenook.ui.transcript.sources import sources_fold
from inglenook.ui.transcript.working_card import working_card

LONGEST_SHOWN = {"user": 1200, "assistant": 20_000}
BUBBLE_PADDING = 16


class Requests(QObject):
    """What the user asks of a message. The first value is the message's id, unless it is named otherwise."""

    edit = Signal(object, str)
    regenerate = Signal(object)
    carry_on = Signal(object)
    show_version = Signal(object)
    explain = Signal(object)
    answer = Signal(str)
    edit_cancelled = Signal()
    open_message = Signal(object, object)
    """A chat's id, and a message's or 0."""


class MessageWidget(QWidget):
    def __init__(self, assistant: Assistant, entry: Entry, requests: Requests, view: TextView) -> None:
        super().__init__()
        self.entry = entry
        self.body = ClippedText(view, entry.message.text, LONGEST_SHOWN[entry.message.role])
        self._assistant, self._message, self._requests = assistant, entry.message, requests
        self._window_mark: QWidget | None = None
        self._tinted = False
        self._layout = column(spacing=4)
        self.setLayout(self._layout)

    def set_place(self, *, last: bool, begins_window: bool) -> None:
        if begins_window and not self._window_mark:
            self._window_mark = divider(tr("The model now reads this chat word for word only from here"))
            self._layout.insertWidget(0, self._window_mark)
        if self._window_mark:
            self._window_mark.setVisible(begins_window)

    def flash(self, milliseconds: int) -> None:
        def tint(on: bool) -> None:
            self._tinted = on
            self.update()

        tint(True)
        QTimer.singleShot(milliseconds, self, lambda: tint(False))

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._tinted:
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(theme().color("accent_wash"))
                painter.drawRoundedRect(self.rect(), 10, 10)

    def _add_attachments(self, side: Qt.AlignmentFlag) -> None:
        for attachment in self.entry.attachments:
            card = AttachmentCard(self._assistant, attachment, imported=self._message.import_id is not None)
            self._layout.addWidget(card, 0, side)

    def _add_versions(self, line: QBoxLayout) -> None:
        if len(self.entry.versions) > 1:
            versions = Versions(self.entry.versions, self._message.id)
            versions.chosen.connect(self._requests.show_version)
            line.addWidget(versions)

    def _add_withheld_mark(self, line: QBoxLayout) -> None:
        if self._message.withheld or self.entry.holds_forgotten:
            mark = Glyph("eye-off", "muted", 16)
            text = tr("Forgotten: you can still read this, but the model is never shown it.")
            if not self._message.withheld:
                text = tr("Partly forgotten: you can still read all of this, but the model is not shown some of it.")
            mark.setToolTip(tooltip(text))
            mark.setAccessibleName(text)
            line.addLayout(row(mark, margins=(6, 0, 6, 0)))

    def _copy_button(self) -> QToolButton:
        text = self._message.text
        return copy_button(tr("Copy"), lambda: text)


class UserMessage(MessageWidget):
    def __init__(self, assistant: Assistant, entry: Entry, requests: Requests) -> None:
        super().__init__(assistant, entry, requests, TextView())
        self.body.view.setAccessibleName(tr("Your message"))
        self._add_attachments(Qt.AlignmentFlag.AlignRight)
        self._bubble = frame("bubble", column(self.body, margins=(BUBBLE_PADDING, 6, BUBBLE_PADDING, 6)))
        beside = row(STRETCH, spacing=0, margins=(72, 0, 0, 0))
        beside.addWidget(self._bubble, 1000)
        when = label(time_text(self._message.created), "small", wrap=False)
        edit = icon_button("edit", tr("Edit"), self.begin_edit)
        actions = row(STRETCH, OnHover(self, row(when, 8, self._copy_button(), edit, spacing=0)), spacing=0)
        self._add_withheld_mark(actions)
        self._add_versions(actions)
        self._shown = QWidget()
        self._shown.setLayout(column(beside, actions, spacing=2))
        self._layout.addWidget(self._shown)
        if not self._message.text:
            self._bubble.hide()
        self._fit_bubble()
        theme().changed.connect(self._fit_bubble)

    def begin_edit(self) -> None:
        if self._shown.isHidden():
            return

        def close() -> None:
            self._requests.edit_cancelled.emit()
            discard(box)
            self._shown.show()

        def send() -> None:
            self._requests.edit.emit(self._message.id, editor.toPlainText())

        editor = Editor(tr("Edit your message"))
        editor.set_text(self._message.text)
        editor.submitted.connect(send)
        editor.escaped.connect(close)
        buttons = row(STRETCH, button(tr("Cancel"), close), button(tr("Send"), send, "primary"))
        box = frame("bubble", column(editor, buttons, margins=14))
        self._shown.hide()
        self._layout.addWidget(box)
        editor.setFocus()

    def _fit_bubble(self) -> None:
        font = self.font()
        font.setPixelSize(theme().px(SIZES["size_prose"]))
        lines = self.body.view.text.expandtabs(20).splitlines()
        widest = max(map(QFontMetricsF(font).horizontalAdvance, lines), default=0)
        self._bubble.setMaximumWidth(max(math.ceil(widest) + 2 * BUBBLE_PADDING + 3, 44))


class ReplyMessage(MessageWidget):
    def __init__(self, assistant: Assistant, entry: Entry, requests: Requests) -> None:
        super().__init__(assistant, entry, requests, MarkdownView())
        self.body.view.setAccessibleName(tr("Reply"))
        self._rating = self._message.rating
        self._thumbs = {
            1: icon_button("thumb-up", tr("Good reply"), partial(self._rate, 1)),
            -1: icon_button("thumb-down", tr("Bad reply"), partial(self._rate, -1)),
        }
        self._next_steps = self._choices() or self._continuation()
        if entry.hazards:
            self._layout.addWidget(hazard_card(entry.hazards))
        if self._message.working:
            self._layout.addWidget(working_card(self._message.working))
        if self._message.reasoning:
            self._layout.addWidget(Fold(tr("Reasoning"), self._reasoning))
        self._layout.addWidget(self.body)
        if not self._message.text:
            self.body.hide()
        self._add_attachments(Qt.AlignmentFlag.AlignLeft)
        if self._next_steps:
            self._layout.addWidget(self._next_steps)
        if entry.recalled:
            self._layout.addWidget(sources_fold(entry.recalled, requests.open_message.emit))
        self._layout.addLayout(self._actions())
        self._show_rating()

    def set_place(self, *, last: bool, begins_window: bool) -> None:
        super().set_place(last=last, begins_window=begins_window)
        if self._next_steps:
            self._next_steps.setVisible(last)

    def _reasoning(self) -> QLabel:
        return label(self._message.reasoning, "muted", selectable=True)

    def _actions(self) -> QBoxLayout:
        requests, message_id = self._requests, self._message.id
        line = row(spacing=0, margins=(0, 0, 0, 8))
        self._add_versions(line)
        again = icon_button("refresh", tr("Regenerate"), lambda: requests.regenerate.emit(message_id))
        for action in (self._copy_button(), *self._thumbs.values(), again):
            line.addWidget(action)
        if self._message.import_id is None:
            explain = partial(requests.explain.emit, message_id)
            line.addWidget(icon_button("layers", tr("What this reply was given"), explain))
        self._add_withheld_mark(line)
        line.addWidget(OnHover(self, row(8, ElidedLabel(self._details(), "small"))), 1)
        return line

    def _details(self) -> str:
        rate = self._message.tokens_per_second
        speed = tr("{rate} tokens a second").format(rate=f"{rate:.1f}") if rate else ""
        return " · ".join(filter(None, (time_text(self._message.created), self._message.model, speed)))

    def _choices(self) -> QWidget | None:
        answer = self._requests.answer.emit
        if self.entry.asks_to_confirm:
            yes, no = button(tr("Forget it all"), partial(answer, "Yes")), button(tr("Keep it"), partial(answer, "No"))
            return _holding(row(yes, no, STRETCH, spacing=6, margins=(0, 6, 0, 4)))
        if not self.entry.choices:
            return None
        line = row(label(tr("Forget"), "muted", wrap=False), spacing=6, margins=(0, 6, 0, 4))
        for number, fact in enumerate(self.entry.choices, 1):
            choice = button(str(number), partial(answer, str(number)))
            choice.setAccessibleName(tr("Forget: {fact}").format(fact=fact.text))
            choice.setToolTip(tooltip(fact.text))
            line.addWidget(choice)
        line.addWidget(button(tr("None of these"), partial(answer, "None of these")))
        line.addStretch(1)
        return _holding(line)

    def _continuation(self) -> QWidget | None:
        reasons = {
            "length": tr("This reply reached its length limit."),
            "stopped": tr("You stopped this reply."),
            "interrupted": tr("This reply was interrupted."),
        }
        if self._message.status not in reasons or self._message.withheld:
            return None
        carry_on = button(tr("Continue"), partial(self._requests.carry_on.emit, self._message.id), "link")
        return _holding(row(label(reasons[self._message.status], "small", wrap=False), carry_on, STRETCH))

    def _rate(self, rating: int) -> None:
        self._rating = 0 if rating == self._rating else rating
        self._show_rating()
        rate = partial(self._assistant.chats.rate, self._message.id, self._rating)
        window = self.window()
        tasks.run(window, rate)
        if self._rating < 0:
            text = tr("This is optional, and stays on your computer with the chat.")
            heading = tr("What was wrong with it?")
            ask_text(window, heading, text, tr("Save"), lambda note: tasks.run(window, partial(rate, note)))

    def _show_rating(self) -> None:
        for rating, thumb in self._thumbs.items():
            thumb.setCheckable(True)
            thumb.setChecked(rating == self._rating)
            set_icon(thumb, "thumb-up" if rating > 0 else "thumb-down", "accent_text" if thumb.isChecked() else "muted")


def _holding(layout: QBoxLayout) -> QWidget:
    made = QWidget()
    made.setLayout(layout)
    return made
