"""Background work: recaps, learning, the snapshot, the index and expiry, a small step at a time."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from inglenook.assistant.background.prefetching import Prefetcher
from inglenook.assistant.background.recaps import RecapWriter
from inglenook.assistant.background.snapshot_refresher import SnapshotRefresher
from inglenook.assistant.common.activity import Activity
from inglenook.assistant.common.events import Changed, Event, Events, Notice
from inglenook.assistant.common.scrubber import Scrubber
from inglenook.assistant.common.vaults import Vaults
from inglenook.assistant.memory.updates import MemoryUpdates
from inglenook.assistant.models.router import ModelRouter
from inglenook.assistant.models.runtime import Runtime
from inglenook.engine.interface import EngineError
from inglenook.errors import Cancelled, InglenookError, NotFound
from inglenook.memory.facts.nearest import NearestFacts
from inglenook.memory.forgetting.expiry import expire_transcripts
from inglenook.memory.learning import Learner, accept_backlog, queue_status
from inglenook.memory.recall import IndexingFailed
from inglenook.models.errors import ModelDamaged, ModelMissing, NotAChatModel
from inglenook.vault.counters import Overtaken
from inglenook.vault.learning import LearningStore
from inglenook.work import Work

IDLE_SECONDS = 40
# For this long after a key or the opening of a chat, the cores are left to reading ahead.
LULL_SECONDS = 2.0
_RETRY_SECONDS = 120
_NAP_SECONDS = 3600


@dataclass(frozen=True)
class Queue:
    """What waits to be learned. `offered_chats` are older imported ones, read only if the user accepts them.

    `facts_to_reread` were written by an earlier version, and are read again only if the user accepts that.
    `needs_reader` says that the `problem` is the reader's, which a download may mend.
    """

    own_chats: int
    backlog_chats: int
    offered_chats: int
    offered_seconds: float
    to_index: int
    paused: bool
    on_battery: bool
    problem: str
    facts: int = 0
    facts_to_reread: int = 0
    needs_reader: bool = False


class Learning:
    def __init__(
        self,
        folder: Path,
        vaults: Vaults,
        activity: Activity,
        events: Events,
        scrubber: Scrubber,
        runtime: Runtime,
        router: ModelRouter,
        nearest: NearestFacts,
        updates: MemoryUpdates,
        refresher: SnapshotRefresher,
        prefetcher: Prefetcher,
        recaps: RecapWriter,
    ) -> None:
        self._folder, self._vaults, self._activity = folder, vaults, activity
        self._events, self._scrubber, self._runtime = events, scrubber, runtime
        self._router, self._nearest, self._updates = router, nearest, updates
        self._refresher, self._prefetcher, self._recaps = refresher, prefetcher, recaps
        self._vault = vaults.saved
        self._thread: threading.Thread | None = None
        self._work = Work()
        self._stopping = False
        self._problem = ""
        self._reader_fault: InglenookError | None = None
        self._reader_name, self._retry_reader_at = "", 0.0
        self._events.subscribe(self._on_event)

    def queue(self) -> Queue:
        vault = self._vault
        status, to_index = queue_status(vault), self._vaults.recall_in(vault).pending()
        counts = (status.own_chats, status.backlog_chats, status.offered_chats, status.offered_seconds, to_index)
        fault = self._reader_problem()
        offered = len(LearningStore(vault.db).facts_to_reread(accepted=False))
        paused = vault.settings.get().learning_paused
        return Queue(
            *counts,
            paused,
            _on_battery(),
            str(fault or self._problem),
            status.facts,
            offered,
            bool(fault),
        )

    def pause(self, paused: bool = True) -> None:
        self._vault.settings.update(learning_paused=paused)
        self._work.cancel()
        self._events.changed("settings", "learning")
        self._events.wake()

    def accept_backlog(self) -> None:
        """Learn from the older imported chats too."""
        accept_backlog(self._vault)
        self._events.changed("learning")
        self._events.wake()

    def reread(self, accepted: bool = True) -> None:
        """Answer the offer to read the sources of `facts_to_reread` again. Corrections come as proposals and doubts."""
        LearningStore(self._vault.db).answer_rereading(accepted)
        self._events.changed("learning")
        self._events.wake()

    def run(
        self, only: Literal["index", "facts"] | None = None, work: Work | None = None, backlog: bool = True
    ) -> None:
        """Do all pending work now, paused or not. Cancelling keeps what is done."""
        work = work or Work()
        recall = self._vaults.recall_in(self._vault)
        try:
            if only != "facts":
                self._drain("Indexing", recall.pending, lambda: self._index(work.quietly()), work)
        except IndexingFailed:
            self._run_after_index(only, work, backlog)
            raise
        self._run_after_index(only, work, backlog)

    def _run_after_index(self, only: Literal["index", "facts"] | None, work: Work, backlog: bool) -> None:
        if only != "index":

            def waiting() -> int:
                status = queue_status(self._vault)
                return status.own_chats + status.facts + (status.backlog_chats if backlog else 0)

            quiet = work.quietly()
            self._drain("Learning", waiting, lambda: self._learn(quiet, (), backlog) or self._recaps.step(quiet), work)
            if waiting() and self._reader_fault:
                self._events.notify(Notice("warning", str(self._reader_fault)))
            while self._expire(()):
                work.check()
        if not only and self._has_model():
            work.report("Saving a head start")
            self._refresher.refresh(None, work.quietly(), tidy=True)
            self._refresher.refresh_projects(work.quietly())

    def start(self) -> None:
        """Work in the background from now on."""
        if not self._thread:
            self._thread = threading.Thread(target=self._loop, name="learning", daemon=True)
            self._thread.start()
            self._activity.learns_in_background = True

    def stop(self) -> None:
        self._stopping, self._activity.learns_in_background = True, False
        self._work.cancel()
        self._events.wake()
        if self._thread:
            self._thread.join()
        self._thread, self._stopping = None, False

    def _drain(self, label: str, waiting: Callable[[], int], step: Callable[[], bool], work: Work) -> None:
        total = waiting()
        while self._with_lease(step, work):
            work.report(label, max(0, total - waiting()), total)

    def _with_lease(self, step: Callable[[], bool], work: Work) -> bool:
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

    def _loop(self) -> None:
        while not self._stopping:
            self._events.woken.clear()
            if until_lull := self._until_lull():
                self._events.woken.wait(until_lull)
                continue
            self._work = work = Work()
            nap: float = _NAP_SECONDS
            # Asked first, or work that a step puts off just before the app becomes idle would wait out the nap.
            until_idle = self._until_idle()
            try:
                if self._stopping or (not self._activity.replying_in and self._with_lease(self._step, work)):
                    continue
                self._report("")
            except Cancelled:
                continue
            except ModelMissing as error:
                self._report(str(error))
            except Exception as error:
                # The text of an unexpected error may quote a chat, so only its kind is shown.
                expected = isinstance(error, InglenookError)
                self._report(str(error) if expected else f"Learning stopped on a fault ({type(error).__name__}).")
                nap = _RETRY_SECONDS
            if _on_battery() or self._reader_fault:
                nap = min(nap, _RETRY_SECONDS)
            self._events.woken.wait(min(nap, until_idle or self._until_idle() or nap))

    def _step(self) -> bool:
        work, open_chat = self._work, self._activity.chat_id
        if self._expire([open_chat]):
            return True
        if not self._until_idle() and self._recaps.step(work):
            return True
        learning = not self._vault.settings.get().learning_paused and time.monotonic() >= self._retry_reader_at
        # The reader would take cores from a reply.
        reading = work.for_as_long_as(lambda: not (work.cancelled or self._activity.replying_in))
        busy = [open_chat] if open_chat and self._until_idle() else []
        if learning and self._learn(reading, busy, backlog=False):
            return True
        spare = reading.for_as_long_as(lambda: not (reading.cancelled or self._until_lull()))
        if not self._until_idle() and self._has_model():
            self._prefetcher.tidy(spare)
        fault = None
        try:
            if self._index(work) or self._vaults.recall_in(self._vaults.unsaved).index_step(work):
                return True
        except IndexingFailed as error:
            fault = error  # It must not hold up the backlog.
        learned = learning and not _on_battery() and self._learn(reading, busy, backlog=True)
        if not (learned or _on_battery()) and self._has_model():
            self._prefetcher.prefetch(spare, idle=not self._until_idle())
        if fault and not learned:
            raise fault
        return learned

    def _until_lull(self) -> float:
        return max(0.0, self._activity.last_input + LULL_SECONDS - time.monotonic())

    def _until_idle(self) -> float:
        active = self._activity.last_active
        return max(0.0, active + IDLE_SECONDS - time.monotonic()) if active else 0.0

    def _index(self, work: Work) -> bool:
        if more := self._vaults.recall_in(self._vault).index_step(work):
            self._events.changed("learning")
        return more

    def _learn(self, work: Work, busy: list[int] | tuple[int, ...], backlog: bool) -> bool:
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

    def _has_model(self) -> bool:
        with suppress(InglenookError):
            return bool(self._router.model_for(None))
        return False

    def _expire(self, in_use: list[int | None] | tuple[()]) -> bool:
        if expired := expire_transcripts(self._vault, time.time(), in_use):
            self._scrubber.after_deletion()
        return bool(expired)

    def _reader_problem(self) -> InglenookError | None:
        try:
            self._router.reader()
        except InglenookError as error:
            return error
        return self._reader_fault

    def _report_reader(self, fault: InglenookError | None) -> None:
        known, self._reader_fault = self._reader_fault, fault
        self._retry_reader_at = time.monotonic() + _RETRY_SECONDS - 1 if fault else 0.0
        if str(fault) != str(known):
            self._events.changed("learning")

    def _on_event(self, event: Event) -> None:
        if isinstance(event, Changed) and "models" in event.topics:
            self._report_reader(None)

    def _report(self, problem: str) -> None:
        if problem != self._problem:
            self._problem = problem
            self._events.changed("learning")


def _on_battery() -> bool:
    import psutil

    try:
        battery = psutil.sensors_battery()
    except (AttributeError, OSError):
        return False
    return battery is not None and battery.power_plugged is False
