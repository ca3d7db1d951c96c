"""Where the lines of text are in a picture: rectangles, at any angle."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from inglenook.documents.ocr.networks import LINE_HEIGHT, find_ink

# The finder's makers set these: what counts as marked, as a line, and by how much a mark is thinner than its line.
_MARKED, _LIKELY, _GROWTH = 0.3, 0.5, 1.6
_FIRST_PIXELS, _MOST_PIXELS = 1_200_000, 16_000_000
_SMALL_PRINT = 14
_WIDEST_LINE = 6_000


class Strip(NamedTuple):
    """`x` and `y` are its centre. `angle` is the way that it is read, in radians clockwise from rightwards."""

    x: float
    y: float
    length: float
    height: float
    angle: float

    def reversed(self) -> "Strip":
        return self._replace(angle=self.angle + math.pi)

    def cut_from(self, picture: Image.Image) -> Image.Image:
        centre, way = complex(self.x, self.y), complex(math.cos(self.angle), math.sin(self.angle))
        signs = ((-1, -1), (-1, 1), (1, 1), (1, -1))
        corners = [centre + way * complex(along * self.length, down * self.height) / 2 for along, down in signs]
        size = (math.ceil(self.length), math.ceil(self.height))
        places = [part for corner in corners for part in (corner.real, corner.imag)]
        x, y = min(max(int(places[0]), 0), picture.width - 1), min(max(int(places[1]), 0), picture.height - 1)
        paper = picture.getpixel((x, y))
        level = picture.transform(size, Image.Transform.QUAD, places, Image.Resampling.BICUBIC, fillcolor=paper)
        width = round(LINE_HEIGHT * self.length / self.height)
        return level.resize((min(max(width, 16), _WIDEST_LINE), LINE_HEIGHT))


def find_strips(picture: Image.Image) -> list[Strip]:
    """A quick look at a smaller copy does for most pictures. Small print gets a closer one."""
    pixels = picture.width * picture.height
    scale, closest = (min(2.0, math.sqrt(most / pixels)) for most in (_FIRST_PIXELS, _MOST_PIXELS))
    strips = _look(picture, scale)
    smaller = np.quantile([strip.height for strip in strips], 0.25) if strips else 0
    if smaller * scale < _SMALL_PRINT and scale < 1:
        return _look(picture, min(2 * scale, closest))
    return strips


def main_angle(strips: Sequence[Strip]) -> float:
    """The angle of the strip that most others run beside, long ones counting most."""
    angles, lengths = np.array([(strip.angle, strip.length) for strip in strips]).T
    return float(max(angles, key=lambda angle: lengths**2 @ np.cos(angles - angle) ** 64))


def _look(picture: Image.Image, scale: float) -> list[Strip]:
    smaller = picture.resize((math.ceil(picture.width * scale), math.ceil(picture.height * scale)))
    stretch = complex(picture.width / smaller.width, picture.height / smaller.height)
    chances = find_ink(smaller)
    marks = [
        (columns + 0.5) * stretch.real + 1j * (rows + 0.5) * stretch.imag
        for rows, columns in _patches(chances > _MARKED)
        if min(np.ptp(rows), np.ptp(columns)) >= 2 and chances[rows, columns].mean() >= _LIKELY
    ]
    # As complex numbers, the squares of points around their centre add up to twice the angle of their long axis.
    own = [_around(mark, float(np.angle(((mark - mark.mean()) ** 2).sum())) / 2, 1 / scale) for mark in marks]
    long = list(filter(_is_long, own))
    usual = main_angle(long) if long else 0.0
    strips = (
        each if _is_long(each) else _around(mark, usual, 1 / scale) for mark, each in zip(marks, own, strict=True)
    )
    return [_grown(strip if math.cos(strip.angle - usual) >= 0 else strip.reversed()) for strip in strips]


def _is_long(mark: Strip) -> bool:
    """A shorter mark does not show which way it runs."""
    return mark.length >= 4 * mark.height


def _patches(marked: NDArray[np.bool_]) -> Iterator[tuple[NDArray[np.intp], NDArray[np.intp]]]:
    """The rows and columns of each group of touching pixels, found by joining the runs of neighbouring rows."""
    width = marked.shape[1] + 1
    edges = np.flatnonzero(np.diff(np.pad(marked, ((0, 0), (0, 1))).ravel(), prepend=False))
    starts, stops = edges[::2], edges[1::2]
    leaders = list(range(len(starts)))

    def leader(run: int) -> int:
        while leaders[run] != run:
            leaders[run] = leaders[leaders[run]]
            run = leaders[run]
        return run

    above = zip(np.searchsorted(stops, starts - width, "right"), np.searchsorted(starts, stops - width), strict=True)
    for run, (first, last) in enumerate(above):
        for touching in range(first, last):
            leaders[leader(run)] = leader(touching)
    groups = defaultdict(list)
    for run, (start, stop) in enumerate(zip(starts, stops, strict=True)):
        groups[leader(run)].append(np.arange(start, stop))
    for runs in groups.values():
        yield np.divmod(np.concatenate(runs), width)


def _around(points: NDArray[np.inexact], angle: float, pixel: float) -> Strip:
    way = complex(math.cos(angle), math.sin(angle))
    level = points / way
    centre = way * complex(level.real.min() + level.real.max(), level.imag.min() + level.imag.max()) / 2
    return Strip(centre.real, centre.imag, float(np.ptp(level.real)) + pixel, float(np.ptp(level.imag)) + pixel, angle)


def _grown(strip: Strip) -> Strip:
    extra = _GROWTH * strip.length * strip.height / (strip.length + strip.height)
    return strip._replace(length=strip.length + extra, height=strip.height + extra)
