"""Keeps the snapshots in step with what a new chat would be told: one outside projects, and one for each recent one."""

import threading
from contextlib import suppress

from inglenook.assistant.chat.assemblers import Assemblers
from inglenook.assistant.models.router import ModelRouter
from inglenook.assistant.models.runtime import Runtime
from inglenook.assistant.models.snapshots import Snapshots
from inglenook.engine.interface import Priority, Request, Turn
from inglenook.errors import InglenookError
from inglenook.vault.counters import Overtaken
from inglenook.vault.vault import Vault
from inglenook.work import Work

MOST_PROJECTS = 3


class SnapshotRefresher:
    def __init__(
        self, vault: Vault, runtime: Runtime, router: ModelRouter, assemblers: Assemblers, snapshots: Snapshots
    ) -> None:
        self._vault, self._runtime, self._router = vault, runtime, router
        self._assemblers, self._snapshots = assemblers, snapshots
        self._writing = threading.Lock()
        self._known: dict[int | None, int] = {}
        self._closed = False

    def refresh(self, project_id: int | None, work: Work, tidy: bool = False) -> bool:
        """True if a new snapshot was written."""
        return self._save(project_id, work.for_as_long_as(lambda: not (work.cancelled or self._closed)), True, tidy)

    def refresh_projects(self, work: Work) -> None:
        for project_id in self._vault.projects.recently_used(MOST_PROJECTS):
            if self._router.is_local(project_id):
                self.refresh(project_id, work)

    def close(self) -> None:
        """What has been read anyway is saved for the next start."""
        self._closed = True
        with suppress(InglenookError):
            for project_id in [None, *self._vault.projects.recently_used(MOST_PROJECTS)]:
                if self._runtime.has_model and self._router.is_local(project_id):
                    self._save(project_id, Work(), read=False, tidy=False)

    def _save(self, project_id: int | None, work: Work, read: bool, tidy: bool) -> bool:
        """Without `read`, only what the model has cached goes into it."""
        recent = self._vault.projects.recently_used(MOST_PROJECTS)
        if project_id not in (None, *recent):
            return False
        with self._writing:
            model = self._router.model_for(project_id)
            generation, scope = self._vault.counters.generation, self._vault.projects.scope(project_id)
            assembler = self._assemblers.for_model(model)
            text, stable, layout = assembler.lasting_layers(scope, tidy)
            snapshot = self._snapshots.current(generation, project_id)
            wanted = hash((generation, model.engine, text))
            if self._known.get(project_id) == wanted and snapshot.path.exists():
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
                        self._snapshots.commit(generation, project_id, recent)
                    if written or read:
                        assembler.stable.keep(layout, scope)
            except Overtaken:
                return False
            finally:
                with suppress(OSError):
                    unfinished.unlink()
                # A request that was still on its way to the engine escaped the clearing, however it has ended.
                if generation != self._vault.counters.generation:
                    self._runtime.clear_caches()
            self._known[project_id] = wanted if read else 0
            return written
