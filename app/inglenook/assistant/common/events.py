"""What the assistant tells its listeners. They are called on whichever thread made the change."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from inglenook.vault.records import Fact
from inglenook.work import Progress

if TYPE_CHECKING:
    from inglenook.assistant.memory.updates import Forgetting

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
    forgetting: "Forgetting | None" = None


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
Listener = Callable[[Event], None]
