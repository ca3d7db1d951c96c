"""Named caches that share one llama.cpp context: what can be reused, and what gives way."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import llama_cpp

from inglenook.engine.interface import PromptTooLong
from inglenook.engine.kv_shift import ParkedRun
from inglenook.engine.native import Decoded, LlamaContext, Model, State
from inglenook.engine.slot import CacheSegment, Slot, Stored, common_prefix

CHAT_SLOT = "chat:"
SEGMENT_TOKENS = 128
# Fetching fewer tokens than this from storage saves nothing.
_WORTH_RESTORING = 16
# On the processor, llama.cpp has a faster attention for batches of at least a tile. The costs are measured, as shares
# of the rest of a token's cost when the cache is as long as the model is wide.
_TILE, _ATTENTION_COST, _TILED_ATTENTION_COST = 64, 1.75, 0.4


@dataclass
class Prefill:
    """What a slot is to hold: `tokens`, or with `stop` just so many of them, and then no logits are wanted.

    A recurrent model saves its state at each of `checkpoints`. `speculated` tokens are read along with the last one.
    """

    slot: str
    tokens: list[int]
    stop: int | None = None
    checkpoints: Mapping[int, str] = field(default_factory=dict)
    speculated: Sequence[int] = ()

    @property
    def end(self) -> int:
        return len(self.tokens) if self.stop is None else self.stop


def whole(tokens: list[int]) -> list[int]:
    """A prompt's last token is always read again. As this prompt, none of `tokens` is."""
    return [*tokens, 0]


