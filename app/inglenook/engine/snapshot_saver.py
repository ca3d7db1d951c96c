"""Writing the snapshot of a prompt's stable layers."""

import os
from collections.abc import Callable, Generator
from contextlib import suppress
from functools import partial

from inglenook.engine import tasks
from inglenook.engine.native import Model
from inglenook.engine.pools import Pools
from inglenook.engine.slot import Stored, common_prefix
from inglenook.engine.slot_pool import Prefill, SlotPool
from inglenook.engine.snapshot_file import MOST_BYTES, SnapshotWriter, open_snapshot

_PLACEMENT_BYTES = 64
# Without reading, the file is written again only if that many more tokens would come from it.
_WORTH_WRITING = 16


class SnapshotSaver:
    def __init__(self, model: Model, pools: Pools, identity: str, bytes_per_token: int) -> None:
        self._model, self._pools, self._identity = model, pools, identity
        self._most_tokens = MOST_BYTES // (bytes_per_token + _PLACEMENT_BYTES) - 1

    def save(self, task: tasks.SaveSnapshot, tokens: list[int], ends: list[int]) -> Generator[object, None, bool]:
        """`ends` are where the stable layers end in `tokens`. False if nothing better than the old file was written."""
        request = task.request
        most = self._most_tokens if task.read else min(self._most_tokens, self._pools.main.most_usable(tokens))
        if not (spans := self._spans(ends, most)):
            return False
        end = spans[-1][1]
        tokens = tokens[: end + 1]
        with open_snapshot(request.snapshot, self._identity) as old:
            if _served(old, tokens) + (0 if task.read else _WORTH_WRITING) >= end:
                return False
            pool = self._pools.place(request, len(tokens) if task.read else 0, in_main=True)
            pool().begin(request.slot, tokens[: spans[0][1] + 1] if self._model.recurrent else tokens, old)
        written = False
        try:
            written = yield from self._write(task, pool, tokens, spans)
        except OSError:
            pass  # A full disk costs time at the next start, and nothing else.
        finally:
            if not written:
                with suppress(OSError):
                    task.to.unlink()
        return written

    def _spans(self, ends: list[int], most: int) -> list[tuple[int, int]]:
        if self._model.recurrent:
            return [(0, end) for end in ends if end <= most]
        return self._pools.main.spans(0, min(max(ends, default=0), most))

    def _write(
        self, task: tasks.SaveSnapshot, pool: Callable[[], SlotPool], tokens: list[int], spans: list[tuple[int, int]]
    ) -> Generator[object, None, bool]:
        request, recurrent = task.request, self._model.recurrent
        assert request.snapshot
        checkpoints = {end: f"stable {at}" for at, (_, end) in enumerate(spans) if recurrent}
        with open(task.to, "wb", opener=partial(os.open, mode=0o600)) as file:
            writer = SnapshotWriter(file, request.snapshot.key, self._identity)
            writer.begin(tokens[:-1], spans)
            for start, end in spans:
                prefill = Prefill(request.slot, tokens[: end + 1] if recurrent else tokens, end, checkpoints)
                if recurrent:
                    pool().begin(request.slot, prefill.tokens)
                current = yield from self._pools.read(pool, prefill, request.priority)
                writer.add(current.export(current.slot(request.slot), start, end))
                if file.tell() > MOST_BYTES:
                    return False
                yield None
        return True


def _served(stored: Stored | None, tokens: list[int]) -> int:
    return common_prefix(stored.tokens, tokens) if stored else 0
