"""Loads the model and reads the open chat's prompt and draft ahead, so that Send has little to wait for."""

import threading
from dataclasses import dataclass

from inglenook.assistant.background.upcoming_prompts import Upcoming
from inglenook.assistant.common.activity import Activity
from inglenook.assistant.common.events import Changed, Event, Events, ModelState
from inglenook.assistant.models.router import ModelRouter
from inglenook.assistant.models.runtime import Runtime
from inglenook.engine.interface import PromptTooLong
from inglenook.errors import Cancelled, InglenookError, NotFound
from inglenook.memory.prompt.assembler import MessageTooLong, Outgoing, Prompt
from inglenook.models.errors import ModelMissing
from inglenook.vault.vault import Vault
from inglenook.work import Progress, Work

# At a sentence's end, or after this long without a key, the draft is read as if it were about to be sent.
PAUSE_SECONDS = 0.5
# What is recalled may change with the next word, so it is read this many tokens at a time.
_RECALL_STEP = 64
_WORTH_SHOWING = 200
_LONGEST_WORD = 16


@dataclass(frozen=True)
class _Draft:
    chat_id: int | None = None
    text: str = ""

    @property
    def words(self) -> int:
        """Text without spaces is counted in stretches."""
        return sum(1 + len(word) // _LONGEST_WORD for word in self.text.split())

    @property
    def ends_a_sentence(self) -> bool:
        return self.text.rstrip().endswith(tuple(".?!。？！"))


class Warmer:
    def __init__(
        self,
        vault: Vault,
        activity: Activity,
        events: Events,
        runtime: Runtime,
        router: ModelRouter,
        upcoming: Upcoming,
    ) -> None:
        self._vault, self._activity, self._events = vault, activity, events
        self._runtime, self._router, self._upcoming = runtime, router, upcoming
        self.enabled = False
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None
        self._work = Work()
        self._draft = _Draft()
        self._wanted = threading.Event()
        self._told: ModelState | None = None
        self._events.subscribe(self._on_event)

    @property
    def busy(self) -> bool:
        return self._thread is not None

    def warm(self, draft: str | None = None) -> None:
        """Follow the open chat's `draft`; or, with none given, begin again since the prompt has changed."""
        with self._lock:
            if draft is None:
                self._work.cancel()
                self._told = None
            else:
                self._draft = _Draft(self._activity.chat_id, draft)
            self._wake()

    def follow_change(self) -> None:
        """The open chat's prompt may have changed. If it has, that is read now and not at the next key."""
        with self._lock:
            if not self._activity.replying_in:
                self._wake()

    def stop(self) -> None:
        """The draft is being sent."""
        with self._lock:
            self._work.cancel()
            self._wanted.clear()
            self._draft = _Draft()

    def close(self) -> None:
        self.enabled = False
        self.stop()
        if thread := self._thread:
            thread.join()

    def _wake(self) -> None:
        # A model that failed is tried again when asked for, and not at every key.
        if self.enabled and not (self._told and self._told.problem):
            self._wanted.set()
            if not self._thread:
                self._thread = threading.Thread(target=self._loop, name="warming", daemon=True)
                self._thread.start()

    def _on_event(self, event: Event) -> None:
        if isinstance(event, Changed) and event.topics & {"facts", "summaries"}:
            self.follow_change()

    def _loop(self) -> None:
        try:
            while work := self._next_work():
                self._tell(self._attempt(work))
        except BaseException:
            self._thread = None
            raise
        self._events.wake()

    def _next_work(self) -> Work | None:
        with self._lock:
            if not (self.enabled and self._wanted.is_set()):
                self._thread = None
                return None
            self._wanted.clear()
            self._work = Work(self._report)
            return self._work

    def _attempt(self, work: Work) -> ModelState:
        try:
            # Loading goes on even if the user moves to another chat or sends: they will need the model either way.
            model = self._router.model_for(self._upcoming.open_project())
            model.engine.load(work.for_as_long_as(lambda: self.enabled))
            if not self._activity.replying_in:
                self._follow_draft(work)
        except (Cancelled, NotFound, MessageTooLong, PromptTooLong):
            pass
        except InglenookError as error:
            return ModelState("missing" if isinstance(error, ModelMissing) else "failed", str(error))
        return ModelState("ready")

    def _follow_draft(self, work: Work) -> None:
        """Recall stands before the message, so a change in it costs the draft: it must be found twice to be read."""
        seen = steady = paused_at = None
        while True:
            with self._lock:
                work.check()
                self._wanted.clear()
                draft = self._open_draft()
            outgoing = self._upcoming.in_open_chat(draft.text)
            prompt = self._upcoming.prompt(outgoing, recall=bool(draft.text))
            whole = draft == paused_at or draft.ends_a_sentence
            if whole or steady is None or prompt.recall == seen:
                steady = prompt.recall
            seen = prompt.recall
            if not self._read(prompt.with_recall(steady), outgoing, work, unfinished=not whole):
                continue
            self._tell(ModelState("ready"))
            if not draft.text:
                # The first lookup loads the models for recall and tags the facts, which a paste would wait for.
                self._upcoming.prompt(outgoing, recall=True)
            if whole or not draft.text:
                return
            if not self._types_on(draft, work):
                paused_at = self._draft

    def _types_on(self, draft: _Draft, work: Work) -> bool:
        """Waits for another word or a sentence's end. False if the typing pauses first."""
        while self._wanted.wait(PAUSE_SECONDS):
            with self._lock:
                work.check()
                self._wanted.clear()
            if self._draft.words != draft.words or self._draft.ends_a_sentence:
                return True
        return False

    def _read(self, prompt: Prompt, outgoing: Outgoing, work: Work, unfinished: bool) -> bool:
        most = _RECALL_STEP if prompt.recall and outgoing.text else 0
        work.check()
        # Another key shows that this was not the message's end after all.
        wanted = work.for_as_long_as(lambda: not work.cancelled and (unfinished or self._draft.text == outgoing.text))
        try:
            request = self._upcoming.request(prompt, outgoing)
            return self._router.model_for(outgoing.project_id).cache.read_ahead(request, wanted, unfinished, most)
        finally:
            if prompt.generation != self._vault.counters.generation:
                self._runtime.clear_caches()
                work.cancel()
                self._wanted.set()

    def _open_draft(self) -> _Draft:
        return self._draft if self._draft.chat_id == self._activity.chat_id else _Draft()

    def _report(self, progress: Progress) -> None:
        if progress.step != "Reading" or progress.total >= _WORTH_SHOWING:
            self._tell(ModelState("loading", progress=progress))

    def _tell(self, state: ModelState) -> None:
        if state != self._told:
            self._told = state
            self._events.tell(state)
