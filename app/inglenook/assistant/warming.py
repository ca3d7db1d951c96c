"""Loads the model and reads the open chat's prompt ahead, so that Send has less to wait for."""

import threading

from inglenook.assistant.core import Core
from inglenook.assistant.events import ModelState
from inglenook.assistant.replying import chat_slot
from inglenook.assistant.sending import outgoing_in
from inglenook.engine.interface import Priority, Request
from inglenook.errors import Cancelled, InglenookError, NotFound
from inglenook.models.errors import ModelMissing
from inglenook.work import Work


class Warmer:
    def __init__(self, core: Core, key: bytes) -> None:
        self._core = core
        self._work = Work()
        self._turn = threading.Lock()
        self.enabled = False

    def warm(self, draft: str = "", typed_at: float | None = None) -> None:
        """Begin again for whichever chat is open now."""
        self.stop()
        if self.enabled:
            work = self._work = Work(lambda progress: self._core.tell(ModelState("loading", progress=progress)))
            threading.Thread(target=self._run, args=[work], name="warming", daemon=True).start()

    def stop(self) -> None:
        self._work.cancel()

    def close(self) -> None:
        self.enabled = False
        self.stop()
        with self._turn:
            pass

    def _run(self, work: Work) -> None:
        with self._turn:
            if work.cancelled:
                return
            try:
                self._read_ahead(work)
                state = ModelState("ready")
            except (Cancelled, NotFound):
                state = ModelState("ready")
            except InglenookError as error:
                state = ModelState("missing" if isinstance(error, ModelMissing) else "failed", str(error))
            self._core.tell(state)

    def _read_ahead(self, work: Work) -> None:
        core, attention = self._core, self._core.attention
        engine = core.model().engine
        # Loading goes on even if the user moves to another chat or sends: they will need the model either way.
        engine.load(work.for_as_long_as(lambda: self.enabled))
        work.check()
        if attention.replying_in:
            return
        outgoing = outgoing_in(core, attention.chat_id, "", attention.temporary and not attention.chat_id)
        prompt = core.assembler().assemble(outgoing, recall=False)
        engine.read_ahead(Request(prompt.turns, chat_slot(attention.chat_id), Priority.CHAT, max_tokens=1), work)
        if prompt.generation != core.vault.counters.generation:
            engine.clear_caches()
