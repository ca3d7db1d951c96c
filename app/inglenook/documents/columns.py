"""Words with places on a page, as lines. Where they stand in columns, as a table's rows with the empty cells kept."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from inglenook.documents.normalising import row

# In heights of a line.
CELL_GAP = 0.8
# A cell of several lines is written whole before the next cell, which then goes back up this far at most.
_TALLEST_CELL = 6
_MOST_LINES_BETWEEN_ROWS = 4
_LIST_MARK = re.compile(r"\W|\(?\w{1,3}\)|\w{1,2}\.")


class Box(NamedTuple):
    left: float
    right: float
    bottom: float
    top: float

    def is_level_with(self, other: "Box") -> bool:
        shared = min(self.top, other.top) - max(self.bottom, other.bottom)
        return shared >= 0.5 * min(self.top - self.bottom, other.top - other.bottom)


class PlacedWord(NamedTuple):
    text: str
    box: Box


@dataclass
class _Cell:
    text: str
    left: float
    right: float


@dataclass
class _Column:
    left: float
    right: float
    cells: dict[int, str] = field(default_factory=dict)

    def overlap(self, cell: _Cell) -> float:
        return min(self.right, cell.right) - max(self.left, cell.left)


_Line = list[_Cell]


def lay_out(words: Iterable[PlacedWord]) -> str:
    """The words keep the order in which the file has them, so that columns of prose stay apart."""
    lines = _lines(words)
    texts = [" ".join(cell.text for cell in line) for line in lines]
    for start, stop in runs([at for at, line in enumerate(lines) if len(line) > 1]):
        columns = _columns(lines[start:stop])
        if sum(len(column.cells) > 1 for column in columns) < 2:
            continue
        for at, line in enumerate(lines[start:stop]):
            if len(line) > 1 or sum(column.overlap(line[0]) > 0 for column in columns) == 1:
                texts[start + at] = row(column.cells.get(at, "") for column in columns)
    return "\n".join(texts)


def _lines(words: Iterable[PlacedWord]) -> list[_Line]:
    lines: list[tuple[Box, _Line]] = []
    for text, box in words:
        for level, line in lines[: -_TALLEST_CELL - 1 : -1]:
            if box.top < level.bottom:  # The usual case, a line further down.
                continue
            if box.is_level_with(level) and (line is lines[-1][1] or box.left >= line[-1].right):
                cell = line[-1]
                is_near = max(box.left - cell.right, cell.left - box.right) <= CELL_GAP * (box.top - box.bottom)
                if is_near or (len(line) == 1 and _LIST_MARK.fullmatch(cell.text) and not re.match(r"\W*\d", text)):
                    line[-1] = _Cell(f"{cell.text} {text}", min(cell.left, box.left), max(cell.right, box.right))
                else:
                    line.append(_Cell(text, box.left, box.right))
                break
        else:
            lines.append((box, [_Cell(text, box.left, box.right)]))
    return [line for _, line in lines]


def runs(rows: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Stretches of the lines that have several cells. Those between them are wrapped text or subheadings."""
    start = 0
    for count, at in enumerate(rows, 1):
        if count == len(rows) or rows[count] - at - 1 > _MOST_LINES_BETWEEN_ROWS:
            yield rows[start], at + 1
            start = count


def _columns(lines: list[_Line]) -> list[_Column]:
    """The fullest rows set the columns. A cell that spans several goes in the one that it covers most."""
    columns: list[_Column] = []
    for at, line in sorted(enumerate(lines), key=lambda pair: -len(pair[1])):
        for cell in line:
            left, right = cell.left, cell.right
            met = [each for each in columns if each.left < right and left < each.right and at not in each.cells]
            if not met:
                columns += (met := [_Column(left, right)])
            column = max(met, key=lambda each: each.overlap(cell)) if len(met) > 1 else met[0]
            column.cells[at] = cell.text
            if len(met) == 1 and len(line) > 1:
                column.left, column.right = min(column.left, left), max(column.right, right)
    joined: list[_Column] = []
    for column in sorted(columns, key=lambda each: each.left + each.right):
        if joined and _is_heading_of(joined[-1], column):
            joined[-1] = _Column(joined[-1].left, column.right, joined[-1].cells | column.cells)
        else:
            joined.append(column)
    return joined


def _is_heading_of(left: _Column, right: _Column) -> bool:
    """A heading that is set to the left need not reach the figures that are set to the right below it."""
    return max(left.cells) < min(right.cells) and not re.search(r"\d", "".join(left.cells.values()))
