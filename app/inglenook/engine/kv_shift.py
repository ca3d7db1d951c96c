"""Moving a window's cache when the text before it changes, instead of reading the window again."""

from collections.abc import Iterable, Sequence

import llama_cpp

from inglenook.engine.native import LlamaContext
from inglenook.engine.slot import Slot, common_prefix

# Less than this is read again: that takes about as long as a shift, and is exact.
_SHORTEST_RUN = 48
# Two different turns still begin alike: with the template's markup and perhaps a few words.
_ALIKE = 16


class ParkedRun:
    """Cells that wait in a spare sequence while what is to stand before them, such as a new recap, is read."""

    def __init__(self, context: LlamaContext, sequence: int) -> None:
        self.owner: Slot | None = None
        self.tokens: list[int] = []
        self.target = 0
        self._context, self._sequence = context, sequence
        self._position = 0

    def park(self, slot: Slot, prompt: Sequence[int], window_start: int, others: Iterable[Slot]) -> None:
        """Set aside the longest run of the slot with which the prompt's window begins."""
        shared = common_prefix(slot.tokens, prompt)
        if shared >= window_start + _ALIKE:
            return
        target = max(window_start, shared)
        # A read that was interrupted has left its run here.
        position, source = (self._position, self.tokens) if self.owner is slot else (shared, slot.tokens[shared:])
        offset, length = _longest_run(source, prompt[target:-1])
        if length < _SHORTEST_RUN:
            return
        start = position + offset
        if self.owner is not slot:
            self.release()
            self._context.share(slot.sequence, self._sequence, start)
            for other in others:  # A cell has one position, whichever sequences share it.
                if other is not slot and common_prefix(other.tokens, slot.tokens) > start:
                    other.trim(start)
            slot.trim(shared)
        self._context.remove(self._sequence, 0, start)
        self._context.remove(self._sequence, start + length)
        self.owner, self.tokens, self.target, self._position = slot, source[offset : offset + length], target, start

    def waits_in(self, slot: Slot, prompt: Sequence[int]) -> int:
        """How many of the prompt's tokens the run will supply."""
        if self.owner is not slot or len(slot.tokens) > self.target:
            return 0
        return common_prefix(self.tokens, prompt[self.target : -1])

    def attach(self, slot: Slot, length: int) -> None:
        """The keys are rotated to their new positions by the next batch, which must not be interrupted."""
        self._context.remove(self._sequence, self._position + length)
        llama_cpp.llama_memory_seq_add(self._context.memory, self._sequence, -1, -1, self.target - self._position)
        self._context.share(self._sequence, slot.sequence)
        slot.tokens += self.tokens[:length]
        slot.shifted_from = self.target if slot.shifted_from is None else slot.shifted_from
        self.release()

    def release(self) -> None:
        self._context.remove(self._sequence)
        self.owner, self.tokens = None, []


def _longest_run(source: list[int], wanted: Sequence[int]) -> tuple[int, int]:
    """Where in `source` the most of the beginning of `wanted` is, and how much."""
    head = wanted[:_SHORTEST_RUN]
    starts = (at for at in range(len(source)) if source[at : at + _SHORTEST_RUN] == head)
    return max(((at, common_prefix(source[at:], wanted)) for at in starts), key=lambda run: run[1], default=(0, 0))
