"""Starting llama.cpp inside the engine process, and what it says about itself."""

import ctypes
import os
import re
from collections import deque
from functools import cache

import llama_cpp

from inglenook.engine.interface import EngineError
from inglenook.models.ggml import library_folder, load_library
from inglenook.models.machine import usable_cores

_MEMORY_SIGNS = ("failed to allocate", "unable to allocate", "bad_alloc", "out of memory", "cannot allocate")
_UNKNOWN_SIGNS = ("unknown model architecture", "unknown pre-tokenizer", "unknown tokenizer")
# ggml's types for a graphics card, and for one that is part of the processor.
_GRAPHICS_DEVICES = (1, 2)

# The log can quote prompts. Its last lines are kept to explain a failure, and are neither shown nor written.
_recent_log: deque[bytes] = deque(maxlen=8)


def _remember(_level: int, text: bytes, _user_data: object) -> None:
    _recent_log.append(text)


_on_log = llama_cpp.llama_log_callback(_remember)


@cache
def start() -> None:
    llama_cpp.llama_log_set(_on_log, ctypes.c_void_p())
    # Does nothing unless the back ends were built as separate libraries, one for each generation of processor.
    load_library("ggml").ggml_backend_load_all_from_path(os.fsencode(library_folder()))
    llama_cpp.llama_backend_init()


def failure(name: str, action: str) -> EngineError:
    """Why llama.cpp's last call failed, as far as its log tells."""
    log = b"".join(_recent_log).decode(errors="replace").lower()
    _recent_log.clear()
    if any(sign in log for sign in _MEMORY_SIGNS):
        cause = "there is not enough memory. Close other programs or choose a smaller model"
    elif any(sign in log for sign in _UNKNOWN_SIGNS):
        cause = "this version of Inglenook does not know its kind of model. Update Inglenook or choose another model"
    else:
        cause = "its file may be damaged. Download it again or choose another model"
    return EngineError(f"{name} could not be {action}: {cause}.")


def describe() -> dict[str, str]:
    start()
    features = re.findall(r"(\w+) = 1", llama_cpp.llama_print_system_info().decode())
    return {
        "llama.cpp": f"{llama_cpp.llama_version().decode()} (llama-cpp-python {llama_cpp.__version__})",
        "CPU features": " ".join(features) or "none",
        "Threads": str(usable_cores()),
        "Devices": ", ".join(_device_names()),
        "GPU offload": "yes" if llama_cpp.llama_supports_gpu_offload() else "no",
    }


def free_gpu_memory() -> int:
    """In bytes, over all graphics devices; 0 if they do not say."""
    base, free, total, found = load_library("ggml-base"), ctypes.c_size_t(), ctypes.c_size_t(), 0
    for device in _devices():
        if base.ggml_backend_dev_type(device) in _GRAPHICS_DEVICES:
            base.ggml_backend_dev_memory(device, ctypes.byref(free), ctypes.byref(total))
            found += free.value
    return found


def _device_names() -> list[str]:
    base = load_library("ggml-base")
    base.ggml_backend_dev_description.restype = ctypes.c_char_p
    return [base.ggml_backend_dev_description(device).decode(errors="replace") for device in _devices()]


def _devices() -> list[ctypes.c_void_p]:
    registry = load_library("ggml")
    registry.ggml_backend_dev_get.restype = ctypes.c_void_p
    numbers = range(registry.ggml_backend_dev_count())
    return [ctypes.c_void_p(registry.ggml_backend_dev_get(ctypes.c_size_t(number))) for number in numbers]
