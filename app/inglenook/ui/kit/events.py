"""Carries the assistant's events, raised on any thread, to the UI thread."""

import contextlib
from collections.abc import Callable
from typing import Any, Protocol

from PySide6.QtCore import QObject, Qt, Signal


class Publisher(Protocol):
    def subscribe(self, listener: Callable[[Any], None], /) -> Callable[[], None]:
        """Returns the call that ends the subscription."""


class EventBridge(QObject):
    """Emits `received(event)` on the UI thread for as long as `parent` exists."""

    received = Signal(object)
    _raised = Signal(object)

    def __init__(self, publisher: Publisher, parent: QObject) -> None:
        super().__init__(parent)
        self._raised.connect(self.received, Qt.ConnectionType.QueuedConnection)
        unsubscribe = publisher.subscribe(self._hear)
        self.destroyed.connect(lambda: unsubscribe())

    def _hear(self, event: object) -> None:
        # The bridge may be deleted on the UI thread while another thread is publishing.
        with contextlib.suppress(RuntimeError):
            self._raised.emit(event)
