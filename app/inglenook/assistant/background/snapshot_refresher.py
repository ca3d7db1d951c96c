"""Keeps the snapshot in step with what a new chat would be told."""

import threading
from contextlib import suppress

from inglenook.assistant.chat.assemblers import Assemblers
from inglenook.assistant.models.router import ModelRouter
from inglenook.assistant.models.runtime import Runtime
from inglenook.assistant.models.snapshots import Snapshots
from inglenook.engine.interface import Priority, Request, Turn
from inglenook.vault.counters import Overtaken
from inglenook.vault.vault import Vault
from inglenook.work import Work


class SnapshotRefresher:
    def __init__(
        self, vault: Vault, runtime: Runtime, router: ModelRouter, assemblers: Assemblers, snapshots: Snapshots
    ) -> None:
        self._vault, self._runtime, self._router = vault, runtime, router
        self._assemblers, self._snapshots = assemblers, snapshots
        self._writing = threading.Lock()
        self._known: int | None = None

    def refresh(self, work: Work, read: bool = True) -> bool:
        """True if a new snapshot was written. Without `read`, only what the model has cached goes into it."""
        with self._writing:
            model = self._router.model_for(None)
            generation = self._vault.counters.generation
            assembler = self._assemblers.for_model(model)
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
                with self._vault.counters.unless_overtaken(generation):
                    if written:
                        self._snapshots.commit(generation)
                    if written or read:
                        assembler.stable.keep(layout)
            except Overtaken:
                self._runtime.clear_caches()
                return False
            finally:
                with suppress(OSError):
                    unfinished.unlink()
            self._known = wanted if read else None
            return written
