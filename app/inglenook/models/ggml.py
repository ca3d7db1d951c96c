"""llama.cpp's tensor libraries, for the few functions that the binding does not wrap."""

import ctypes
import os
from pathlib import Path

import llama_cpp
from llama_cpp._ctypes_extensions import load_shared_library


def library_folder() -> Path:
    return Path(os.environ.get("LLAMA_CPP_LIB_PATH") or Path(llama_cpp.__file__).parent / "lib")


def load_library(name: str) -> ctypes.CDLL:
    library: ctypes.CDLL = load_shared_library(name, library_folder())
    return library
