"""One small step of learning, indexing or expiry, for the scheduler or for a caller who wants it all done now."""

import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from inglenook.assistant.common.events import Changed, Event, Events
from inglenook.assistant.common.scrubber import Scrubber
from inglenook.assistant.common.vaults import Vaults
from inglenook.assistant.memory.updates import MemoryUpdates
from inglenook.assistant.models.router import ModelRouter
from inglenook.assistant.models.runtime import Runtime
from inglenook.engine.interface import EngineError
from inglenook.errors import InglenookError, NotFound
from inglenook.memory.facts.nearest import NearestFacts
from inglenook.memory.forgetting.expiry import expire_transcripts
from inglenook.memory.learning import Learner
from inglenook.models.errors import ModelDamaged, ModelMissing, NotAChatModel
from inglenook.vault.counters import Overtaken
from inglenook.vault.learning import LearningStore
from inglenook.work import Work

RETRY_SECONDS = 120


class BackgroundSteps:
    """A step says whether it did anything. After a `reader_fault`, the scheduler waits until `retry_reader_at`."""

    def __init__(
        self,
        folder: Path,
        vaults: Vaults,
        events: Events,
        scrubber: Scrubber,
        runtime: Runtime,
        router: ModelRouter,
        nearest: NearestFacts,
        updates: MemoryUpdates,
    ) -> None:
        self._folder, self._vaults, self._vault = folder, vaults, vaults.saved
        self._events, self._scrubber, self._runtime = events, scrubber, runtime
        self._router, self._nearest, self._updates = router, nearest, updates
        self.reader_fault: InglenookError | None = None
        self._reader_name, self.retry_reader_at = "", 0.0
        self._events.subscribe(self._on_event)

    def with_lease(self, step: Callable[[], bool], work: Work) -> bool:
        """One process at a time does background work. The lease is a file lock, so it dies with its holder."""
        from filelock import FileLock, Timeout

        lease = FileLock(self._folder / "background.lock", mode=0o600)
        while True:
            work.check()
            with suppress(Timeout), lease.acquire(timeout=0.2):
                try:
                    return step()
                except (Overtaken, NotFound):
                    # The model may have just read what was forgotten or deleted.
                    self._nearest.clear()
                    self._runtime.clear_caches()
                    return True

    def index(self, work: Work) -> bool:
        if more := self._vaults.recall_in(self._vault).index_step(work):
            self._events.changed("learning")
        return more

    def learn(self, work: Work, busy: list[int] | tuple[int, ...], backlog: bool) -> bool:
        try:
            reader = self._router.reader()
            if reader.name != self._reader_name:
                LearningStore(self._vault.db).retry_failures_of_other_models(reader.name)
                self._reader_name = reader.name
            learned = Learner(self._vault, reader, self._nearest).step(work, busy, backlog)
        except (EngineError, ModelDamaged, ModelMissing, NotAChatModel) as error:
            self._report_reader(error)
            return False
        self._report_reader(None)
        if not learned:
            return False
        if learned.overtaken:
            raise Overtaken
        self._updates.announce_saved(learned.saved, learned.doubted, learned.chat_id)
        if learned.digest_written:
            self._events.changed("chats", "summaries", chat_id=learned.chat_id)
        self._events.changed("learning")
        return True

    def has_model(self) -> bool:
        with suppress(InglenookError):
            return bool(self._router.model_for(None))
        return False

    def expire(self, in_use: list[int | None] | tuple[()]) -> bool:
        if expired := expire_transcripts(self._vault, time.time(), in_use):
            self._scrubber.after_deletion()
        return bool(expired)

    def reader_problem(self) -> InglenookError | None:
        try:
            self._router.reader()
        except InglenookError as error:
            return error
        return self.reader_fault

    def _report_reader(self, fault: InglenookError | None) -> None:
        known, self.reader_fault = self.reader_fault, fault
        self.retry_reader_at = time.monotonic() + RETRY_SECONDS - 1 if fault else 0.0
        if str(fault) != str(known):
            self._events.changed("learning")

    def _on_event(self, event: Event) -> None:
        if isinstance(event, Changed) and "models" in event.topics:
            self._report_reader(None)
