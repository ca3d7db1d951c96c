"""One llama.cpp sequence, and how far back each kind of model lets it be rewound."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from inglenook.engine.native import LlamaContext, Model, State


@dataclass(frozen=True)
class CacheSegment:
    """The cache of positions `start` to `end`. A recurrent model's segments all start at 0, and each stands alone."""

    start: int
    end: int
    read: Callable[[], State | None]


@dataclass(frozen=True)
class Stored:
    """Segments of the cache of `tokens`, kept outside the context."""

    tokens: list[int]
    segments: list[CacheSegment]
    shifted_from: int | None = None


class Slot:
    """`tokens` mirrors the sequence's cache. The first `stable` of them were found again by the latest request.

    From `shifted_from` on, the cache was read after other text than now stands before it, and is not exact. `shelved`
    is what had to give way to other slots.
    """

    def __init__(self, model: Model, context: LlamaContext, sequence: int) -> None:
        self.sequence = sequence
        self.tokens: list[int] = []
        self.stable = 0
        self.shifted_from: int | None = None
        self.shelved: Stored | None = None
        self._model, self._context = model, context
        self._checkpoints: dict[str, tuple[int, State]] = {}

    def usable(self, tokens: Sequence[int], exact: bool = False) -> int:
        """How much can stay for this prompt. Its last token is always read again, for its logits."""
        length = min(common_prefix(self.tokens, tokens), len(tokens) - 1)
        return self._reachable(min(length, self.shifted_from) if exact and self.shifted_from is not None else length)

    def checkpoint(self, name: str) -> None:
        """Keep a recurrent state, in place of the last one of that name, so that the slot can be rewound to here."""
        if all(length != len(self.tokens) for length, _ in self._checkpoints.values()):
            self._checkpoints[name] = len(self.tokens), self._context.state(self.sequence, recurrent_part=True)

    def trim(self, length: int) -> None:
        """Keep at most `length` tokens: fewer if the model cannot be rewound to just there."""
        length = self._reachable(max(length, 0))
        if length < len(self.tokens):
            self._cut(length)

    def borrow(self, donor: "Slot", length: int) -> None:
        """Share the cells of another slot's first tokens. `length` comes from its `usable`."""
        self.trim(0)
        self._context.share(donor.sequence, self.sequence, 0, length)
        self.tokens, self._checkpoints = donor.tokens.copy(), donor._checkpoints.copy()
        if length < len(self.tokens):
            self._cut(length)

    def _reachable(self, length: int) -> int:
        if length >= len(self.tokens):
            return length
        if self._model.recurrent:
            return max((at for at, _ in self._checkpoints.values() if at <= length), default=0)
        return length

    def _cut(self, length: int) -> None:
        context = self._context
        state = next((state for at, state in self._checkpoints.values() if at == length), None)
        rewound = state is None or context.set_state(self.sequence, state, recurrent_part=True)
        if not (rewound and context.remove(self.sequence, length)):
            context.remove(self.sequence)
            length = 0
        del self.tokens[length:]
        self._checkpoints = {name: kept for name, kept in self._checkpoints.items() if kept[0] <= length}
        if self.shifted_from is not None and length <= self.shifted_from:
            self.shifted_from = None


def common_prefix(first: Sequence[int], second: Sequence[int]) -> int:
    shorter = min(len(first), len(second))
    if first[:shorter] == second[:shorter]:
        return shorter
    return next((index for index in range(shorter) if first[index] != second[index]), shorter)
