"""The cells of a workbook that are struck out as a whole. calamine tells nothing of fonts."""

import io
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import reduce

from lxml import etree

from inglenook.documents.formats.sheets import Struck
from inglenook.documents.zip_package import Element, Package, attribute

_XLSX_CELL = rb'<(?:\w+:)?c (?=[^>]*\bs="(?:%s)")(?=[^>]*\br="([A-Z]+)(\d+)")[^>]*(?<!/)>'
ODS_LINE = re.compile(rb'line-through-(?:style|type)="(?!none)')
_ODS_TAGS = ("{*}style", "{*}table", "{*}table-column", "{*}table-row")


def has_line(font: Element | None) -> bool:
    """One of Excel's fonts."""
    line = None if font is None else font.find("{*}strike")
    return line is not None and attribute(line, "val") not in ("0", "false")


def struck_in_xlsx(package: Package) -> Struck:
    styles = package.xml("xl/styles.xml")
    fonts = {str(at) for at, font in enumerate(styles.iterfind("{*}fonts/{*}font")) if has_line(font)}
    numbers = [b"%d" % at for at, each in enumerate(styles.iterfind("{*}cellXfs/{*}xf")) if each.get("fontId") in fonts]
    if not numbers:
        return {}
    paths = package.targets("xl", "workbook.xml")
    found: Struck = defaultdict(set)
    for sheet in package.xml("xl/workbook.xml").iterfind("{*}sheets/{*}sheet"):
        xml = package.part(paths.get(attribute(sheet, "id"), ""))
        for letters, row in re.findall(_XLSX_CELL % b"|".join(numbers), xml):
            column = reduce(lambda before, letter: 26 * before + letter - 64, letters, 0)
            found[sheet.get("name", "")].add((int(row) - 1, column - 1))
    return found


def struck_in_ods(package: Package, content: bytes) -> Struck:
    if not ODS_LINE.search(content[: content.find(b"<office:body")] + package.part("styles.xml")):
        return {}
    lines: dict[str, bool] = {}
    for style in package.xml("styles.xml").iterfind("{*}styles/{*}style"):
        _note_style(style, lines)
    found: Struck = {}
    cells: set[tuple[int, int]] = set()
    columns: list[str] = []
    top = 0
    for _, each in etree.iterparse(io.BytesIO(content), tag=_ODS_TAGS, resolve_entities=False):
        match etree.QName(each).localname:
            case "style":
                _note_style(each, lines)
            case "table-column":
                columns += [attribute(each, "default-cell-style-name")] * _repeats(each, "columns")
            case "table-row":
                first, top = top, top + _repeats(each, "rows")
                cells |= {(row, at) for at in _ods_row(each, columns, lines) for row in range(first, top)}
            case "table":
                found[attribute(each, "name")], cells, columns, top = cells, set(), [], 0
        each.clear()
    return found


def _note_style(style: Element, lines: dict[str, bool]) -> None:
    """A style that says nothing of a line, and inherits nothing, is left out."""
    font, name = style.find("{*}text-properties"), attribute(style, "name")
    if line := attribute(font, "text-line-through-style") or attribute(font, "text-line-through-type"):
        lines[name] = line != "none"
    elif (parent := attribute(style, "parent-style-name")) in lines:
        lines[name] = lines[parent]


def _ods_row(row: Element, columns: list[str], lines: dict[str, bool]) -> Iterator[int]:
    left, usual = 0, attribute(row, "default-cell-style-name")
    for cell in row:
        own, count = attribute(cell, "style-name") or usual, _repeats(cell, "columns")
        for at in range(left, left + count) if attribute(cell, "value-type") else ():
            if lines.get(own or "".join(columns[at : at + 1])):
                yield at
        left += count


def _repeats(element: Element, what: str) -> int:
    return int(attribute(element, f"number-{what}-repeated") or 1)
