"""Cutting a document into passages that can each be read alone."""

import re
from collections.abc import Iterator

from inglenook.documents import tables
from inglenook.documents.records import CSV, TSV, Document, DocumentPassage

# Best first. A line end ranks below a sentence's, because PDFs and emails break lines in mid-sentence.
_CUTS = tuple(
    re.compile(pattern)
    for pattern in (
        r"\n[ \t]*\n",
        r"[.!?…。！？।؟][\"'”’)\]」]*[ \t]*\n",
        r"(?<!\b[A-Z])(?<!\b(?:Mr|Ms|Dr|St))(?<!\bMrs)[.!?…।؟][\"'”’)\]]*[ \t](?![a-z])|[。！？][”」]?",
        r"\n",
        r"[ \t]|[、，；]",
    )
)


def split_passages(document: Document, size: int = 600) -> list[DocumentPassage]:
    """All of the text, in order, in passages of at most `size` characters that never span two pages."""
    if size < 1:
        raise ValueError("A passage needs room for at least one character.")
    return [DocumentPassage(page.number, text) for page in document.pages for text in _split(document, page.text, size)]


def _split(document: Document, text: str, size: int) -> Iterator[str]:
    if not document.is_table:
        return _split_text(text, size)
    if document.mime in (CSV, TSV):
        return _split_rows(text, tables.parse(text), size)
    title, _, rows = text.partition("\n")  # A sheet's name, which every passage repeats with the header.
    table = tables.parse(rows, "|")
    return _split_rows(text, table._replace(header=f"{title}\n{table.header}".rstrip()), size)


def _split_text(text: str, size: int) -> Iterator[str]:
    start = 0
    while start < len(text):
        end = len(text) if len(text) - start <= size else _best_cut(text, start, size)
        if passage := text[start:end].lstrip("\n").rstrip():
            yield passage
        start = end


def _best_cut(text: str, start: int, size: int) -> int:
    """The last cut of the best kind that leaves the passage at least a third full, and no scrap after it."""
    last = min(start + size, len(text) - size // 5)
    for cut in _CUTS:
        # The search looks one character further, to see what follows a full stop.
        ends = [match.end() for match in cut.finditer(text, start + size // 3, last + 1) if match.end() <= last]
        if ends:
            return ends[-1]
    return last


def _split_rows(text: str, table: tables.ParsedTable, size: int) -> Iterator[str]:
    heading = f"{table.header}\n" if table.header else ""
    if not table.rows or len(heading) > size * 3 // 4:
        yield from _split_text(text, size)
        return
    yield from _split_text(table.preamble, size)
    room, body = size - len(heading), ""
    for row in table.rows:
        for piece in _split_text(row, room) if len(row) > room else (row,):
            if body and len(body) + 1 + len(piece) > room:
                yield heading + body
                body = ""
            body = f"{body}\n{piece}" if body else piece
    yield heading + body
