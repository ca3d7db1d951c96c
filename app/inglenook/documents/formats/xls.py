"""Excel's old workbooks. calamine gives the values, and xlrd the formats that they are shown in."""

import io
from dataclasses import replace
from functools import cache
from itertools import pairwise

import xlrd

from inglenook.documents.formats.sheets import Rows, Sheet, read_workbook, spelt
from inglenook.documents.normalising import shifted, struck
from inglenook.documents.number_formats import Look, from_code
from inglenook.documents.records import Document
from inglenook.work import Work

_MIME = "application/vnd.ms-excel"


def read(name: str, data: bytes, work: Work) -> Document:
    try:
        book = xlrd.open_workbook(file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO())
    except Exception:  # It refuses some of what exporting programs write, which calamine still reads.
        document = read_workbook(name, _MIME, data, work, Sheet.iter_rows)
        warning = f"Number formats in “{name}” could not be read, so 15% reads as 0.15. Save it as .xlsx instead."
        return replace(document, warnings=(*document.warnings, warning))

    @cache
    def look_of(style: int) -> Look | None:
        number = book.xf_list[style].format_key
        code = book.format_map[number].format_str
        # For a format that the file does not spell out, xlrd assumes dollars.
        return from_code(number, "" if code == xlrd.formatting.std_format_strings.get(number) else code)

    def marked(text: str, runs: list[tuple[int, int]]) -> str:
        """Each run is where it starts, and its font."""
        pieces = []
        for (start, number), (stop, _) in pairwise([*runs, (len(text), 0)]):
            font, piece = book.font_list[number], text[start:stop]
            piece = shifted(piece, up=font.escapement == 1) if font.escapement and len(runs) > 1 else piece
            pieces.append(struck(piece) if font.struck_out else piece)
        return "".join(pieces)

    def as_shown(sheet: Sheet) -> Rows:
        rows, (top, left) = sheet.to_python(), sheet.start or (0, 0)
        formats = book.sheet_by_name(sheet.name)
        for y, (cells, values) in enumerate(zip(list(formats.get_rows())[top:], rows, strict=False), top):
            for at, cell in enumerate(cells[left : left + len(values)]):
                if cell.ctype == xlrd.XL_CELL_ERROR:
                    values[at] = xlrd.error_text_from_code[cell.value]
                elif cell.ctype == xlrd.XL_CELL_NUMBER and (look := look_of(cell.xf_index)):
                    values[at] = look.spell(cell.value)
                font, runs = book.xf_list[cell.xf_index].font_index, formats.rich_text_runlist_map.get((y, left + at))
                if runs or book.font_list[font].struck_out:
                    values[at] = marked(spelt(values[at]), [(0, font), *(runs or ())])
        return rows

    return read_workbook(name, _MIME, data, work, as_shown)
