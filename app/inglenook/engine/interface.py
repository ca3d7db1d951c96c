"""What the rest of the app may ask of a language model. Importing this loads nothing heavy."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from pathlib import Path
from typing import TYPE_CHECKING, Literal, Protocol

from inglenook.errors import InglenookError
from inglenook.work import Work

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class EngineError(InglenookError):
    """The model could not be loaded or run. The next request starts the engine afresh."""


class GraphicsFailed(EngineError):
    """The graphics card failed, and would go on failing, though the process lives."""


class PromptTooLong(EngineError):
    """By the engine's own tokenizer, the prompt and the room for the reply exceed the context by `excess` tokens."""

    def __init__(self, excess: int) -> None:
        super().__init__("That is more text than the model can read at once. Shorten it and send it again.")
        self.excess = excess

    def __reduce__(self) -> tuple[type["PromptTooLong"], tuple[int]]:
        return type(self), (self.excess,)


class Priority(IntEnum):
    """A more urgent request interrupts a less urgent one between batches; that one then carries on."""

    CHAT = 0
    BACKGROUND = 1


@dataclass(frozen=True)
class Turn:
    """One entry of a prompt. Its text is only ever tokenised as text, never as control tokens."""

    role: Literal["system", "user", "assistant"]
    text: str


@dataclass(frozen=True)
class Snapshot:
    """A sealed file that may hold the cache of a prompt's beginning. It need not exist."""

    path: Path
    key: bytes = field(repr=False)


@dataclass(frozen=True)
class Request:
    """A prompt and how to run it.

    `slot` names the cache to keep it in: requests in one slot reuse their common prefix. A chat's slot is
    "chat:<id>". `opening` is text that the reply is made to begin with; it counts as prompt and is not repeated in the
    result. `grammar` is GBNF. A thinking model thinks only if `think` is set and there is no opening or grammar.
    `max_tokens` bounds the answer alone: thinking has a budget of its own.

    `stable` gives the lengths of those beginnings of the first turn's text that later prompts are likely to share.
    With `shift`, the cache of the later turns is moved, which is not exact, when text before them has changed.
    `speculate` lets a reply that quotes the prompt be checked several tokens at a time.
    """

    turns: Sequence[Turn]
    slot: str
    priority: Priority = Priority.BACKGROUND
    max_tokens: int = 64
    temperature: float = 0.0
    opening: str = ""
    grammar: str | None = None
    think: bool = False
    stable: tuple[int, ...] = ()
    snapshot: Snapshot | None = None
    shift: bool = False
    speculate: bool = True


@dataclass(frozen=True)
class Piece:
    """A streamed part of a reply, or of the reasoning that comes before it."""

    text: str
    reasoning: bool = False


@dataclass(frozen=True)
class Generation:
    text: str
    finish: Literal["complete", "length", "stopped"]
    reasoning: str = ""
    prompt_tokens: int = 0
    reused_tokens: int = 0
    reply_tokens: int = 0
    tokens_per_second: float = 0.0


class ChatEngine(Protocol):
    """One chat model: turns in, text out. Calls block, may come from any thread, and load the model if need be."""

    def load(self, work: Work | None = None) -> None:
        """Load the model now rather than on first use."""

    def generate(
        self, request: Request, on_piece: Callable[[Piece], None] | None = None, work: Work | None = None
    ) -> Generation:
        """Write a reply. Cancelling `work` ends it early with finish "stopped" and raises nothing."""

    def close(self) -> None:
        """For good: what is running or asked for later is cancelled."""


class LocalEngine(ChatEngine, Protocol):
    """One on this computer, whose odds can be read. What must never go to a server asks for this kind."""

    def choose(self, request: Request, options: Sequence[str], work: Work | None = None) -> list[float]:
        """How likely the reply is to go on with each option, summing to 1. Options differ in their first token."""


class PromptCache(Protocol):
    """What a `ChatEngine` has read, kept so that it need not be read again."""

    def read_ahead(self, request: Request, work: Work | None = None, unfinished: bool = False, most: int = 0) -> bool:
        """Read the prompt into its slot, or at `most` so many more of its tokens. True once all of it is there.

        An `unfinished` last turn is read only up to its final word. In the background, a prompt is passed over if the
        open chat would have to give way to it.
        """

    def save_snapshot(self, request: Request, to: Path, work: Work | None = None, read: bool = True) -> bool:
        """Seal the cache of the request's stable text in a new file, unless its snapshot has it. True if written.

        Without `read`, only what is cached already is saved, and an engine that is not running stays so.
        """

    def clear_caches(self, keep: Sequence[Request] = ()) -> None:
        """Destroy all that is cached but the beginnings of these prompts. Starts no engine that is not running."""


class NoCache:
    """Implements `PromptCache` for an engine whose cache is out of our reach. It is shown no draft."""

    def read_ahead(self, request: Request, work: Work | None = None, unfinished: bool = False, most: int = 0) -> bool:
        return True

    def save_snapshot(self, request: Request, to: Path, work: Work | None = None, read: bool = True) -> bool:
        return False

    def clear_caches(self, keep: Sequence[Request] = ()) -> None:
        pass


@dataclass(frozen=True)
class Question:
    """For one of a tuned model's adapters. Its answer is made to begin with `opening`."""

    adapter: str
    text: str
    opening: str = ""


class TunedModel(Protocol):
    """A small encoder-decoder with an adapter for each job. It is in memory only while it is being asked."""

    @property
    def name(self) -> str:
        """Differs between models that would answer differently."""

    def weigh(self, question: Question, words: Sequence[str], work: Work) -> list[float]:
        """How likely the answer is to go on with each word. Any other word has what is left of 1."""

    def write(self, question: Question, max_tokens: int, work: Work) -> list[tuple[str, float]]:
        """The likeliest rest of the answer, each piece with its probability. If it ends, the last piece is empty."""

    def close(self) -> None: ...


class Embedder(Protocol):
    """One embedding model. Rows come back as float32 of unit length; an overlong text is cut to what it can read."""

    @property
    def name(self) -> str:
        """Differs between models whose vectors do not compare."""

    def embed_passages(self, texts: Sequence[str], work: Work | None = None) -> "NDArray[np.float32]": ...

    def embed_tuned(self, texts: Sequence[str], adapter: Path) -> "NDArray[np.float32]":
        """Under an adapter, so these rows do not compare with the others. The texts are read as they are."""

    def embed_queries(self, texts: Sequence[str]) -> "NDArray[np.float32]": ...

    def close(self) -> None: ...


class Ranker(Protocol):
    """A cross-encoder, which reads a question and a passage together."""

    def scores(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        """For each question and passage: from about -11, for no bearing, to about 10, for a plain answer."""
