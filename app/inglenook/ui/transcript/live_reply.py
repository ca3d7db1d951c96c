"""The reply that is being written."""

import math
import time
from dataclasses import replace

from PySide6.QtCore import QPointF, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from inglenook.assistant import Notice
from inglenook.ui.kit.progress import progress_text
from inglenook.ui.kit.text import tr
from inglenook.ui.kit.theme import theme
from inglenook.ui.kit.widgets import column, label, row
from inglenook.ui.markdown.view import MarkdownView
from inglenook.ui.transcript.hazards import hazard_card
from inglenook.ui.transcript.small_widgets import Fold
from inglenook.ui.transcript.working_card import working_card
from inglenook.work import Progress

FRAME_MILLISECONDS = 60
_MORE_THAN_A_MESSAGE = 200


class LiveReply(QWidget):
    """Pieces are gathered and drawn a few times a second, however fast they come."""

    def __init__(self, text: str = "") -> None:
        super().__init__()
        self._text, self._reasoning = text, ""
        self.view = MarkdownView()
        self.view.setAccessibleName(tr("Reply"))
        self.status = label(role="muted")
        self._ember = _Ember()
        self._thoughts = label(role="muted", selectable=True)
        self._fold = Fold(tr("Reasoning"), lambda: self._thoughts)
        waiting = row(self._ember, self.status)
        waiting.setStretch(1, 1)
        self._layout = column(self._fold, self.view, waiting, spacing=4)
        self.setLayout(self._layout)
        self._fold.hide()
        self.view.hide()
        self._frames = QTimer(self, interval=FRAME_MILLISECONDS)
        self._frames.timeout.connect(self._draw)
        self._frames.start()
        self._draw()

    def show_progress(self, progress: Progress) -> None:
        if progress.step == "Reading" and progress.total >= _MORE_THAN_A_MESSAGE:
            progress = replace(progress, step=tr("Reading this chat and its memories of you"))
        self.status.setText(progress_text(progress))

    def show_card(self, notice: Notice) -> None:
        self._layout.insertWidget(
            0, hazard_card(notice.facts) if notice.kind == "hazard" else working_card(notice.text)
        )

    def add(self, text: str, *, reasoning: bool = False) -> None:
        if reasoning:
            self._reasoning += text
        else:
            self._text += text
        self.status.setText(tr("Thinking…") if reasoning else "")

    def _draw(self) -> None:
        self._ember.update()
        if self._text != self.view.text:
            self.view.set_text(self._text)
            self.view.show()
        if self._reasoning:
            self._fold.show()
            self._thoughts.setText(self._reasoning.strip())


class _Ember(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedSize(16, 28)

    def paintEvent(self, event: QPaintEvent) -> None:
        radius = 5 + 1.2 * math.sin(time.monotonic() * 4)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme().color("accent"))
            painter.drawEllipse(QPointF(7, 14), radius, radius)
