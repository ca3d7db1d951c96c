"""What the rest of memory may ask about a user's words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from inglenook.engine.interface import EngineError
from inglenook.work import Work

# From `SURE` up, a fact is saved or ended. From `POSSIBLE` up, the user is asked. Below that, nothing happens.
SURE, POSSIBLE = 0.85, 0.5


class ReaderFailed(EngineError):
    """The reader is of no use as it is, whatever the message. Nothing is learned until that is mended."""


class Unreadable(EngineError):
    """This one message could not be read. The others may be."""


class ForeignLanguage(Unreadable):
    def __init__(self) -> None:
        super().__init__("The reader does not know this language well enough.")


@dataclass(frozen=True)
class Label:
    """An errand is no fact, but something that the user was about to do."""

    category: str = "other"
    sensitive: bool = False
    errand: bool = False


@dataclass(frozen=True)
class Note:
    """`text` is one statement about "the user", in English. `quote` is the part of the message that says it."""

    text: str
    quote: str
    label: Label
    confidence: float


@dataclass(frozen=True)
class Said:
    """A message, or a part of one, with the assistant's turn before it."""

    text: str
    before: str = ""


@dataclass(frozen=True)
class Reading:
    """`parts` are what was read, in a language that `relate` reads. The `personal` ones may tell of the user's life.

    `playing` is set if the message begins or ends a role-play. Nothing in a `translated` one is ever sure.
    """

    notes: tuple[Note, ...] = ()
    parts: tuple[Said, ...] = ()
    personal: tuple[Said, ...] = ()
    playing: bool | None = None
    translated: bool = False


@dataclass(frozen=True)
class Relation:
    """How likely it is that some words end a saved fact, or only repeat it. Otherwise the two are unrelated."""

    ends: float = 0.0
    repeats: float = 0.0


@dataclass(frozen=True)
class Outline:
    """`summary` tells how the chat began, and each of `later` tells of one message after that."""

    title: str = ""
    summary: str = ""
    topics: tuple[str, ...] = ()
    later: tuple[str, ...] = ()


class Reader(Protocol):
    """Calls block, and raise an `InglenookError` if a model is missing or fails."""

    @property
    def name(self) -> str:
        """Differs between readers that might do better on a message."""

    def read(self, said: Said, work: Work) -> Reading: ...

    def relate(self, said: Said, fact: str, work: Work) -> Relation: ...

    def label(self, fact: str, work: Work) -> Label: ...

    def outline(self, messages: Sequence[str], work: Work) -> Outline:
        """A title, a summary and topics for the chat in which the user wrote these."""
