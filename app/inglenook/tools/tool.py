"""What a tool is, what it may see, and what it gives back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import cached_property
from typing import Generic, TypeVar

from inglenook.documents import Document
from inglenook.tools.clauses import Clause, clauses
from inglenook.work import Work

Input = TypeVar("Input")
# The grammar of a parameter that may be any short text.
WORDS = r'[^"\\\n]{0,60}'


class BadInput(Exception):
    """The request is clear and has no answer. The text says why, and may quote the request."""


class BadCall(Exception):
    """A model's call does not fit the message. The text tells the model why, and the user never sees it."""


@dataclass(frozen=True)
class Working:
    """Neither part holds an empty line, so that one can part them in `text`."""

    result: str
    steps: str = ""

    @property
    def text(self) -> str:
        return f"{self.result}\n\n{self.steps}".strip()

    @property
    def opening(self) -> str:
        """How a reply begins: with the figures themselves, or with the heading of a list of them."""
        lines = self.result.split("\n")
        # A reply is Markdown, and a cell's text must stay text.
        if set(self.result) & set("*`<[\\"):
            return ""
        if any(line.endswith(":") for line in lines):
            return lines[0]
        return " ".join(line if line.endswith(".") else f"{line}." for line in lines)


@dataclass(frozen=True)
class Attached:
    """A file of the chat. `age` counts the user's messages since it was sent. `text` is quicker than `read`.

    `is_table` marks a CSV file or a spreadsheet, as opposed to a document that may have tables in it.
    """

    name: str
    age: int
    text: Callable[[], str]
    read: Callable[[Work], Document]
    is_table: bool = False


@dataclass(frozen=True)
class AskedMessage:
    """A message, with the user's `earlier` ones and the chat's files, both oldest first.

    `now` is local time. `last_result` is what was worked out for the reply just before it.
    """

    text: str
    now: datetime
    earlier: Sequence[str] = ()
    files: Sequence[Attached] = ()
    work: Work = field(default_factory=Work)
    last_result: str = ""

    @property
    def today(self) -> date:
        return self.now.date()

    @cached_property
    def clauses(self) -> list[Clause]:
        return clauses(self.text)

    def read_each(self, read: Callable[[Clause], Sequence[Input]]) -> list[Input]:
        """What `read` makes of the whole message, or else of each question in it."""
        found: list[Input] = []
        for clause in self.clauses:
            found += read(clause)
            if found and not clause.rest:
                break
        return found


Arguments = Mapping[str, str]


@dataclass(frozen=True)
class Function:
    """A tool as a model is shown it. `parameters` gives each one's GBNF.

    Each of the `examples` is a message and its arguments, of which there are none if it needs no call. A model that
    was trained to call tools is shown only the first two and the last.
    """

    name: str
    purpose: str
    parameters: Mapping[str, str]
    examples: Sequence[tuple[str, Sequence[str]]]


@dataclass(frozen=True)
class Offer(Generic[Input]):
    """A function that a message may need. The model is shown `text`. `read` checks its call or raises `BadCall`."""

    function: Function
    text: str
    read: Callable[[Arguments], Sequence[Input]]


@dataclass(frozen=True)
class Tool(Generic[Input]):
    """`read` finds the inputs in a message. `run` needs no more than its input. Either may raise `BadInput`.

    `offer` is for a message that no tool can read. It is cheap, and gives None unless a model is worth waiting for.
    """

    name: str
    read: Callable[[AskedMessage], Sequence[Input]]
    run: Callable[[Input], Working]
    offer: Callable[[AskedMessage], Offer[Input] | None] = lambda asked: None
