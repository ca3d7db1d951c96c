"""The questions about saved facts that wait for an answer."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame

from inglenook.assistant import Doubt, Notice
from inglenook.assistant.memory.fact_wording import as_line
from inglenook.ui.kit.focus import refilling
from inglenook.ui.kit.forms import Form
from inglenook.ui.kit.text import isolated, shortened, tr
from inglenook.ui.kit.theme import theme
from inglenook.ui.kit.widgets import STRETCH, button, column, frame, label, row
from inglenook.ui.settings.controls import breakable, counted, number_text
from inglenook.ui.settings.host import Host

_PAGE = 10
_TALLEST_CARD = 110


class DoubtList(Form):
    """Above a list of suggestions it shows one question at a time, and by itself a page of them."""

    def __init__(self, host: Host) -> None:
        super().__init__(margins=(10, 0, 10, 0))
        self._host, self._wanted, self._at, self._shared = host, _PAGE, 0, False
        self._answered: set[int] = set()
        self.doubts: list[Doubt] = []
        self._cards = column(spacing=6)
        self.add(self._cards)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.hide()

    def show_doubts(self, doubts: list[Doubt]) -> None:
        self.doubts = doubts
        self._answered.clear()
        self._fill()

    def share_page(self, shared: bool) -> None:
        if shared != self._shared:
            self._shared = shared
            self._fill()

    def sizeHint(self) -> QSize:
        return QSize(0, self._cards.heightForWidth(self.viewport().width() - 20))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, min(self.sizeHint().height(), theme().px(_TALLEST_CARD)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.updateGeometry()

    def _fill(self) -> None:
        doubts, at = self.doubts, self._at % max(1, len(self.doubts))
        with refilling(self._cards):
            for doubt in doubts[at : at + 1] if self._shared else doubts[: self._wanted]:
                self._cards.addWidget(card := self._card(doubt, at))
                card.show()
            if not self._shared and (rest := len(doubts) - self._wanted) > 0:
                text = counted(rest, tr("1 more question"), tr("{} more questions"))
                self._cards.addLayout(row(button(text, self._show_more, "link"), STRETCH))
        self.setVisible(bool(doubts))
        self.updateGeometry()

    def _show_more(self) -> None:
        self._wanted += _PAGE
        self._fill()

    def _skip(self) -> None:
        self._at = (self._at + 1) % len(self.doubts)
        self._fill()

    def _card(self, doubt: Doubt, at: int) -> QFrame:
        if doubt.reason == "misread":
            question, answers = tr("Is this right?"), (tr("Keep"), tr("Remove"))
        else:
            question, answers = tr("Is this still true?"), (tr("Yes"), tr("Not any more"))
        line, asking = as_line(doubt.fact.text), row(label(question, "small", wrap=False), STRETCH, spacing=2)
        if self._shared and len(self.doubts) > 1:
            place = tr("{at} of {count} ›").format(at=at + 1, count=number_text(len(self.doubts)))
            asking.insertWidget(1, skip := button(place, self._skip, "quiet"))
            skip.setAccessibleName(tr("Next question"))
        words = column(asking, label(breakable(line), "heading"), spacing=2)
        if grounds := _grounds(doubt):
            words.addWidget(label(breakable(grounds), "small"))
        layout = row(words, margins=(14, 8, 10, 8))
        layout.setStretch(0, 1)
        for text, still_true in zip(answers, (True, False), strict=True):
            choice = button(text, partial(self._answer, doubt.fact.id, still_true))
            choice.setAccessibleDescription(f"{question} {line}")
            layout.addWidget(choice, 0, Qt.AlignmentFlag.AlignVCenter)
        return frame("card", layout)

    def _answer(self, fact_id: int, still_true: bool) -> None:
        def answered(notice: Notice | None) -> None:
            if notice:
                host.offer_undo(notice)
            else:
                host.say(tr("Kept"))

        host = self._host
        if fact_id not in self._answered:  # The second half of a double click.
            self._answered.add(fact_id)
            host.do(partial(host.assistant.facts.answer, fact_id, still_true), answered)


def _grounds(doubt: Doubt) -> str:
    if doubt.said:
        return tr("You said: “{quote}”").format(quote=isolated(shortened(doubt.said, 300)))
    return tr("Newer: {text}").format(text=isolated(as_line(doubt.successor.text))) if doubt.successor else ""
