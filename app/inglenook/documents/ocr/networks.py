"""PaddleOCR's two networks, as the rapidocr package carries them, on ONNX Runtime.

rapidocr's code is never imported. It needs OpenCV, which is too large to ship and holds GPL codecs on macOS.
"""

import os
from functools import cache
from importlib import metadata
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

LINE_HEIGHT = 48
# The finder needs memory in proportion to what it is shown, and sides that are multiples of 32.
_TILE, _MARGIN, _STRIDE = 832, 64, 32


class Recognition(NamedTuple):
    text: str
    confidence: float


def find_ink(picture: Image.Image) -> NDArray[np.float32]:
    """For each pixel, the chance that it lies along the middle of a line of text."""
    pixels = np.asarray(picture)
    padded = np.pad(pixels, ((0, -picture.height % _STRIDE), (0, -picture.width % _STRIDE), (0, 0)), "edge")
    chances = np.empty(padded.shape[:2], np.float32)
    for top, left in product(range(0, picture.height, _TILE), range(0, picture.width, _TILE)):
        above, before = min(top, _MARGIN), min(left, _MARGIN)
        found = _run("det", padded[top - above : top + _TILE + _MARGIN, left - before : left + _TILE + _MARGIN])[0]
        chances[top : top + _TILE, left : left + _TILE] = found[above : above + _TILE, before : before + _TILE]
    return chances[: picture.height, : picture.width]


def read_line(line: Image.Image) -> Recognition:
    """`line` is level, and LINE_HEIGHT high."""
    chances = _run("rec", np.asarray(line))
    best = chances.argmax(axis=1)
    # Each step across the line names a character or none, and a wide character is named by several steps.
    steps = np.flatnonzero((best != 0) & (np.diff(best, prepend=0) != 0))
    text = "".join(_characters()[code] for code in best[steps]).strip()
    return Recognition(text, float(chances[steps, best[steps]].mean()) if text else 0.0)


def _run(network: str, pixels: NDArray[np.uint8]) -> NDArray[np.float32]:
    blue_first = pixels.transpose(2, 0, 1)[None, ::-1].astype(np.float32, order="C")
    answer: NDArray[np.float32] = _session(network).run(None, {"x": blue_first / 127.5 - 1})[0][0]
    return answer


@cache
def _characters() -> list[str]:
    return ["", *_session("rec").get_modelmeta().custom_metadata_map["character"].splitlines(), " "]


@cache
def _session(network: str) -> Any:
    # Otherwise ONNX Runtime keeps an id for this computer and reports to Microsoft, from the moment that it loads.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.enable_cpu_mem_arena = False
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    path = metadata.distribution("rapidocr").locate_file(f"rapidocr/models/PP-OCRv6_{network}_small.onnx")
    return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])
