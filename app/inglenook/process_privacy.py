"""Keeps what a process holds in memory, and the files that it makes, from everyone else."""

import os
import sys
import threading
from contextlib import suppress
from pathlib import Path


def keep_private() -> None:
    """Call first in every process. New files are their owner's alone, and a crash writes no memory to disk."""
    os.umask(0o077)
    if not os.environ.get("INGLENOOK_DEBUG"):
        threading.excepthook = _name_only
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if sys.platform == "linux":
        # A crash reporter that takes dumps through a pipe is not bound by the limit.
        with suppress(OSError):
            Path("/proc/self/coredump_filter").write_text("0", encoding="ascii")


def _name_only(fault: threading.ExceptHookArgs) -> None:
    """A desktop keeps standard error in its logs, and an error's text may quote a chat."""
    print(f"Inglenook met a fault of its own ({fault.exc_type.__name__}).", file=sys.stderr)
