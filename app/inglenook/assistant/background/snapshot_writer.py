"""Keeps the snapshot in step with what a new chat would be told."""

import threading
from contextlib import suppress

from inglenook.assistant.core import Core
from inglenook.assistant.models.snapshots import Snapshots
from inglenook.engine.interface import Priority, Request, Turn
from inglenook.vault.counters import Overtaken
from inglenook.work import Work


class Refresher:
    def __init__(self, core: Core, snapshots: Snapshots) -> None:
        self._core, self._snapshots = core, snapshots
        self._writing = threading.Lock()
        self._known: int | None = None

    def refresh(self, work: Work, read: bool = True) -> bool:
        """True if a new snapshot was written. Without `read`, only what the model has cached goes into it."""
        with self._writing:
            core, model = self._core, self._core.model_for(None)
            generation = core.vault.counters.generation
            assembler = core.assembler(model)
            text, stable, layout = assembler.lasting_layers(idle=read)
            snapshot = self._snapshots.current(generation)
            wanted = hash((generation, model.engine, text))
            if self._known == wanted and snapshot.path.exists():
                return False
            # The session layer and the chat are not in this request, so they cannot reach the file.
            turns = [Turn("system", text), Turn("user", "")]
            # Quitting waits for a save without reading, so that one must not queue behind learning.
            priority = Priority.BACKGROUND if read else Priority.CHAT
            request = Request(turns, "snapshot", priority, stable=stable, snapshot=snapshot)
            unfinished = self._snapshots.unfinished(generation)
            try:
                written = model.cache.save_snapshot(request, unfinished, work, read)
                with core.vault.counters.unless_overtaken(generation):
                    if written:
                        self._snapshots.commit(generation)
                    if written or read:
                        assembler.stable.keep(layout)
            except Overtaken:
                core.runtime.clear_caches()
                return False
            finally:
                with suppress(OSError):
                    unfinished.unlink()
            self._known = wanted if read else None
            return written
