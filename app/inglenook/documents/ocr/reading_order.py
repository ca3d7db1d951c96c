"""Recognised lines in the order in which they are read: row by row, and columns of prose one after the other."""

from collections.abc import Iterator, Sequence
from itertools import groupby, product

import numpy as np
from numpy.typing import NDArray

from inglenook.documents.columns import Box, PlacedWord, lay_out
from inglenook.documents.ocr.line_detection import Strip, main_angle

_PROSE_LINES, _PROSE_CHARACTERS = 4, 24
_SLOPES = np.linspace(-0.12, 0.12, 81)
_Row = list[PlacedWord]
_Numbers = NDArray[np.float64]


def arrange(lines: Sequence[tuple[Strip, str]]) -> str:
    boxes = _straightened([strip for strip, _ in lines])
    words = [PlacedWord(text, box) for (_, text), box in zip(lines, boxes, strict=True)]
    return "\n\n".join(lay_out(word for row in block for word in row) for block in _blocks(_rows(words)))


def _straightened(strips: Sequence[Strip]) -> Iterator[Box]:
    """As on a level page."""
    x, y, lengths, heights, angles = np.array(strips).T
    turn = main_angle(strips)
    centres, tilts = (x + 1j * y) * np.exp(-1j * turn), np.sin(angles - turn)
    centres -= centres.mean()
    slopes = _slopes(centres, tilts, lengths, heights)
    middles, levels = centres.real + slopes.mean() * centres.imag, slopes * centres.real - centres.imag
    # A strip has a margin around its letters. One that runs up the page gets only the room of a letter.
    widths = np.where(np.abs(tilts) < 0.7, np.maximum(lengths - 0.4 * heights, 1), heights)
    for middle, level, width, height in zip(middles, levels, widths, heights, strict=True):
        yield Box(middle - width / 2, middle + width / 2, level - 0.35 * height, level + 0.35 * height)


def _slopes(centres: NDArray[np.complex128], tilts: _Numbers, lengths: _Numbers, heights: _Numbers) -> _Numbers:
    """In a photo the rows fan out, and a short strip's own tilt is too rough to lead across to the rest of its row.

    So slopes are tried for the top and the bottom. The best agree with the strips' tilts and bring them into rows.
    """
    down = (centres.imag - centres.imag.min()) / (np.ptp(centres.imag) + 1)
    slack = 0.2 * np.median(heights)

    def fit(slopes: _Numbers) -> float:
        gaps = np.diff(np.sort(centres.imag - slopes * centres.real))
        misses = np.concatenate([gaps, (tilts - slopes) * lengths / 2])
        return float(np.exp(-((misses / slack) ** 2)).sum())

    best: _Numbers = max((top + (bottom - top) * down for top, bottom in product(_SLOPES, repeat=2)), key=fit)
    return best


def _rows(words: Sequence[PlacedWord]) -> list[_Row]:
    rows: list[_Row] = []
    for word in sorted(words, key=lambda word: -word.box.top - word.box.bottom):
        if rows and word.box.is_level_with(rows[-1][0].box):
            rows[-1].append(word)
        else:
            rows.append([word])
    return [sorted(row, key=lambda word: word.box.left) for row in rows]


def _blocks(rows: list[_Row]) -> Iterator[list[_Row]]:
    """A gutter is sought just before each long line, through all the rows in turn that do not cross it."""
    edges = {word.box.left - (word.box.top - word.box.bottom) / 2 for row in rows for word in row if _is_long(word)}
    best: tuple[int, int, list[PlacedWord], list[PlacedWord]] | None = None
    for gutter in sorted(edges):
        clear = [not any(word.box.left < gutter < word.box.right for word in row) for row in rows]
        for is_clear, run in groupby(range(len(rows)), clear.__getitem__):
            places = list(run)
            if is_clear and (not best or len(places) > best[1] - best[0]):
                words = [word for at in places for word in rows[at]]
                left, right = ([word for word in words if (word.box.left < gutter) == side] for side in (True, False))
                if _is_prose(left) and _is_prose(right):
                    best = (places[0], places[-1] + 1, left, right)
    if best:
        start, stop, left, right = best
        for part in (rows[:start], _rows(left), _rows(right), rows[stop:]):
            yield from _blocks(part)
    elif rows:
        yield rows


def _is_prose(words: Sequence[PlacedWord]) -> bool:
    long = sum(map(_is_long, words))
    return long >= _PROSE_LINES and long >= 0.7 * len(words)


def _is_long(word: PlacedWord) -> bool:
    return len(word.text) >= _PROSE_CHARACTERS