class SlotPool:
    """`shelf_tokens` is how much of the chats that give way may be kept in ordinary memory."""

    def __init__(self, model: Model, size: int, sequences: int, batch_size: int, shelf_tokens: int = 0) -> None:
        # A recurrent sequence costs a whole state, and such a model neither shifts nor moves cells in segments.
        spares = 0 if model.recurrent else 2
        self.context = LlamaContext(model, size, sequences + spares, batch_size)
        self.size = size
        self.last_used = time.monotonic()
        self._model = model
        self._sequences = self._in_transit = sequences
        can_shift = not model.recurrent and llama_cpp.llama_memory_can_shift(self.context.memory)
        self._parked = ParkedRun(self.context, sequences + 1) if can_shift else None
        self._shelf_tokens = 0 if model.recurrent else shelf_tokens
        self._slots: dict[str, Slot] = {}  # Least recently used first.
        self.open_chat = ""  # The slot that gives way last.
        self._under_way: list[int] = []

    def has_room_beside_chat(self, tokens: int, prompt: Sequence[int] = ()) -> bool:
        """For that many tokens, of which those that `prompt` shares with the open chat take no room."""
        held = chat.tokens if (chat := self._current_chat()) else []
        return tokens + len(held) - common_prefix(held, prompt) <= self.size

    def is_reading_for(self, prompt: Sequence[int]) -> bool:
        """Whether the prompt needs the first half or more of the batch that is under way. Any thread may ask."""
        needed = self._under_way
        return bool(needed) and common_prefix(needed, prompt) == len(needed)

    def most_usable(self, prompt: Sequence[int]) -> int:
        return max((slot.usable(prompt, exact=True) for slot in self._slots.values()), default=0)

    def begin(self, name: str, prompt: list[int], stored: Stored | None = None, shift_at: int | None = None) -> int:
        """Keep, borrow or restore as much of a new prompt as can be, and return how many tokens that is.

        With `shift_at`, the prompt's window starts there and may be moved from where the slot has it.
        """
        slot = self.slot(name)
        if self._parked and shift_at is not None:
            self._parked.park(slot, prompt, shift_at, self._slots.values())
        donor = max(reversed(self._slots.values()), key=lambda other: other.usable(prompt, exact=other is not slot))
        if donor is not slot:
            slot.borrow(donor, donor.usable(prompt, exact=True))
        slot.trim(slot.usable(prompt))
        shelved, slot.shelved = slot.shelved, None
        for source in filter(None, (stored, shelved)):
            self._restore(slot, prompt, source)
        slot.stable = len(slot.tokens)
        return slot.stable + self._waiting(slot, prompt)

    def advance(self, prefill: Prefill, limit: int, interrupted: Callable[[], bool]) -> int:
        """Read up to `limit` more tokens, and return how many are then left to read. With none, logits are ready.

        Nothing is assumed about the slot, since any other task may have run since the last step.
        """
        slot, tokens = self.slot(prefill.slot), prefill.tokens
        slot.trim(slot.usable(tokens))
        start, parked = len(slot.tokens), self._parked
        waiting = self._waiting(slot, tokens) if parked and parked.target < prefill.end else 0
        ends = [start + limit - len(prefill.speculated), prefill.end, *(at for at in prefill.checkpoints if at > start)]
        if parked and waiting and start == parked.target:
            parked.attach(slot, waiting)
            self._decode(slot, [tokens[len(slot.tokens)]], prefill, None)
            waiting = 0
        elif start < prefill.end:
            batch = tokens[start : min([*ends, parked.target] if parked and waiting else ends)]
            # Half a batch cannot be taken back from a recurrent state.
            unbroken = len(batch) == 1 or self._model.recurrent
            self._decode(slot, batch, prefill, None if unbroken else interrupted)
        if name := prefill.checkpoints.get(len(slot.tokens)):
            slot.checkpoint(name)
        return max(prefill.end - len(slot.tokens) - waiting, 1 if waiting else 0)

    def spans(self, start: int, end: int) -> list[tuple[int, int]]:
        """The range, cut into segments. None is longer than a sliding window, or llama.cpp would leave some out."""
        step = min(SEGMENT_TOKENS, self._model.sliding_window or SEGMENT_TOKENS)
        return [(max(at, start), min(at + step, end)) for at in range(start - start % step, end, step)]

    def export(self, slot: Slot, start: int, end: int) -> State:
        """The data of a `CacheSegment`. A recurrent slot must hold exactly `end` tokens."""
        if self._model.recurrent:
            return self.context.state(slot.sequence)
        self.context.share(slot.sequence, self._in_transit, start, end)
        state = self.context.state(self._in_transit)
        self.context.remove(self._in_transit)
        return state

    def slot(self, name: str) -> Slot:
        """It becomes the most recently used."""
        self.last_used = time.monotonic()
        slot = self._slots.pop(name, None) or Slot(self._model, self.context, self._free_sequence())
        self._slots[name] = slot
        return slot

    def drop(self, name: str) -> None:
        if slot := self._slots.pop(name, None):
            slot.trim(0)
            if self._parked and self._parked.owner is slot:
                self._parked.release()

    def clear(self, keep: Sequence[tuple[str, list[int]]] = ()) -> None:
        """Forget every slot, and overwrite the cache. Each slot in `keep` gets back the beginning of its prompt.

        Only an exact cache is kept, since that depends on nothing but those tokens. It waits on the emptied shelf.
        """
        for slot in self._slots.values():
            slot.shelved = None
        kept: dict[str, Stored] = {}
        room = self._shelf_tokens
        for name, prompt in keep if self._slots else ():
            donor = max(self._slots.values(), key=lambda slot: slot.usable(prompt, exact=True))
            start = max((common_prefix(other.tokens, prompt) for other in kept.values()), default=0)
            if (end := min(donor.usable(prompt, exact=True), start + room)) > start:
                kept[name] = Stored(prompt[:end], [self._segment(donor, *span) for span in self.spans(start, end)])
                room -= end - start
        if self._parked:
            self._parked.release()
        llama_cpp.llama_memory_clear(self.context.memory, True)
        self._slots.clear()
        for name, stored in kept.items():
            self.begin(name, whole(stored.tokens), stored)

    def _waiting(self, slot: Slot, tokens: list[int]) -> int:
        if not self._parked or self._parked.owner is not slot:
            return 0
        if not (waiting := self._parked.waits_in(slot, tokens)):
            self._parked.release()
        return waiting

    def _decode(self, slot: Slot, batch: list[int], prefill: Prefill, poll: Callable[[], bool] | None) -> None:
        start, last = len(slot.tokens), len(prefill.tokens) - 1
        if start + len(batch) > last:
            batch = [*batch, *prefill.speculated]
        entries = [(token, at, slot.sequence, at >= last) for at, token in enumerate(batch, start)]
        end = start + len(batch)
        entries += [(batch[-1], at, slot.sequence, False) for at in range(end, end + self._padding(start, len(batch)))]
        self._under_way = slot.tokens + batch[: (len(batch) + 1) // 2] if poll else []
        try:
            while (outcome := self.context.decode(entries, poll)) == Decoded.NO_ROOM:
                if not self._make_room(slot, len(batch)):
                    raise PromptTooLong(len(batch))
        except BaseException:
            self.clear()
            raise
        finally:
            self._under_way = []
        if outcome == Decoded.DONE:
            slot.tokens += batch
        if len(slot.tokens) < start + len(entries):
            self.context.remove(slot.sequence, len(slot.tokens))

    def _padding(self, start: int, tokens: int) -> int:
        """Tokens to add and take out again, since a full tile can be quicker to read than a part of one."""
        model, depth = self._model, start / self._model.width
        fits = start + _TILE + (len(self._parked.tokens) if self._parked else 0) <= self.size
        pays = tokens * (1 + _ATTENTION_COST * depth) > _TILE * (1 + _TILED_ATTENTION_COST * depth)
        return max(0, _TILE - tokens) if fits and pays and not (model.recurrent or model.use_gpu) else 0

    def _restore(self, slot: Slot, prompt: list[int], stored: Stored) -> None:
        """Stops without a word at a segment that is damaged or finds no room: the rest is then read."""
        shared = min(common_prefix(stored.tokens, prompt), len(prompt) - 1)
        segments = [segment for segment in stored.segments if segment.start < shared]
        if self._model.recurrent:
            segments = [segment for segment in segments if segment.end <= shared][-1:]
        if not segments or min(segments[-1].end, shared) < len(slot.tokens) + _WORTH_RESTORING:
            return
        for segment in (segment for segment in segments if segment.end > len(slot.tokens)):
            if segment.start > len(slot.tokens) or not self._append(slot, segment, prompt[: min(segment.end, shared)]):
                break
        if stored.shifted_from is not None and stored.shifted_from < len(slot.tokens):
            slot.shifted_from = min(stored.shifted_from, slot.shifted_from or len(prompt))

    def _append(self, slot: Slot, segment: CacheSegment, tokens: list[int]) -> bool:
        if (state := segment.read()) is None:
            return False
        if self._model.recurrent:
            slot.trim(0)
        sequence = slot.sequence if self._model.recurrent else self._in_transit
        while not self.context.set_state(sequence, state):
            if not self._make_room(slot, segment.end - segment.start):
                return False
        held, slot.tokens = len(slot.tokens), tokens
        if self._model.recurrent:
            slot.checkpoint("restored")
        else:
            self.context.share(sequence, slot.sequence, held, len(tokens))
            self.context.remove(sequence)
        return True

    def _free_sequence(self) -> int:
        if len(self._slots) == self._sequences:
            self.drop(next(name for name, slot in self._slots.items() if slot is not self._current_chat()))
        return min(set(range(self._sequences)) - {slot.sequence for slot in self._slots.values()})

    def _current_chat(self) -> Slot | None:
        return self._slots.get(self.open_chat)

    def _make_room(self, needy: Slot, tokens: int) -> bool:
        """Give up the one-off tails of task prompts, then the ends of the oldest slots, and the current chat last."""
        if self._parked and self._parked.owner not in (None, needy):
            self._parked.release()
            return True
        others = {name: slot for name, slot in self._slots.items() if slot is not needy and slot.tokens}
        if not others:
            return False
        for name, slot in others.items():
            if not name.startswith(CHAT_SLOT) and SEGMENT_TOKENS <= slot.stable < len(slot.tokens):
                slot.trim(slot.stable)
                return True
        name = min(others, key=lambda name: others[name] is self._current_chat())
        slot, keep = others[name], max(0, len(others[name].tokens) - max(tokens, SEGMENT_TOKENS))
        if name.startswith(CHAT_SLOT) and self._shelf_tokens and keep >= self._held_elsewhere(slot) - SEGMENT_TOKENS:
            self._shelve(slot, keep)
        slot.trim(keep)
        return True

    def _held_elsewhere(self, slot: Slot) -> int:
        others = (other for other in self._slots.values() if other is not slot)
        return max((common_prefix(other.tokens, slot.tokens) for other in others), default=0)

    def _shelve(self, slot: Slot, start: int) -> None:
        """When the shelf is full, the ends of the least recently used chats go."""
        slot.shelved = slot.shelved or Stored(slot.tokens.copy(), [], slot.shifted_from)
        slot.shelved.segments[:0] = [self._segment(slot, *span) for span in self.spans(start, len(slot.tokens))]
        shelves = [other.shelved.segments for other in self._slots.values() if other.shelved]
        while sum(segment.end - segment.start for segments in shelves for segment in segments) > self._shelf_tokens:
            next(filter(None, shelves)).pop()

    def _segment(self, slot: Slot, start: int, end: int) -> CacheSegment:
        state = self.export(slot, start, end)
        return CacheSegment(start, end, lambda: state)
