"""Where a prompt is cached, and reading it there a batch at a time."""

import time
from collections.abc import Callable, Generator, Sequence

from inglenook.engine import tasks
from inglenook.engine.interface import Priority, PromptTooLong, Request
from inglenook.engine.native import Model
from inglenook.engine.slot_pool import CHAT_SLOT, Prefill, SlotPool
from inglenook.models.info import RECURRENT_CHATS
from inglenook.models.machine import total_memory
from inglenook.work import Progress

# On the processor, attention is far quicker for a batch of at least 64.
_CPU_BATCH, _GPU_BATCH, _BACKGROUND_BATCH = 128, 512, 64
_CHAT_SEQUENCES, _SIDE_SEQUENCES = 8, 12
# Each sequence of a recurrent model costs a whole state, tens of megabytes, whether it is used or not.
_RECURRENT_CHAT_SEQUENCES, _RECURRENT_SIDE_SEQUENCES = RECURRENT_CHATS, 6
_SIDE_TOKENS = 2048
# A small context is chosen to save memory, so it gets a small shelf: 192 MiB at 4,096 tokens.
_SHELF_SHARE_OF_MEMORY, _SHELF_BYTES_A_TOKEN = 1 / 32, 48 * 1024


class Pools:
    """Chats live in the main pool. Background tasks get a small side pool, made when needed and freed when idle."""

    def __init__(self, model: Model, load: tasks.LoadChatModel, interrupted: Callable[[], bool]) -> None:
        self._model = model
        self._interrupted = interrupted
        self._batch_size = _GPU_BATCH if model.use_gpu else _CPU_BATCH
        sequences = _RECURRENT_CHAT_SEQUENCES if model.recurrent else _CHAT_SEQUENCES
        shelf_bytes = min(total_memory() * _SHELF_SHARE_OF_MEMORY, load.context_size * _SHELF_BYTES_A_TOKEN)
        shelf = int(shelf_bytes / max(load.info.cache_bytes_per_token, 1))
        self.main = SlotPool(model, load.context_size, sequences, self._batch_size, shelf)
        self._side: SlotPool | None = None

    def place(self, request: Request, tokens: int, in_main: bool = False) -> Callable[[], SlotPool]:
        """The pool for a request of that many tokens. Ask at every step, since the side pool comes and goes.

        What is no chat goes in the main pool if it is urgent or wanted `in_main`, and leaves the current chat whole.
        """
        if tokens > self.main.size:
            raise PromptTooLong(tokens - self.main.size)
        wanted = in_main or request.priority == Priority.CHAT
        is_chat = request.slot.startswith(CHAT_SLOT)
        if is_chat and request.priority == Priority.CHAT:
            self.main.open_chat = request.slot
        if is_chat or (wanted and self.main.has_room_beside_chat(tokens)):
            return lambda: self.main
        return lambda: self._side_for(tokens)

    def read(
        self, pool: Callable[[], SlotPool], prefill: Prefill, priority: Priority, total: int = 0
    ) -> Generator[object, None, SlotPool]:
        """Returns, with no step between, once the slot holds all of it. Progress is counted towards `total`."""
        limit = self._batch_size if priority == Priority.CHAT else _BACKGROUND_BATCH
        while left := (current := pool()).advance(prefill, limit, self._interrupted):
            total = max(total, left)
            yield Progress("Reading", total - left, total)
        return current

    def drop(self, slot: str) -> None:
        for pool in filter(None, (self.main, self._side)):
            pool.drop(slot)

    def clear(self, keep: Sequence[tuple[str, list[int]]] = ()) -> None:
        self._free_side()
        self.main.clear(keep)

    def tidy(self, idle_seconds: float) -> float | None:
        """Free the side pool if it has been idle that long. Returns when to ask again, if ever."""
        if self._side and (left := self._side.last_used + idle_seconds - time.monotonic()) > 0:
            return left
        self._free_side()
        return None

    def _side_for(self, tokens: int) -> SlotPool:
        if not self._side or self._side.size < tokens:
            self._free_side()
            size = min(self.main.size, -(-tokens // _SIDE_TOKENS) * _SIDE_TOKENS)
            sequences = _RECURRENT_SIDE_SEQUENCES if self._model.recurrent else _SIDE_SEQUENCES
            self._side = SlotPool(self._model, size, sequences, self._batch_size)
        return self._side

    def _free_side(self) -> None:
        if self._side:
            self._side.clear()
            self._side.context.close()
            self._side = None
