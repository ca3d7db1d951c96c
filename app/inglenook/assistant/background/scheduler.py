"""The background thread. It decides whether expiry, a recap, learning, indexing or prefetching runs next, and when."""

import threading
import time

from inglenook.assistant.background.prefetching import Prefetcher
from inglenook.assistant.background.recaps import RecapWriter
from inglenook.assistant.background.steps import RETRY_SECONDS, BackgroundSteps
from inglenook.assistant.common.activity import Activity
from inglenook.assistant.common.events import Events
from inglenook.assistant.common.vaults import Vaults
from inglenook.errors import Cancelled, InglenookError
from inglenook.memory.recall import IndexingFailed
from inglenook.models.errors import ModelMissing
from inglenook.work import Work

IDLE_SECONDS = 40
# For this long after a key or the opening of a chat, the cores are left to reading ahead.
LULL_SECONDS = 2.0
_NAP_SECONDS = 3600


class BackgroundScheduler:
    """`problem` is what last stopped the work, in words for the user, or empty."""

    def __init__(
        self,
        vaults: Vaults,
        activity: Activity,
        events: Events,
        steps: BackgroundSteps,
        prefetcher: Prefetcher,
        recaps: RecapWriter,
    ) -> None:
        self._vaults, self._vault, self._activity, self._events = vaults, vaults.saved, activity, events
        self._steps, self._prefetcher, self._recaps = steps, prefetcher, recaps
        self._thread: threading.Thread | None = None
        self._work = Work()
        self._stopping = False
        self.problem = ""

    def start(self) -> None:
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

    def interrupt(self) -> None:
        """Cancel the step that is under way."""
        self._work.cancel()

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
                if self._stopping or (not self._activity.replying_in and self._steps.with_lease(self._step, work)):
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
                nap = RETRY_SECONDS
            if on_battery() or self._steps.reader_fault:
                nap = min(nap, RETRY_SECONDS)
            self._events.woken.wait(min(nap, until_idle or self._until_idle() or nap))

    def _step(self) -> bool:
        work, open_chat = self._work, self._activity.chat_id
        if self._steps.expire([open_chat]):
            return True
        if not self._until_idle() and self._recaps.step(work):
            return True
        learning = not self._vault.settings.get().learning_paused and time.monotonic() >= self._steps.retry_reader_at
        # The reader would take cores from a reply.
        reading = work.for_as_long_as(lambda: not (work.cancelled or self._activity.replying_in))
        busy = [open_chat] if open_chat and self._until_idle() else []
        if learning and self._steps.learn(reading, busy, backlog=False):
            return True
        spare = reading.for_as_long_as(lambda: not (reading.cancelled or self._until_lull()))
        if not self._until_idle() and self._steps.has_model():
            self._prefetcher.tidy(spare)
        fault = None
        try:
            if self._steps.index(work) or self._vaults.recall_in(self._vaults.unsaved).index_step(work):
                return True
        except IndexingFailed as error:
            fault = error  # It must not hold up the backlog.
        learned = learning and not on_battery() and self._steps.learn(reading, busy, backlog=True)
        if not (learned or on_battery()) and self._steps.has_model():
            self._prefetcher.prefetch(spare, idle=not self._until_idle())
        if fault and not learned:
            raise fault
        return learned

    def _until_lull(self) -> float:
        return max(0.0, self._activity.last_input + LULL_SECONDS - time.monotonic())

    def _until_idle(self) -> float:
        active = self._activity.last_active
        return max(0.0, active + IDLE_SECONDS - time.monotonic()) if active else 0.0

    def _report(self, problem: str) -> None:
        if problem != self.problem:
            self.problem = problem
            self._events.changed("learning")


def on_battery() -> bool:
    import psutil

    try:
        battery = psutil.sensors_battery()
    except (AttributeError, OSError):
        return False
    return battery is not None and battery.power_plugged is False
