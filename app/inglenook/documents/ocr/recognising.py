"""From a picture to its text."""

import math
from typing import NamedTuple

from PIL import Image

from inglenook.documents.ocr.line_detection import Strip, find_strips, main_angle
from inglenook.documents.ocr.networks import Recognition, read_line
from inglenook.documents.ocr.reading_order import arrange
from inglenook.work import Work

_LEGIBLE, _SURE = 0.75, 0.9
_UNREADABLE = "[unreadable]"
_LINES_TRIED = 3
_MOST_LINES = 3_000


class Recognised(NamedTuple):
    """`unclear` says that some lines were left out or are in doubt."""

    text: str
    unclear: bool


_Line = tuple[Strip, Recognition]


def recognise(picture: Image.Image, step: str, work: Work) -> Recognised:
    """`picture` is RGB, and may lie any way up."""
    work.report(step)
    if picture.getcolors(1):
        return Recognised("", False)
    # On a page that lies sideways the finder breaks lines up, or takes a table's columns for lines.
    strips = find_strips(picture)
    if strips and abs(math.sin(main_angle(strips))) > 0.7:
        picture = picture.transpose(Image.Transpose.ROTATE_90)
        strips = find_strips(picture)
    lines = _read_all(picture, strips, step, work)
    if sum(_effort(strip) for strip, reading in lines if _is_sure(reading, strip)) < 0.8 * sum(map(_effort, strips)):
        picture = picture.transpose(Image.Transpose.ROTATE_90)
        lines = max(lines, _read_all(picture, find_strips(picture), step, work), key=_sure_characters)
    unclear = len(lines) == _MOST_LINES or any(
        _is_a_line(strip) and not _is_sure(reading, strip) for strip, reading in lines
    )
    # Shapes and textures are easily taken for a character or two.
    legible = {strip: text for strip, (text, sure) in lines if sure >= (_LEGIBLE if len(text) > 2 else _SURE)}
    if sum(map(str.isalnum, "".join(legible.values()))) < 2:
        return Recognised("", unclear)
    # A figure alone in a table's cell is too short to count as a line.
    unclear |= any(sure < _SURE and any(map(str.isdigit, text)) for _, (text, sure) in lines)
    kept = [(strip, legible.get(strip, _UNREADABLE)) for strip, _ in lines if strip in legible or _is_a_line(strip)]
    return Recognised(arrange(kept), unclear)


def _read_all(picture: Image.Image, strips: list[Strip], step: str, work: Work) -> list[_Line]:
    strips = sorted(strips, key=_effort, reverse=True)[:_MOST_LINES]
    if _is_upside_down(picture, strips[:_LINES_TRIED]):
        strips = [strip.reversed() for strip in strips]
    lines, done, total = [], 0, sum(map(_effort, strips))
    for strip in strips:
        work.check()
        work.report(step, done, total)
        lines.append((strip, _read(picture, strip)))
        done += _effort(strip)
    return lines


def _sure_characters(lines: list[_Line]) -> int:
    return sum(len(reading.text) for strip, reading in lines if _is_sure(reading, strip))


def _read(picture: Image.Image, strip: Strip) -> Recognition:
    """One line may run against the rest, like a label up the side of a chart."""
    reading = read_line(strip.cut_from(picture))
    if _is_a_line(strip) and not _is_sure(reading, strip):
        other = read_line(strip.reversed().cut_from(picture))
        return other if _is_sure(other, strip) else reading
    return reading


def _is_a_line(strip: Strip) -> bool:
    return strip.length > 3 * strip.height


def _is_sure(reading: Recognition, strip: Strip) -> bool:
    """The network passes over letters that it does not know, and is sure of the few that are left."""
    return reading.confidence >= _SURE and len(reading.text) >= 0.6 * strip.length / strip.height


def _is_upside_down(picture: Image.Image, strips: list[Strip]) -> bool:
    def sureness(strip: Strip) -> float:
        reading = read_line(strip._replace(length=min(strip.length, 10 * strip.height)).cut_from(picture))
        return len(reading.text) * reading.confidence**4

    return sum(sureness(strip.reversed()) for strip in strips) > 1.1 * sum(map(sureness, strips))


def _effort(strip: Strip) -> int:
    return math.ceil(strip.length / strip.height)
