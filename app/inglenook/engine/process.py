"""The app's end of an engine process: starting it, passing tasks to it, and explaining its death."""

import itertools
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, cast

from inglenook.engine.graphics import is_avoided
from inglenook.engine.interface import EngineError
from inglenook.engine.tasks import PROCESSOR_ONLY, Done, Task
from inglenook.errors import Cancelled
from inglenook.paths import COMMAND_PROGRAM, ENGINE_FLAG, installation
from inglenook.work import Progress, Work

CLOSED = "The model was closed. Try again to start it afresh."

_CANCEL_POLL_SECONDS = 0.02
_DEFAULT_ENVIRONMENT = {
    # Threads that spin at a barrier burn the time slice that the thread they wait for needs. Spin briefly, then sleep.
    "GOMP_SPINCOUNT": "300",
    "KMP_BLOCKTIME": "1",
    # Huge pages on Linux: the first prompt after a load otherwise spends a second on page faults.
    "GLIBC_TUNABLES": "glibc.malloc.hugetlb=1",
    "OPENBLAS_NUM_THREADS": "1",
    "GGML_NO_BACKTRACE": "1",
}

_OUT_OF_MEMORY = "was ended by the system, most likely for lack of memory. Close other programs and try again"
_UNSUPPORTED = "was built for a newer processor than this one. Install Inglenook again on this computer"
_FILE_GONE = "could no longer read the model's file. Check that its drive is connected and try again"
# By signal name, and by Windows status code.
_DEATHS: dict[str | int, str] = {
    "SIGKILL": _OUT_OF_MEMORY,
    "SIGILL": _UNSUPPORTED,
    "SIGBUS": _FILE_GONE,
    0xC0000017: _OUT_OF_MEMORY,
    0xC000001D: _UNSUPPORTED,
    0xC0000006: _FILE_GONE,
}


class ChildProcess:
    """One run of an engine process. It ends when its input closes, so it cannot outlive the app.

    Only with `graphics` does it go near the graphics driver, which can crash or hang on being asked for its devices.
    Even then it keeps away from one that has lately hung.
    """

    def __init__(self, graphics: bool = False) -> None:
        self.last_used = time.monotonic()
        self._process = _start(graphics and not is_avoided())
        self._input = cast(IO[bytes], self._process.stdin)
        self._write_lock = threading.Lock()
        self._numbers = itertools.count()
        self._inboxes: dict[int, queue.SimpleQueue[object]] = {}
        self._ending: Exception | None = None
        self._listener = threading.Thread(target=self._listen, name="engine-listener", daemon=True)
        self._listener.start()

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def alive(self) -> bool:
        return self._ending is None and self._process.poll() is None

    @property
    def crashed(self) -> bool:
        return not self.alive and not isinstance(self._ending, Cancelled)

    @property
    def idle_seconds(self) -> float:
        return 0.0 if self._inboxes else time.monotonic() - self.last_used

    def wait(self, seconds: float) -> None:
        """Until the process ends, or for that long."""
        self._listener.join(seconds)

    def call(self, task: Task, work: Work | None = None, on_event: Callable[[object], None] | None = None) -> Any:
        """Run a task and return its result. Cancelling raises `Cancelled` at once, without waiting for the child."""
        work = work or Work()
        work.check()
        number, inbox = next(self._numbers), queue.SimpleQueue[object]()
        self._inboxes[number] = inbox
        try:
            self._send(number, task)
            while not isinstance(message := self._receive(inbox, work), Done):
                if isinstance(message, Progress):
                    work.report(message.step, message.done, message.total)
                elif on_event:
                    on_event(message)
        except BaseException:
            self._send(number, None)
            raise
        finally:
            self.last_used = time.monotonic()
            del self._inboxes[number]
        if message.error:
            raise message.error
        return message.result

    def close(self, reason: Exception | None = None) -> None:
        """End the process. It has nothing to save. Calls still waiting raise `reason`, or else `Cancelled`."""
        self._ending = self._ending or reason or Cancelled(CLOSED)
        self._process.kill()
        self._listener.join()

    def _send(self, number: int, task: Task | None) -> None:
        """`None` cancels the task of that number. If the child is dead, the listener reports it."""
        data = pickle.dumps((number, task))
        with self._write_lock, suppress(OSError, ValueError):
            self._input.write(data)
            self._input.flush()

    def _receive(self, inbox: queue.SimpleQueue[object], work: Work) -> object:
        while True:
            work.check()
            with suppress(queue.Empty):
                return inbox.get(timeout=_CANCEL_POLL_SECONDS)
            if self._ending:
                raise self._ending

    def _listen(self) -> None:
        with cast(IO[bytes], self._process.stdout) as output, suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                number, message = pickle.load(output)
                if inbox := self._inboxes.get(number):
                    inbox.put(message)
        with self._write_lock, suppress(OSError):
            self._input.close()
        code = self._process.wait()
        self._ending = self._ending or _explain_death(code)


def _start(graphics: bool) -> subprocess.Popen[bytes]:
    command = [sys.executable, "-P", "-m", "inglenook.engine.child"]
    if installation():
        # Not the window's program, which on Windows has no standard streams of its own.
        command = [str(Path(sys.executable).resolve().with_stem(COMMAND_PROGRAM)), ENGINE_FLAG]
    environment = {**_DEFAULT_ENVIRONMENT, **os.environ, **({} if graphics else {PROCESSOR_ONLY: "1"})}
    environment.pop("INGLENOOK_PASSPHRASE", None)
    # In a process group of its own, the terminal's Ctrl-C does not reach it.
    apart: dict[str, Any] = {"process_group": 0}
    if sys.platform == "win32":
        apart = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW}
    try:
        return subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=environment,
            **apart,
        )
    except OSError as error:
        raise EngineError(
            f"The model could not be started: {error.strerror}. Close other programs and try again."
        ) from error


def _explain_death(code: int) -> EngineError:
    cause = next((known.name for known in signal.Signals if known == -code), code)
    otherwise = f"crashed ({cause if code < 0 else f'exit code {code}'}). Try again"
    return EngineError(f"The model {_DEATHS.get(cause, otherwise)}. If it keeps happening, choose a smaller model.")
