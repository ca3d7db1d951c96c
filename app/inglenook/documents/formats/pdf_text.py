"""A PDF page's text, from where its characters stand. PDFium tells of one at a time, and a page has thousands."""

import ctypes
import math
import re
import unicodedata
from array import array
from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import accumulate, compress, pairwise, repeat
from operator import lt
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from inglenook.documents.columns import CELL_GAP, Box, Word, lay_out, runs
from inglenook.documents.tidying import shifted

# The same function with plain addresses for its pointers, which takes half the time to call.
_get_box = ctypes.cast(
    raw.FPDFText_GetLooseCharBox, ctypes.PYFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_int, ctypes.c_void_p)
)
_SIZE = ctypes.sizeof(raw.FS_RECTF)
# PDFium has two codes of its own for a hyphen at the end of a line.
_SPELLINGS = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)} | {2: "-", 0xFFFE: "-"}
_WORD = re.compile(r"([^\s\x02\ufffe]+[\x02\ufffe]?)")
_PUNCTUATED_NUMBER = re.compile(r"[0-9][^\w\s]++(?!\w)")
_EXPONENT = re.compile(r"(?<=\w)[-−]?\d{1,3}(?=\W*$)")


class _Boxes(NamedTuple):
    left: list[float]
    right: list[float]
    bottom: list[float]
    top: list[float]


def page_text(page: pdfium.PdfTextPage) -> str:
    count, text = page.count_chars(), page.get_text_range()
    if len(text) != count:  # Places in the text must be those of the characters.
        text = "".join(chr(raw.FPDFText_GetUnicode(page, at)) for at in range(count))
    lines = text.split("\r\n")
    text = "\n".join(map(str.strip, lines)) if _is_prose(page, text, lines) else lay_out(_phrases(page, text))
    if text.isascii() and "\x02" not in text:
        return text
    return text.translate(_SPELLINGS).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _is_prose(page: pdfium.PdfTextPage, text: str, lines: list[str]) -> bool:
    """Whether there is nothing to lay out, which is quicker to tell than where every word stands.

    A line that is drawn in one piece has nothing raised. If its letters fill its width, it has no gap between cells.
    """
    is_tidy = "  " not in text and all(line.strip() and line.isprintable() for line in lines)
    if not is_tidy or page.count_rects() != len(lines):
        return False
    letters, middle = set(text), len(text) // 2  # Each is measured there, away from headings in another font.
    measured = _boxes(page, [max(text.find(each, middle), text.rfind(each, 0, middle)) for each in letters])
    width = {each: right - left for each, left, right in zip(letters, measured.left, measured.right, strict=True)}
    starts = list(accumulate((len(line) + 2 for line in lines[:-1]), initial=0))
    lines = list(map(str.rstrip, lines))
    left, _, bottom, top = _boxes(page, starts)
    right = _boxes(page, [start + len(line) - 1 for start, line in zip(starts, lines, strict=True)]).right
    loose = [
        at
        for at, line in enumerate(lines)
        if abs(right[at] - left[at] - sum(map(width.__getitem__, line))) >= CELL_GAP / 2 * (top[at] - bottom[at])
    ]
    goes_down = all(top[at] + bottom[at] < 2 * bottom[at - 1] for at in range(1, len(lines)))
    return goes_down and all(stop - start == 1 for start, stop in runs(loose))


def _phrases(page: pdfium.PdfTextPage, text: str) -> Iterator[Word]:
    """Neighbours on a line as one word, which is quicker to lay out."""
    pieces = _WORD.split(text)
    words, ends = pieces[1::2], list(accumulate(map(len, pieces)))
    if not words:
        return
    starts = ends[:-1:2]
    angles = sorted(raw.FPDFText_GetCharAngle(page, at) for at in starts[:: len(words) // 9 + 1])
    turns = round(angles[len(angles) // 2] / (math.pi / 2)) % 4
    first, last = _boxes(page, starts, turns), _boxes(page, [end - 1 for end in ends[1::2]], turns)
    # Only a word that ends above its line, or in a digit and punctuation, can have an exponent.
    uneven = compress(range(len(words)), map(lt, first.bottom, last.bottom))
    for place in {*uneven, *(bisect(starts, found.start()) - 1 for found in _PUNCTUATED_NUMBER.finditer(text))}:
        if found := _EXPONENT.search(word := words[place]):
            level = max(_baseline(page, starts[place] + at, turns) for at in (0, found.start() - 1))
            raised = level + 0.15 * (first.top[place] - first.bottom[place])
            for at in range(*found.span()):
                if _baseline(page, starts[place] + at, turns) > raised:
                    words[place] = word[:at] + shifted(word[at : found.end()], up=True) + word[found.end() :]
                    break
    neighbours = zip(last.right, first.bottom, first.left[1:], first.bottom[1:], first.top[1:], strict=False)
    breaks = [
        at
        for at, (end, level, left, bottom, top) in enumerate(neighbours, 1)
        if not 0.0 <= left - end <= CELL_GAP * (top - bottom) or abs(bottom - level) > 0.3 * (top - bottom)
    ]
    for start, stop in pairwise([0, *breaks, len(words)]):
        left, right = min(first.left[start], last.left[start]), max(first.right[stop - 1], last.right[stop - 1])
        yield Word(" ".join(words[start:stop]), Box(left, right, first.bottom[start], first.top[start]))


def _baseline(page: pdfium.PdfTextPage, place: int, turns: int) -> float:
    """In some fonts a box is only as large as its sign, and a hyphen's would pass for a raised one."""
    raw.FPDFText_GetCharOrigin(page, place, x := ctypes.c_double(), y := ctypes.c_double())
    return (complex(x.value, y.value) * 1j**turns).imag


def _boxes(page: pdfium.PdfTextPage, places: Sequence[int], turns: int = 0) -> _Boxes:
    """As on a page that is given that many quarter turns."""
    sides = array("f", bytes(_SIZE * len(places)))
    start, _ = sides.buffer_info()
    addresses = range(start, start + _SIZE * len(places), _SIZE)
    list(map(_get_box, repeat(ctypes.addressof(page.raw.contents)), places, addresses))
    left, top, right, bottom = (sides[at::4].tolist() for at in range(4))
    for _ in range(turns):
        left, right, bottom, top = [-each for each in top], [-each for each in bottom], left, right
    return _Boxes(left, right, bottom, top)
