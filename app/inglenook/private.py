"""Keeps what a process holds in memory, and the files that it makes, from everyone else."""

import os
import sys
from contextlib import suppress
from pathlib import Path


def keep_private() -> None:
    """Call first in every process. New files are their owner's alone, and a crash writes no memory to disk."""
    os.umask(0o077)
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if sys.platform == "linux":
        # A crash reporter that takes dumps through a pipe is not bound by the limit.
        with suppress(OSError):
            Path("/proc/self/coredump_filter").write_text("0", encoding="ascii")
