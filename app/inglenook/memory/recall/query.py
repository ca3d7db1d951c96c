"""What a lookup is asked, and what it gives."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from inglenook.vault.records import Fact, Reference
from inglenook.vault.scope import GENERAL, Scope

# How well each text answers a question, by the ranker. None while there is none.
Scores = Callable[[str, Sequence[str]], list[float] | None]


@dataclass(frozen=True)
class Query:
    """A new message and its surroundings.

    `previous` is the user's message before it. This chat's messages from `window_start_id` on are in the prompt
    already; None means that all of them are. `overflow_facts` did not fit their own layer. `own_chat_only` leaves
    nothing but this chat's and its project's documents. Without `other_chats`, its own older turns are left too.
    When those are quoted, the layer may grow from `budget` to `document_budget`.
    """

    text: str
    now: float
    budget: int
    chat_id: int | None = None
    previous: str = ""
    window_start_id: int | None = None
    overflow_facts: Sequence[Fact] = ()
    own_chat_only: bool = False
    document_budget: int = 1200
    scope: Scope = GENERAL
    other_chats: bool = True


@dataclass(frozen=True)
class Answer:
    """Words that code has settled on. The reply begins with them, and if they are `whole` no model adds to them.

    `steps` are the working, to show beside the reply. They are stored with it, so they quote no other chat: its
    words may be forgotten or deleted later.
    """

    text: str
    steps: str = ""
    whole: bool = False


@dataclass(frozen=True)
class Statement:
    text: str
    written: float


@dataclass(frozen=True)
class Recalled:
    """The layer's text, empty when there is nothing to add, and what it quotes.

    `passages` are the quoted ones before they were shortened, and `statements` those of them that the user wrote.
    `untold` are events that the question names and no message was found for. An `answer` is sure, and an `opening`
    holds only if the passages are about what was asked.
    """

    text: str = ""
    references: tuple[Reference, ...] = ()
    passages: tuple[str, ...] = ()
    answer: Answer | None = None
    untold: tuple[str, ...] = ()
    opening: Answer | None = None
    statements: tuple[Statement, ...] = ()
