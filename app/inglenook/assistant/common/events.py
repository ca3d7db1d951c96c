"""What the assistant tells its listeners. They are called on whichever thread made the change."""

import logging
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from inglenook.assistant.common.forgetting import Forgetting
from inglenook.vault.records import Fact
from inglenook.work import Progress

Topic = Literal["chats", "messages", "facts", "summaries", "settings", "learning", "models", "backups"]


@dataclass(frozen=True)
class Changed:
    """Views of these topics are out of date. `chat_id` is set when only one chat is affected."""

    topics: frozenset[Topic]
    chat_id: int | None = None


@dataclass(frozen=True)
class Notice:
    """Something to show in passing. `undo` is a token for `Assistant.undo`.

    A "saved" one names the facts that it `replaced`. A "doubt" asks about its one fact: see `facts.doubts`.
    A "forgotten" one may carry its `forgetting`, for review.
    A "hazard" names the allergies, medicines and conditions that a message or its reply touches.
    """

    kind: Literal[
        "saved",
        "proposed",
        "forgotten",
        "deleted",
        "document",
        "warning",
        "doubt",
        "ended",
        "working",
        "moved",
        "hazard",
    ]
    text: str
    facts: tuple[Fact, ...] = ()
    undo: int | None = None
    chat_id: int | None = None
    replaced: tuple[Fact, ...] = ()
    forgetting: Forgetting | None = None


@dataclass(frozen=True)
class ModelState:
    """How far the model is with getting ready for the open chat. `problem` explains "missing" and "failed"."""

    state: Literal["missing", "loading", "ready", "failed"]
    problem: str = ""
    progress: Progress | None = None


@dataclass(frozen=True)
class Erased:
    """The vault is gone and this assistant is closed. `warning` tells of backups that could not be reached."""

    warning: str = ""


Event = Changed | Notice | ModelState | Erased
"""What a listener is given: a `Changed`, `Notice`, `ModelState` or `Erased`."""
Listener = Callable[[Event], None]


class Events:
    def __init__(self) -> None:
        self.woken = threading.Event()
        self._listeners: list[Listener] = []

    def subscribe(self, listener: Listener) -> Callable[[], None]:
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener) if listener in self._listeners else None

    def tell(self, event: Event) -> None:
        for listener in list(self._listeners):
            try:
                listener(event)
            except Exception as error:
                # It must not cut short the change that it was told of. Its text may quote a chat.
                logging.getLogger("inglenook").error("A listener raised %s.", type(error).__name__)

    def notify(self, notice: Notice) -> Notice:
        self.tell(notice)
        return notice

    def changed(self, *topics: Topic, chat_id: int | None = None) -> None:
        self.tell(Changed(frozenset(topics), chat_id))

    def wake(self) -> None:
        """There may be background work. The thread that does it waits on `woken`."""
        self.woken.set()
