"""What a caller can do about learning: see its queue, pause it, answer its offers, and have it all done now."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from inglenook.assistant.background.recaps import RecapWriter
from inglenook.assistant.background.scheduler import BackgroundScheduler, on_battery
from inglenook.assistant.background.snapshot_refresher import SnapshotRefresher
from inglenook.assistant.background.steps import BackgroundSteps
from inglenook.assistant.common.events import Events, Notice
from inglenook.assistant.common.vaults import Vaults
from inglenook.memory.learning import accept_backlog, queue_status
from inglenook.memory.recall import IndexingFailed
from inglenook.vault.learning import LearningStore
from inglenook.work import Work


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
        vaults: Vaults,
        events: Events,
        steps: BackgroundSteps,
        scheduler: BackgroundScheduler,
        refresher: SnapshotRefresher,
        recaps: RecapWriter,
    ) -> None:
        self._vaults, self._vault, self._events = vaults, vaults.saved, events
        self._steps, self._scheduler = steps, scheduler
        self._refresher, self._recaps = refresher, recaps

    def queue(self) -> Queue:
        vault = self._vault
        status, to_index = queue_status(vault), self._vaults.recall_in(vault).pending()
        counts = (status.own_chats, status.backlog_chats, status.offered_chats, status.offered_seconds, to_index)
        fault = self._steps.reader_problem()
        offered = len(LearningStore(vault.db).facts_to_reread(accepted=False))
        paused = vault.settings.get().learning_paused
        return Queue(
            *counts,
            paused,
            on_battery(),
            str(fault or self._scheduler.problem),
            status.facts,
            offered,
            bool(fault),
        )

    def pause(self, paused: bool = True) -> None:
        self._vault.settings.update(learning_paused=paused)
        self._scheduler.interrupt()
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
                self._drain("Indexing", recall.pending, lambda: self._steps.index(work.quietly()), work)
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
            self._drain(
                "Learning", waiting, lambda: self._steps.learn(quiet, (), backlog) or self._recaps.step(quiet), work
            )
            if waiting() and self._steps.reader_fault:
                self._events.notify(Notice("warning", str(self._steps.reader_fault)))
            while self._steps.expire(()):
                work.check()
        if not only and self._steps.has_model():
            work.report("Saving a head start")
            self._refresher.refresh(None, work.quietly(), tidy=True)
            self._refresher.refresh_projects(work.quietly())

    def start(self) -> None:
        """Work in the background from now on."""
        self._scheduler.start()

    def stop(self) -> None:
        self._scheduler.stop()

    def _drain(self, label: str, waiting: Callable[[], int], step: Callable[[], bool], work: Work) -> None:
        total = waiting()
        while self._steps.with_lease(step, work):
            work.report(label, max(0, total - waiting()), total)
