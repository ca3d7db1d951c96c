"""How fast a model is likely to write on this computer's processor, told before it is downloaded."""

import time
from concurrent.futures import ThreadPoolExecutor
from functools import cache

from inglenook.models.machine import usable_cores

# What one core works through when memory keeps up, as measured with AVX2.
_WEIGHT_BYTES_A_SECOND = 10e9
# Larger than a laptop's processor caches.
_TRIAL_BYTES = 96 * 2**20
_TRIALS, _MOST_THREADS = 5, 8
_WORDS_PER_TOKEN = 0.75


def words_a_second(model_size: int) -> int:
    """Each token takes one pass over all the weights, so the slower of the cores and the memory sets the pace."""
    threads = min(usable_cores(), _MOST_THREADS)
    pace = min(threads * _WEIGHT_BYTES_A_SECOND, _memory_bytes_a_second(threads))
    return max(1, round(pace / model_size * _WORDS_PER_TOKEN))


@cache
def _memory_bytes_a_second(threads: int) -> float:
    import numpy as np

    parts, seconds = np.array_split(np.ones(_TRIAL_BYTES, np.uint8), threads), []
    with ThreadPoolExecutor(threads) as pool:
        for _ in range(_TRIALS):
            started = time.perf_counter()
            list(pool.map(np.max, parts))
            seconds.append(time.perf_counter() - started)
    return _TRIAL_BYTES / min(seconds)
