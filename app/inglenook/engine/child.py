"""The engine process's entry point."""

import os
import pickle
import signal
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import IO

from inglenook.engine.scheduler import Scheduler
from inglenook.engine.tasks import DescribeBackend


def main() -> None:
    _protect()
    # Keep the pipe for messages alone: whatever native code prints follows standard error, to nowhere.
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    os.dup2(2, 0)

    def send(number: int, message: object) -> None:
        outgoing.write(pickle.dumps((number, message)))
        outgoing.flush()

    scheduler = Scheduler(send)
    # Nobody waits for this one: it imports llama.cpp while the app is still opening the vault.
    scheduler.submit(-1, DescribeBackend())
    threading.Thread(target=_listen, args=(incoming, scheduler), daemon=True).start()
    try:
        scheduler.run()
    finally:
        os._exit(1)


def _listen(incoming: IO[bytes], scheduler: Scheduler) -> None:
    """The pipe closes when the app ends, however it ends. This process then goes too, even in the middle of a batch."""
    try:
        while True:
            scheduler.submit(*pickle.load(incoming))
    finally:
        os._exit(0)


def _protect() -> None:
    """A core dump would put prompts on disk. If memory runs out, this process should be ended before the window."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if sys.platform == "linux":
        for name, value in (("coredump_filter", "0"), ("oom_score_adj", "500")):
            with suppress(OSError):
                Path("/proc/self", name).write_text(value, encoding="ascii")


if __name__ == "__main__":
    main()
