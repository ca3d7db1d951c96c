"""How much memory and how many cores this process may really use.

psutil tells of the whole machine, so a container's limits are read here.
"""

import math
import os
from pathlib import Path

import psutil

_CGROUP = Path("/sys/fs/cgroup")
_FEW_THREADS = 4
# For a batch's intermediate results, the background cache and other programs.
_GPU_HEADROOM = 2**30


def total_memory() -> int:
    return min([psutil.virtual_memory().total, *_container_limit("memory.max")])


def available_memory() -> int:
    """What could be had now without swapping."""
    return min(psutil.virtual_memory().available, total_memory())


def usable_cores() -> int:
    """Physical cores, since a core's second thread only competes with its first; a small machine needs both."""
    threads = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if len(quota := _container_limit("cpu.max")) == 2:
        threads = min(threads, math.ceil(quota[0] / quota[1]))
    return threads if threads <= _FEW_THREADS else min(threads, psutil.cpu_count(logical=False) or threads)


def fitting_layers(needed: int, layers: int, free: int) -> int:
    """How many of a model's layers, which need so many bytes in all, a graphics card can take. -1 is all of them."""
    if not (free and layers) or needed + _GPU_HEADROOM <= free:
        return -1
    return max(0, (free - _GPU_HEADROOM) * layers // needed)


def _container_limit(name: str) -> list[int]:
    try:
        return [int(word) for word in (_CGROUP / name).read_text(encoding="ascii").split()]
    except (OSError, ValueError):  # No such limit here, or it is "max".
        return []
