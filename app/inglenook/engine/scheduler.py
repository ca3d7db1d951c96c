"""The engine process's queue. A task runs in short steps, and before each step the most urgent task is chosen anew."""

import queue
from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from inglenook.engine import tasks
from inglenook.engine.interface import EngineError
from inglenook.errors import InglenookError

if TYPE_CHECKING:
    from inglenook.engine.chat import ChatRunner
    from inglenook.engine.embedding import EmbeddingRunner
    from inglenook.engine.ranking import RankingRunner
    from inglenook.engine.tuned import TunedRunner

# Yields after each step: a message for the app, or None. Returns the task's result.
Steps = Generator[object, None, object]

IDLE_SECONDS = 300.0


@dataclass
class _Job:
    """`predates_clear` marks a task whose prompt may hold something that has been forgotten since."""

    task: tasks.Task
    rank: tuple[int, bool, int]
    steps: Steps
    predates_clear: bool = False
    cancelled: bool = False


class Scheduler:
    def __init__(self, send: Callable[[int, object], None]) -> None:
        self._send = send
        self._arrivals: queue.SimpleQueue[tuple[int, tasks.Task | None]] = queue.SimpleQueue()
        self._jobs: dict[int, _Job] = {}
        self._current: _Job | None = None
        self._interrupted = False
        self._chat: ChatRunner | None = None
        self._embedder: EmbeddingRunner | None = None
        self._ranker: RankingRunner | None = None
        self._tuned: TunedRunner | None = None

    def submit(self, number: int, task: tasks.Task | None) -> None:
        """Add a task, or with `None` cancel one. Called from the thread that listens to the app."""
        self._arrivals.put((number, task))
        if current := self._current:
            current.cancelled |= task is None and number == current.rank[-1]
            self._interrupted |= self._interrupts(current, number, task)

    def run(self) -> None:
        while True:
            self.step()

    def step(self) -> None:
        """Wait for work if there is none, then run one step of the most urgent task."""
        self._interrupted = False
        while not (self._jobs and self._arrivals.empty()):
            self._admit(*self._next_arrival())
        number, job = min(self._jobs.items(), key=lambda item: item[1].rank)
        self._current = job
        try:
            if (event := next(job.steps)) is not None:
                self._send(number, event)
        except StopIteration as end:
            self._finish(number, tasks.Done(end.value))
        except Exception as error:
            self._finish(number, tasks.Done(error=_for_the_user(error)))
        self._current = None

    def _interrupts(self, job: _Job, number: int, task: tasks.Task | None) -> bool:
        """An interrupted batch is lost, so one that is being read ahead goes on unless it stands in a task's way."""
        is_ahead = isinstance(job.task, tasks.ReadAhead | tasks.SaveSnapshot)
        if task is None:
            return job.cancelled and not is_ahead
        if _rank(number, task) > job.rank and not (job.cancelled or _outdates(task, job.task)):
            return False
        if isinstance(task, tasks.SaveSnapshot) and not task.read:
            return True  # The app is quitting.
        chat = self._chat
        return not (is_ahead and chat and isinstance(task, tasks.PromptTask) and chat.is_reading_for(task.request))

    def _next_arrival(self) -> tuple[int, tasks.Task | None]:
        while True:
            try:
                return self._arrivals.get(timeout=self._chat.pools.tidy(IDLE_SECONDS) if self._chat else None)
            except queue.Empty:
                continue

    def _admit(self, number: int, task: tasks.Task | None) -> None:
        if task is None:
            self._remove(number)
            return
        for earlier, job in list(self._jobs.items()):
            job.predates_clear |= isinstance(task, tasks.ClearCaches)
            if _outdates(task, job.task):
                self._finish(earlier, tasks.Done())
        self._jobs[number] = _Job(task, _rank(number, task), self._steps(task))

    def _finish(self, number: int, outcome: tasks.Done) -> None:
        self._remove(number)
        self._send(number, outcome)

    def _remove(self, number: int) -> None:
        if not (job := self._jobs.pop(number, None)):
            return
        job.steps.close()
        if job.predates_clear and self._chat and isinstance(job.task, tasks.Generate | tasks.Choose):
            self._chat.pools.drop(job.task.request.slot)

    def _steps(self, task: tasks.Task) -> Steps:
        # Imported here so that a broken llama.cpp is reported as the failure of a task.
        from inglenook.engine import backend, chat, embedding, native, ranking, tuned

        match task:
            case tasks.DescribeBackend():
                return backend.describe()
            case tasks.Vet():
                return native.can_load(task.path)
            case tasks.LoadChatModel():
                self._chat = self._chat or chat.ChatRunner(task, interrupted=lambda: self._interrupted)
            case tasks.LoadEmbedder():
                self._embedder = self._embedder or embedding.EmbeddingRunner(task.path)
            case tasks.Embed():
                assert self._embedder
                return (yield from self._embedder.embed(task.texts, task.adapter))
            case tasks.Rerank():
                self._ranker = self._ranker or ranking.RankingRunner(task.path)
                return self._ranker.scores(task.pairs)
            case tasks.LoadTunedModel():
                self._tuned = self._tuned or tuned.TunedRunner(task.path, task.adapters)
            case tasks.Weigh():
                assert self._tuned
                return self._tuned.weigh(task.question, task.words)
            case tasks.Write():
                assert self._tuned
                return self._tuned.write(task.question, task.max_tokens)
            case _:
                assert self._chat
                return (yield from self._chat.run(task))
        return None


def _rank(number: int, task: tasks.Task) -> tuple[int, bool, int]:
    """Lowest first: housekeeping, then by priority, with reading ahead behind what someone is waiting for."""
    if isinstance(task, tasks.PromptTask):
        return task.request.priority, isinstance(task, tasks.ReadAhead), number
    if isinstance(task, tasks.Embed):
        return task.priority, False, number
    return -1, False, number


def _outdates(new: tasks.Task, old: tasks.Task) -> bool:
    """An old read-ahead would rewind its slot after a newer task, or refill a cache that was meant to be destroyed."""
    if not isinstance(old, tasks.ReadAhead | tasks.SaveSnapshot):
        return False
    if isinstance(new, tasks.PromptTask):
        return new.request.slot == old.request.slot
    return isinstance(new, tasks.ClearCaches)


def _for_the_user(error: Exception) -> InglenookError:
    if isinstance(error, InglenookError):
        return error
    if isinstance(error, MemoryError):
        return EngineError("The model ran out of memory. Close other programs or choose a smaller model.")
    # Only the type is named: an exception's text can quote the prompt.
    return EngineError(f"The model failed ({type(error).__name__}). Try again, or install Inglenook again.")
