"""Where a PDF's characters stand, and how large they are. PDFium tells of one at a time, and a page has thousands."""

import cmath
import ctypes
from array import array
from collections.abc import Callable, Iterator, Sequence
from itertools import repeat
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

# The same functions with plain addresses for their pointers, which take half the time to call.
_FILLS = ctypes.PYFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_int, ctypes.c_void_p)
_get_box, _get_matrix = ctypes.cast(raw.FPDFText_GetLooseCharBox, _FILLS), ctypes.cast(raw.FPDFText_GetMatrix, _FILLS)
_get_size = ctypes.cast(raw.FPDFText_GetFontSize, ctypes.PYFUNCTYPE(ctypes.c_double, ctypes.c_void_p, ctypes.c_int))


class Boxes(NamedTuple):
    left: list[float]
    right: list[float]
    bottom: list[float]
    top: list[float]


def boxes(page: pdfium.PdfTextPage, places: Sequence[int], turns: int = 0) -> Boxes:
    """As on a page that is given that many quarter turns."""
    sides = _numbers(page, _get_box, places, 4)
    left, top, right, bottom = (sides[at::4] for at in range(4))
    for _ in range(turns):
        left, right, bottom, top = [-each for each in top], [-each for each in bottom], left, right
    return Boxes(left, right, bottom, top)


def baselines(page: pdfium.PdfTextPage, places: Sequence[int]) -> Iterator[float]:
    """How high each stands, on a page that is turned to make the first one upright."""
    upright = cmath.rect(1, -cmath.phase(complex(*_numbers(page, _get_matrix, places[:1], 6)[:2])))
    x, y = ctypes.c_double(), ctypes.c_double()
    for place in places:
        raw.FPDFText_GetCharOrigin(page, place, x, y)
        yield (complex(x.value, y.value) * upright).imag


def font_sizes(page: pdfium.PdfTextPage, places: Sequence[int]) -> list[tuple[float, float]]:
    """A font's size and its scale. Programs set either one."""
    sizes = map(_get_size, repeat(ctypes.addressof(page.raw.contents)), places)
    return list(zip(sizes, _numbers(page, _get_matrix, places, 6)[::6], strict=True))


def _numbers(page: pdfium.PdfTextPage, get: Callable[..., int], places: Sequence[int], each: int) -> list[float]:
    """What `get` tells of those characters, which is so many numbers for each."""
    numbers = array("f", [0.0]) * (each * len(places))
    start, step = numbers.buffer_info()[0], each * numbers.itemsize
    list(map(get, repeat(ctypes.addressof(page.raw.contents)), places, range(start, start + step * len(places), step)))
    return numbers.tolist()
