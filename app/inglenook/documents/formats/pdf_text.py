"""A PDF page's text, from where its characters stand."""

import math
import re
import unicodedata
from bisect import bisect
from collections.abc import Iterator
from itertools import accumulate, compress, groupby, pairwise
from operator import lt

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from inglenook.documents.columns import CELL_GAP, Box, PlacedWord, lay_out, runs
from inglenook.documents.formats.pdf_letters import Boxes, baselines, boxes, font_sizes
from inglenook.documents.normalising import shifted

# PDFium has two codes of its own for a hyphen at the end of a line.
_SPELLINGS = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)} | {2: "-", 0xFFFE: "-"}
_WORD = re.compile(r"([^\s\x02\ufffe]+[\x02\ufffe]?)")
_DIGIT_INSIDE = re.compile(r"[0-9][^0-9\s](?!(?<=[.,:/-])[0-9])")
_EXPONENT = re.compile(r"[-−–+]?[0-9]+(?:[.,–-][0-9]+)*")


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
    starts = list(accumulate((len(line) + 2 for line in lines[:-1]), initial=0))
    ends = [start + len(line.rstrip()) - 1 for start, line in zip(starts, lines, strict=True)]
    # Letters are measured in the usual size. In a smaller one, a gap could make up for what they lack in width.
    usual = sorted(sizes := font_sizes(page, ends))[len(lines) // 2]
    body = "\r\n".join([line if size == usual else "\n" * len(line) for line, size in zip(lines, sizes, strict=True)])
    measured = boxes(page, list(map(body.find, letters := set(body))))
    width = {each: right - left for each, left, right in zip(letters, measured.left, measured.right, strict=True)}
    (left, _, bottom, top), last = boxes(page, starts), boxes(page, ends)
    loose = [
        at
        for at, line in enumerate(map(str.rstrip, lines))
        if sizes[at] != usual
        or not math.isclose(last.right[at] - last.left[at], width[line[-1]], rel_tol=0.01)  # Another font.
        or abs(last.right[at] - left[at] - sum(map(width.__getitem__, line))) >= CELL_GAP / 2 * (top[at] - bottom[at])
    ]
    goes_down = all(top[at] + bottom[at] < 2 * bottom[at - 1] for at in range(1, len(lines)))
    return goes_down and all(stop - start == 1 for start, stop in runs(loose))


def _phrases(page: pdfium.PdfTextPage, text: str) -> Iterator[PlacedWord]:
    """Neighbours on a line as one word, which is quicker to lay out."""
    pieces = _WORD.split(text)
    words, ends = pieces[1::2], list(accumulate(map(len, pieces)))
    if not words:
        return
    starts = ends[:-1:2]
    angles = sorted(raw.FPDFText_GetCharAngle(page, at) for at in starts[:: len(words) // 9 + 1])
    turns = round(angles[len(angles) // 2] / (math.pi / 2)) % 4
    first, last = boxes(page, starts, turns), boxes(page, [end - 1 for end in ends[1::2]], turns)
    for at, base in _bases(text, starts, first, last).items():
        if _EXPONENT.search(words[at], 1 if base == at else 0):
            words[at] = _with_exponents(page, words[at], starts[at], starts[base], first.top[base] - first.bottom[base])
    neighbours = zip(last.right, first.bottom, first.left[1:], first.bottom[1:], first.top[1:], strict=False)
    breaks = [
        at
        for at, (end, level, left, bottom, top) in enumerate(neighbours, 1)
        if not 0.0 <= left - end <= CELL_GAP * (top - bottom) or abs(bottom - level) > 0.3 * (top - bottom)
    ]
    for start, stop in pairwise([0, *breaks, len(words)]):
        left, right = min(first.left[start], last.left[start]), max(first.right[stop - 1], last.right[stop - 1])
        yield PlacedWord(" ".join(words[start:stop]), Box(left, right, first.bottom[start], first.top[start]))


def _bases(text: str, starts: list[int], first: Boxes, last: Boxes) -> dict[int, int]:
    """The words that may have an exponent, each with the word whose first letter is on the line.

    Such a word ends higher than it begins, or goes on after a number. PDFium parts an exponent from a base of one sign.
    """
    uneven = compress(range(len(starts)), map(lt, first.bottom, last.bottom))
    bases = {at: at for at in (*uneven, *(bisect(starts, each.start()) - 1 for each in _DIGIT_INSIDE.finditer(text)))}
    for at in compress(range(len(starts)), map(lt, first.bottom, first.bottom[1:])):
        touches = abs(first.left[at + 1] - last.right[at]) < 0.1 * (first.top[at] - first.bottom[at])
        if touches and first.bottom[at + 1] < first.top[at]:
            bases[at + 1] = at
    return bases


def _with_exponents(page: pdfium.PdfTextPage, word: str, start: int, base: int, height: float) -> str:
    """By the baseline. In some fonts a box is only as large as its sign, and a hyphen's would pass for a raised one."""
    line, *levels = baselines(page, [base, *range(start, start + len(word))])
    pieces, at = [], 0
    for is_raised, run in groupby(level > line + 0.15 * height for level in levels):
        piece = word[at : (at := at + len(list(run)))]
        pieces.append(shifted(piece.replace("–", "−"), up=True) if is_raised and _EXPONENT.fullmatch(piece) else piece)
    return "".join(pieces)
