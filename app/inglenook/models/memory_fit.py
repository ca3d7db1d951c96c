"""Whether a model fits this computer's memory, told before it is downloaded or loaded."""

from inglenook.errors import InglenookError
from inglenook.models.catalog import CatalogEntry
from inglenook.models.info import ModelInfo
from inglenook.models.machine import available_memory, total_memory

# Firmware and graphics keep some of a computer's advertised memory for themselves.
_USABLE_BYTES_PER_GB = 0.85 * 2**30
_ENGINE_BYTES = 150_000_000


class TooLittleMemory(InglenookError):
    """The model could not run here even with every other program closed."""


def suits_memory(entry: CatalogEntry) -> bool:
    return entry.memory_gb <= total_memory() / _USABLE_BYTES_PER_GB


def download_warning(entry: CatalogEntry) -> str:
    """Empty if there is nothing to warn of."""
    if suits_memory(entry):
        return ""
    return (
        f"{entry.name} wants a computer with {entry.memory_gb} GB of memory, and this one has "
        f"{_gigabytes(total_memory())}. It may be very slow or not start; a smaller model would suit better."
    )


def load_warning(info: ModelInfo, context_size: int, graphics_memory: int = 0) -> str:
    """Empty if the model fits the memory that is free now. Raises `TooLittleMemory` if it never could."""
    needed = info.size + info.cache_bytes(context_size) + _ENGINE_BYTES
    needs = f"{info.name} needs about {_gigabytes(needed)} of memory"
    if needed > (total := total_memory() + graphics_memory):
        raise TooLittleMemory(
            f"{needs}, and this computer has {_gigabytes(total)}. "
            "Choose a smaller model, or a smaller context size, in Settings."
        )
    if needed > (free := available_memory() + graphics_memory):
        return f"{needs}, and only {_gigabytes(free)} is free. Close other programs, or it may be slow or stop."
    return ""


def _gigabytes(size: int) -> str:
    return f"{size / 2**30:.1f} GB"
