"""Named caches that share one llama.cpp context: what each holds, what can be reused, and what gives way."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import llama_cpp

from inglenook.engine.interface import PromptTooLong
from inglenook.engine.native import Context, Decoded, Model

CHAT_SLOT = "chat:"
_EVICTION_STEP = 128


@dataclass
class _Slot:
    """`tokens` mirrors the sequence's cache. The first `stable` of them were found again by the latest request."""

    sequence: int
    tokens: list[int] = field(default_factory=list)
    stable: int = 0


class SlotPool:
    def __init__(self, model: Model, size: int, sequences: int, batch_size: int) -> None:
        self.context = Context(model, size, sequences, batch_size)
        self.last_used = time.monotonic()
        self._model = model
        self._size = size
        self._sequences = sequences
        self._slots: dict[str, _Slot] = {}  # Least recently used first.

    def has_room_beside_chat(self, tokens: int) -> bool:
        chat = self._current_chat()
        return tokens + (len(chat.tokens) if chat else 0) <= self._size

    def begin(self, name: str, prompt: Sequence[int]) -> int:
        """Keep or borrow the longest usable prefix of a new prompt, and return its length."""
        slot = self._touch(name)
        donor = max(reversed(self._slots.values()), key=lambda other: self._usable(other, prompt))
        shared = self._usable(donor, prompt)
        if donor is not slot and not self._model.recurrent:
            self._trim(slot, 0)
            llama_cpp.llama_memory_seq_cp(self.context.memory, donor.sequence, slot.sequence, 0, shared)
            slot.tokens = donor.tokens[:shared]
        self._trim(slot, self._usable(slot, prompt))
        slot.stable = len(slot.tokens)
        return slot.stable

    def advance(self, name: str, tokens: list[int], limit: int, interrupted: Callable[[], bool]) -> int:
        """Read up to `limit` more of `tokens`, and return how many the slot then holds. With all, logits are ready.

        Nothing is assumed about the slot, since any other task may have run since the last step.
        """
        slot = self._touch(name)
        self._trim(slot, self._usable(slot, tokens))
        start = len(slot.tokens)
        batch = tokens[start : start + limit]
        entries = [(token, at, slot.sequence, at == len(tokens) - 1) for at, token in enumerate(batch, start)]
        # Half a batch cannot be taken back from a recurrent state, and a single token is not worth interrupting.
        poll = interrupted if len(batch) > 1 and not self._model.recurrent else None
        try:
            while (outcome := self.context.decode(entries, poll)) == Decoded.NO_ROOM:
                self._make_room(slot, len(batch))
        except BaseException:
            self.clear()
            raise
        if outcome == Decoded.DONE:
            slot.tokens += batch
        else:
            llama_cpp.llama_memory_seq_rm(self.context.memory, slot.sequence, start, -1)
        return len(slot.tokens)

    def drop(self, name: str) -> None:
        if slot := self._slots.pop(name, None):
            self._trim(slot, 0)

    def clear(self) -> None:
        """Forget every slot, and overwrite the cache."""
        llama_cpp.llama_memory_clear(self.context.memory, True)
        self._slots.clear()

    def _touch(self, name: str) -> _Slot:
        self.last_used = time.monotonic()
        self._slots[name] = self._slots.pop(name) if name in self._slots else _Slot(self._free_sequence())
        return self._slots[name]

    def _free_sequence(self) -> int:
        if len(self._slots) == self._sequences:
            self.drop(next(name for name, slot in self._slots.items() if slot is not self._current_chat()))
        return min(set(range(self._sequences)) - {slot.sequence for slot in self._slots.values()})

    def _current_chat(self) -> _Slot | None:
        return next((slot for name, slot in reversed(self._slots.items()) if name.startswith(CHAT_SLOT)), None)

    def _usable(self, slot: _Slot, tokens: Sequence[int]) -> int:
        """How much of the slot can stay. The last token is always read again, for its logits."""
        return self._reachable(slot, min(common_prefix(slot.tokens, tokens), len(tokens) - 1))

    def _reachable(self, slot: _Slot, length: int) -> int:
        """`length` if the slot can be rewound to it, and otherwise 0."""
        if length >= len(slot.tokens):
            return length
        if self._model.recurrent:
            return 0
        if self._model.sliding_window:
            # Cells that slid out of the window may have been reused, and an earlier position would need them again.
            oldest = llama_cpp.llama_memory_seq_pos_min(self.context.memory, slot.sequence)
            return length if 0 <= oldest <= max(0, length - self._model.sliding_window) else 0
        return length

    def _trim(self, slot: _Slot, length: int) -> None:
        length = self._reachable(slot, max(length, 0))
        if length < len(slot.tokens):
            if not llama_cpp.llama_memory_seq_rm(self.context.memory, slot.sequence, length, -1):
                llama_cpp.llama_memory_seq_rm(self.context.memory, slot.sequence, -1, -1)
                length = 0
            del slot.tokens[length:]

    def _make_room(self, needy: _Slot, tokens: int) -> None:
        """Give up the one-off tails of task prompts, then the ends of the oldest slots, and the current chat last."""
        others = {name: slot for name, slot in self._slots.items() if slot is not needy and slot.tokens}
        if not others:
            raise PromptTooLong(tokens)
        for name, slot in others.items():
            if not name.startswith(CHAT_SLOT) and _EVICTION_STEP <= slot.stable < len(slot.tokens):
                self._trim(slot, slot.stable)
                return
        oldest = min(others.values(), key=lambda slot: slot is self._current_chat())
        self._trim(oldest, len(oldest.tokens) - max(tokens, _EVICTION_STEP))


def common_prefix(first: Sequence[int], second: Sequence[int]) -> int:
    shorter = min(len(first), len(second))
    if first[:shorter] == second[:shorter]:
        return shorter
    return next((index for index in range(shorter) if first[index] != second[index]), shorter)
