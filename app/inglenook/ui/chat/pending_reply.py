"""One reply, from the moment it is asked for until it is saved."""

import sys
import time
from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, Signal

from inglenook.assistant import Entry, InglenookError, Message, Options, Piece, Reply, Work
from inglenook.ui.kit import tasks
from inglenook.ui.transcript.live_reply import LiveReply

Ask = Callable[[Options, Work], Reply]
NOT_YET_SAVED = sys.maxsize


class PendingReply(QObject):
    """Messages from the id `cut` on give way to it. `text` is the user's new message, if there is one."""

    sent = Signal()
    """The user's message is saved, and `chat_id` is known."""
    ended = Signal()
    _stored = Signal(object)
    _piece = Signal(object)

    def __init__(self, parent: QObject, chat_id: int | None, cut: int, text: str | None, opening: str = "") -> None:
        super().__init__(parent)
        self.chat_id = chat_id
        self.error: InglenookError | None = None
        self.abandoned = False
        self.live = LiveReply(opening)
        self._cut = cut
        self._asked = None if text is None else Message(NOT_YET_SAVED, 0, None, "", "user", text, time.time())
        self._work = Work()
        self._stored.connect(self._on_stored, Qt.ConnectionType.QueuedConnection)
        self._piece.connect(self._on_piece, Qt.ConnectionType.QueuedConnection)

    @property
    def unsent(self) -> bool:
        return self._asked is not None and self._asked.id == NOT_YET_SAVED

    def start(self, ask: Ask) -> None:
        options = Options(on_sent=self._stored.emit, on_piece=self._piece.emit)
        self._work = tasks.run_long(
            self, lambda work: ask(options, work), lambda _: self.ended.emit(), self._failed, self.live.show_progress
        )

    def stop(self) -> None:
        self._work.cancel()

    def abandon(self) -> None:
        """Its chat was left and is not saved, so nothing of it may come back, not even as a draft."""
        self.abandoned = True
        self.stop()

    def above_reply(self, entries: list[Entry]) -> list[Entry]:
        """What the transcript shows while this reply is written."""
        kept = [entry for entry in entries if entry.message.id < self._cut]
        if asked := self._asked:
            stored = (entry for entry in entries if entry.message.id == asked.id)
            kept.append(next(stored, Entry(asked, (asked.id,))))
        return kept

    def _on_stored(self, message: Message) -> None:
        self._asked, self.chat_id = message, message.chat_id
        self.sent.emit()

    def _on_piece(self, piece: Piece) -> None:
        self.live.add(piece.text, reasoning=piece.reasoning)

    def _failed(self, error: InglenookError) -> None:
        self.error = error
        self.ended.emit()
