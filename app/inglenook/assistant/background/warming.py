"""Loads the model and reads the open chat's prompt and draft ahead, so that Send has little to wait for."""

import threading
from contextlib import suppress
from dataclasses import dataclass, replace

from inglenook.assistant.background.snapshot_refresher import SnapshotRefresher
from inglenook.assistant.chat.assemblers import Assemblers
from inglenook.assistant.chat.outgoing import outgoing_in
from inglenook.assistant.chat.replying import chat_request
from inglenook.assistant.common.activity import Activity
from inglenook.assistant.common.events import Changed, Event, Events, ModelState, Notice
from inglenook.assistant.common.vaults import Vaults
from inglenook.assistant.models.router import ModelRouter
from inglenook.assistant.models.runtime import Runtime
from inglenook.engine.interface import PromptTooLong
from inglenook.errors import Cancelled, InglenookError, NotFound
from inglenook.memory.prompt.assembler import MessageTooLong, Outgoing, Prompt
from inglenook.models.errors import ModelMissing
from inglenook.work import Progress, Work

# At a sentence's end, or after this long without a key, the draft is read as if it were about to be sent.
PAUSE_SECONDS = 0.3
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
        vaults: Vaults,
        activity: Activity,
        events: Events,
        runtime: Runtime,
        router: ModelRouter,
        assemblers: Assemblers,
        refresher: SnapshotRefresher,
    ) -> None:
        self._vaults, self._activity, self._events = vaults, activity, events
        self._runtime, self._router, self._assemblers = runtime, router, assemblers
        self._refresher = refresher
        self._vault = vaults.saved
        self.enabled = False
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None
        self._work = Work()
        self._draft = _Draft()
        self._wanted = threading.Event()
        self._told: ModelState | None = None
        self._outdated = True
        self._closed = False
        self._events.subscribe(self._on_event)

    @property
    def busy(self) -> bool:
        return self._thread is not None

    def warm(self, draft: str | None = None) -> None:
        """Follow the open chat's `draft`; or, with none given, begin again since the prompt has changed."""
        with self._lock:
            if draft is None:
                self._work.cancel()
                self._told, self._outdated = None, True
            else:
                self._draft = _Draft(self._activity.chat_id, draft)
            # A model that failed is tried again when asked for, and not at every key.
            if self.enabled and not (self._told and self._told.problem):
                self._wanted.set()
                if not self._thread:
                    self._thread = threading.Thread(target=self._loop, name="warming", daemon=True)
                    self._thread.start()

    def stop(self) -> None:
        """The draft is being sent."""
        with self._lock:
            self._work.cancel()
            self._wanted.clear()
            self._draft = _Draft()

    def save_snapshot(self, work: Work) -> bool:
        return self._refresher.refresh(work.for_as_long_as(lambda: not (work.cancelled or self._closed)))

    def use_idle_time(self, work: Work) -> None:
        """Bring the snapshot up to date, and move the facts that ride with the message into the open chat's prefix."""
        if self.busy or not self._outdated:
            return
        self._outdated = False
        try:
            changed = self.save_snapshot(work)
        except BaseException:
            self._outdated = True
            raise
        with suppress(InglenookError):
            assembler = self._assemblers.for_project((outgoing := self._outgoing()).project_id)
            changed |= not self._activity.replying_in and assembler.refreeze(outgoing)
        if changed:
            self.warm()

    def close(self) -> None:
        """What has been read of the stable layers is saved for the next start."""
        self.enabled, self._closed = False, True
        self.stop()
        if thread := self._thread:
            thread.join()
        if self._runtime.has_model:
            with suppress(InglenookError):
                self._refresher.refresh(Work(), read=False)

    def _on_event(self, event: Event) -> None:
        self._outdated |= isinstance(event, Changed) and bool(event.topics - {"learning", "backups"})
        activity = self._activity
        # A replaced fact leaves the open chat's prefix at once, so that is read now and not at the next key.
        is_here = isinstance(event, Notice) and event.replaced and event.chat_id == activity.chat_id
        if is_here and not activity.replying_in:
            self.warm()

    def _loop(self) -> None:
        try:
            while work := self._next_work():
                self._tell(self._attempt(work))
        except BaseException:
            self._thread = None
            raise
        if self._outdated:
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
            self._router.model_for(self._open_project()).engine.load(work.for_as_long_as(lambda: self.enabled))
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
            outgoing = self._outgoing(draft)
            # With a word in an empty draft, all that stands before the word is read.
            worded = replace(outgoing, text=outgoing.text or "…")
            prompt = self._assemblers.for_project(outgoing.project_id).assemble(worded, recall=bool(outgoing.text))
            whole = draft is paused_at or draft.ends_a_sentence
            if whole or steady is None or prompt.recall == seen:
                steady = prompt.recall
            seen = prompt.recall
            if not self._read(prompt.with_recall(steady), outgoing, work, unfinished=not whole):
                continue
            self._tell(ModelState("ready"))
            if whole or not outgoing.text:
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
        try:
            request = chat_request(self._vault, self._runtime.snapshots, prompt, outgoing.chat_id)
            return self._router.model_for(outgoing.project_id).cache.read_ahead(request, work, unfinished, most)
        finally:
            if prompt.generation != self._vault.counters.generation:
                self._runtime.clear_caches()
                work.cancel()
                self._wanted.set()

    def _open_project(self) -> int | None:
        activity = self._activity
        chat_id = activity.chat_id
        return self._vaults.home_of(chat_id).projects.of_chat(chat_id) if chat_id else activity.project_id

    def _open_draft(self) -> _Draft:
        return self._draft if self._draft.chat_id == self._activity.chat_id else _Draft()

    def _outgoing(self, draft: _Draft | None = None) -> Outgoing:
        activity, draft = self._activity, draft or _Draft()
        chat_id = activity.chat_id
        temporary, project_id = (False, None) if chat_id else (activity.temporary, activity.project_id)
        return outgoing_in(self._vaults, chat_id, draft.text, temporary, project_id=project_id)

    def _report(self, progress: Progress) -> None:
        if progress.step != "Reading" or progress.total >= _WORTH_SHOWING:
            self._tell(ModelState("loading", progress=progress))

    def _tell(self, state: ModelState) -> None:
        if state != self._told:
            self._told = state
            self._events.tell(state)
