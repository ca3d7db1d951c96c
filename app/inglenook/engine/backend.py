"""Starting llama.cpp inside the engine process, and what it says about itself."""

import ctypes
import os
import re
import sys
from collections import deque
from functools import cache

import llama_cpp

from inglenook.engine.interface import EngineError
from inglenook.engine.tasks import PROCESSOR_ONLY, Backend
from inglenook.models.ggml import library_folder, load_library
from inglenook.models.machine import usable_cores
from inglenook.paths import GRAPHICS_FOLDER

_MEMORY_SIGNS = ("failed to allocate", "unable to allocate", "bad_alloc", "out of memory", "cannot allocate")
_UNKNOWN_SIGNS = ("unknown model architecture", "unknown pre-tokenizer", "unknown tokenizer")
_LAYOUT_SIGNS = ("wrong number of tensors", "missing tensor", "has wrong shape", "key not found", "wrong array length")
# ggml's types for a graphics card, and for one that is part of the processor.
_CARD, _BUILT_IN = 1, 2

# The log can quote prompts. Its last lines are kept to explain a failure, and are neither shown nor written.
_recent_log: deque[bytes] = deque(maxlen=8)


def _remember(_level: int, text: bytes, _user_data: object) -> None:
    _recent_log.append(text)


_on_log = llama_cpp.llama_log_callback(_remember)


@cache
def start() -> str:
    """Returns the generation of processor whose library was chosen; empty in a build for this computer alone."""
    llama_cpp.llama_log_set(_on_log, ctypes.c_void_p())
    # Does nothing unless the back ends were built as separate libraries.
    load_all = load_library("ggml").ggml_backend_load_all_from_path
    if PROCESSOR_ONLY not in os.environ:
        load_all(os.fsencode(library_folder() / GRAPHICS_FOLDER))
    load_all(os.fsencode(library_folder()))
    chosen = re.search(rb"loaded CPU backend from .*ggml-cpu-([\w.]+)\.\w+$", b"".join(_recent_log), re.MULTILINE)
    # With none, llama.cpp would go on to look for libraries in the working folder.
    if not _devices():
        raise EngineError("A part of Inglenook that runs models is missing or damaged. Install Inglenook again.")
    llama_cpp.llama_backend_init()
    return chosen[1].decode() if chosen else ""


def failure(name: str, action: str) -> EngineError:
    """Why llama.cpp's last call failed, as far as its log tells."""
    log = b"".join(_recent_log).decode(errors="replace").lower()
    _recent_log.clear()
    if any(sign in log for sign in _MEMORY_SIGNS):
        cause = "there is not enough memory. Close other programs or choose a smaller model"
    elif any(sign in log for sign in _UNKNOWN_SIGNS):
        cause = "this version of Inglenook does not know its kind of model. Update Inglenook or choose another model"
    elif any(sign in log for sign in _LAYOUT_SIGNS):
        cause = "its file is laid out for another program, as some of Ollama's are. Choose another GGUF file of it"
    else:
        cause = "its file may be damaged. Download it again or choose another model"
    return EngineError(f"{name} could not be {action}: {cause}.")


def describe() -> Backend:
    processor = f"CPU ({start() or 'built for this computer'})"
    graphics = ", ".join(f"{_text_of(each, 'name')} ({_text_of(each, 'description')})" for each in _graphics())
    features = re.findall(r"(\w+) = 1", llama_cpp.llama_print_system_info().decode())
    details = {
        "llama.cpp": f"{llama_cpp.llama_version().decode()} (llama-cpp-python {llama_cpp.__version__})",
        "Back end": f"{graphics}, with {processor}" if graphics else processor,
        "CPU features": " ".join(features) or "none",
        "Threads": str(usable_cores()),
        "Devices": ", ".join(_text_of(device, "description") for device in _devices()),
        "GPU offload": "yes" if graphics else "no",
    }
    return Backend(details, bool(graphics), free_gpu_memory(own_only=True))


def free_gpu_memory(own_only: bool = False) -> int:
    """In bytes; 0 if the devices do not say. `own_only` leaves out those that share the machine's memory."""
    base, free, total, found = load_library("ggml-base"), ctypes.c_size_t(), ctypes.c_size_t(), 0
    for device in _graphics():
        shares = sys.platform == "darwin" or base.ggml_backend_dev_type(device) == _BUILT_IN
        if not (own_only and shares):
            base.ggml_backend_dev_memory(device, ctypes.byref(free), ctypes.byref(total))
            found += free.value
    return found


def _graphics() -> list[ctypes.c_void_p]:
    """Those that llama.cpp puts a model on: the cards, or else what is built into the processor, but never both.

    ggml's Vulkan lists a software rasteriser only if GGML_VK_VISIBLE_DEVICES names it.
    """
    kind_of = load_library("ggml-base").ggml_backend_dev_type
    devices = [] if PROCESSOR_ONLY in os.environ else _devices()
    cards, built_in = ([each for each in devices if kind_of(each) == kind] for kind in (_CARD, _BUILT_IN))
    return cards or built_in


def _text_of(device: ctypes.c_void_p, what: str) -> str:
    ask = getattr(load_library("ggml-base"), f"ggml_backend_dev_{what}")
    ask.restype = ctypes.c_char_p
    return str(ask(device).decode(errors="replace").strip())


def _devices() -> list[ctypes.c_void_p]:
    registry = load_library("ggml")
    registry.ggml_backend_dev_get.restype = ctypes.c_void_p
    numbers = range(registry.ggml_backend_dev_count())
    return [ctypes.c_void_p(registry.ggml_backend_dev_get(ctypes.c_size_t(number))) for number in numbers]
