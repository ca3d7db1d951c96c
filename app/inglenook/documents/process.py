"""Reads a file in a process of its own, since a library's native code cannot otherwise be capped or cancelled.

multiprocessing would start the whole program again in the child, and cannot keep the passphrase out of its environment.
"""

import os
import pickle
import queue
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import IO, Any, cast

import psutil

from inglenook.documents.records import MAX_MEMORY, MAX_MINUTES, MAX_SECONDS, SPLIT, Document, DocumentError, refusal
from inglenook.paths import COMMAND_PROGRAM, DOCUMENT_FLAG, installation
from inglenook.work import Progress, Work

_POLL_SECONDS = 0.02
_turns = threading.Semaphore(2)  # Each process may take all the processors and its full share of memory.


def read_apart(name: str, data: bytes, recognise: bool, work: Work) -> Document:
    while not _turns.acquire(timeout=_POLL_SECONDS):
        work.check()
        work.report(f"Waiting to read {name}")
    with ExitStack() as at_the_end:
        at_the_end.callback(_turns.release)
        inbox: queue.SimpleQueue[object] = queue.SimpleQueue()
        process = _start(name)
        (talking := threading.Thread(target=_talk, args=(process, (name, data, recognise), inbox), daemon=True)).start()
        for step in (talking.join, process.wait, process.kill):  # They are taken last first.
            at_the_end.callback(step)
        return _watch(name, inbox, work)


def _start(name: str) -> subprocess.Popen[bytes]:
    command = [sys.executable, "-P", "-m", "inglenook.documents.child"]
    if installation():
        command = [str(Path(sys.executable).resolve().with_stem(COMMAND_PROGRAM)), DOCUMENT_FLAG]
    options: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    # In a process group of its own, the terminal's Ctrl-C does not reach it and so is not taken for a crash.
    if sys.platform == "win32":
        options["creationflags"] = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
    else:
        options["process_group"] = 0
    environment = {key: value for key, value in os.environ.items() if key != "INGLENOOK_PASSPHRASE"}
    try:
        return subprocess.Popen(command, env=environment, **options)
    except OSError as error:
        raise refusal(name, f"could not be read ({error.strerror}). Close other programs and try again") from None


def _talk(process: subprocess.Popen[bytes], file: object, inbox: queue.SimpleQueue[object]) -> None:
    """Ends by posting None. The child's input stays open until then: its closing tells the child that the app died."""
    to_child, from_child = cast(IO[bytes], process.stdin), cast(IO[bytes], process.stdout)
    with suppress(EOFError, OSError, pickle.UnpicklingError), to_child, from_child:
        pickle.dump(file, to_child)
        to_child.flush()
        while True:
            inbox.put(pickle.load(from_child))
    inbox.put(None)


def _watch(name: str, inbox: queue.SimpleQueue[object], work: Work) -> Document:
    began = step_began = time.monotonic()
    last_step = ""
    child: psutil.Process | None = None
    while time.monotonic() < step_began + MAX_SECONDS:
        work.check()
        if time.monotonic() > began + 60 * MAX_MINUTES:
            raise refusal(name, f"takes more than {MAX_MINUTES} minutes to read. {SPLIT}")
        with suppress(psutil.Error):
            if child and child.memory_info().rss > MAX_MEMORY:
                raise refusal(name, f"needs more than {MAX_MEMORY >> 20:,} MB of memory to read. {SPLIT}")
        with suppress(queue.Empty, psutil.Error):
            match inbox.get(timeout=_POLL_SECONDS):
                case int(pid):  # On Windows the process that was started may be only a launcher.
                    child = psutil.Process(pid)
                case Progress(step, done, total):
                    if step != last_step:  # Each scanned page is a step.
                        last_step, step_began = step, time.monotonic()
                    work.report(step, done, total)
                case Document() as document:
                    return document
                case DocumentError() as error:
                    raise error
                case _:
                    raise refusal(name, f"is damaged, or too complex to read. {SPLIT}")
    raise refusal(name, f"takes more than {MAX_SECONDS} seconds to read. {SPLIT}")
