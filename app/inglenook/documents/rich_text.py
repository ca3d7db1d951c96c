"""anydoc's model of a document, as text.

The model knows no pages and no raised or lowered text. An adapter puts marks for those in the file's text before anydoc
reads it. They are among the characters that Unicode keeps for a program's own use.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from string import ascii_lowercase

import anydoc

from inglenook.documents.normalising import row, shifted, struck
from inglenook.documents.records import Document, Page, locked, refusal

UP, DOWN, LEVEL, NEW_PAGE, ASKED_PAGE = map(chr, range(0xFDD0, 0xFDD5))
_BREAKS = NEW_PAGE + ASKED_PAGE
_SHIFT = re.compile(f"([{UP}{DOWN}])((?:[^{UP}{DOWN}{LEVEL}]|{LEVEL}\\1)*+){LEVEL}")
_BREAK = re.compile(f"[{_BREAKS}]")
_NUMERALS = (("c", 100), ("xc", 90), ("l", 50), ("xl", 40), ("x", 10), ("ix", 9), ("v", 5), ("iv", 4), ("i", 1))
_LONGEST_REPEATED = 200


class RichText:
    """With `slant_is_shift`, italic stands for raised text and bold for lowered."""

    def __init__(self, name: str, data: bytes, kind: anydoc.Format, slant_is_shift: bool = False) -> None:
        try:
            document = anydoc.to_document(data, kind)
        except anydoc.EncryptedError:
            raise locked(name) from None
        except anydoc.ResourceLimitError:
            raise refusal(name, "is too complex to read. Split it, or save it as PDF") from None
        self._name, self._kind, self._slant_is_shift, self._pictures = name, kind, slant_is_shift, 0
        self._numbers = {note.id: number for number, note in enumerate(document.notes, 1)}
        self.body = self._blocks(document.blocks)
        notes = (f"[{self._numbers[note.id]}] {self._blocks(note.blocks).strip()}" for note in document.notes)
        self.notes = _BREAK.sub("", "\n\n".join(notes))

    def document(self, mime: str, warnings: tuple[str, ...], pages: Iterable[Page] = ()) -> Document:
        """With no `pages`, it is all one."""
        if self._pictures and not re.search(r"[^\W\d]", re.sub(r"\[picture: .*\]", "", self.body)):
            raise refusal(self._name, "holds only pictures. Save it as a PDF and attach that, to have them read")
        warnings += (f"Pictures in “{self._name}” were not read.",) if self._pictures else ()
        return Document(self._name, mime, tuple(pages) or (Page(None, f"{self.body}\n\n{self.notes}"),), warnings)

    def _blocks(self, blocks: Iterable[anydoc.Block], between: str = "\n\n") -> str:
        return between.join(text for block in blocks if (text := self._block(block).rstrip()))

    def _block(self, block: anydoc.Block) -> str:
        if block.list:
            return self._list(block.list)
        if block.table:
            return self._table(block.table)
        if block.kind == "math":
            return f"$${block.text}$$"
        if block.blocks:
            return self._blocks(block.blocks)
        text = _SHIFT.sub(_shift, block.text or self._inlines(block.content or ()))
        return re.sub(f"[{UP}{DOWN}{LEVEL}]", "", text)

    def _inlines(self, inlines: Iterable[anydoc.Inline]) -> str:
        runs = groupby(inlines, lambda inline: bool(inline.style and inline.style.strike))
        texts = ((is_struck, "".join(map(self._inline, run))) for is_struck, run in runs)
        return "".join(struck(text, f" {_BREAKS}") if is_struck else text for is_struck, text in texts)

    def _inline(self, inline: anydoc.Inline) -> str:
        match inline.kind:
            case "link":
                text = self._inlines(inline.content or ())
                is_note = inline.target and inline.target.kind == "anchor" and text.isdigit()
                return f"[{text}]" if is_note else text
            case "image":
                self._pictures += 1
                return f"[picture: {' '.join(inline.alt.split())}]" if inline.alt else ""
            case "note_ref":
                return f"[{self._numbers.get(inline.note_id or '', '?')}]"
            case "line_break":
                return "\n"
            case "math":
                return f"${inline.text}$"
            case "checkbox":
                return "☑ " if inline.checked else "☐ "
        if self._slant_is_shift and inline.style and (inline.style.italic or inline.style.bold):
            return f"{UP if inline.style.italic else DOWN}{inline.text}{LEVEL}"
        return inline.text or ""

    def _list(self, items: anydoc.List) -> str:
        lines = []
        for number, item in enumerate(items.items, items.start):
            text = self._blocks(item.blocks, "\n").replace("\n", "\n  ")
            # In OpenDocument, an item that begins with a deeper list shows no number of its own.
            if self._kind == "odt" and item.blocks and item.blocks[0].list:
                lines.append(f"  {text}")
                continue
            label, words = item.marker_label or _label(items.marker, number), text.lstrip(_BREAKS)
            lines.append(f"{text.removesuffix(words)}{label.strip()} {words.lstrip()}")
        return "\n".join(lines)

    def _table(self, table: anydoc.Table) -> str:
        texts = [[self._blocks(slot.cell.blocks) if slot.cell else "" for slot in slots] for slots in table.grid]
        if table.kind == "layout" or all(len(cells) == 1 for cells in texts):
            return "\n\n".join(text for cells in texts for text in cells if text)
        lines = []
        for slots, cells in zip(table.grid, texts, strict=True):
            # Word marks a break that runs through a row in each of its cells.
            breaks = max(["".join(_BREAK.findall(text)) for text in cells], key=len, default="")
            if not any(slot.cell and slot.cell.col_span == len(slots) for slot in slots):
                cells = [text or _merged(slot, texts) for slot, text in zip(slots, cells, strict=True)]
            cells = [_BREAK.sub("", text) for text in cells]
            lines.append(breaks + (row(cells) if any(cells) else ""))
        return "\n".join(filter(None, lines))


def _merged(slot: anydoc.CellSlot, texts: Sequence[Sequence[str]]) -> str:
    """A label holds for each place that its cell covers. A figure is given once, or it would be counted twice."""
    text = "" if slot.origin_row is None or slot.origin_col is None else texts[slot.origin_row][slot.origin_col]
    return text if len(text) <= _LONGEST_REPEATED and sum(map(str.isalpha, text)) > sum(map(str.isdigit, text)) else ""


def _shift(found: re.Match[str]) -> str:
    return shifted(found[2].replace(LEVEL + found[1], ""), up=found[1] == UP)


def _label(marker: str, number: int) -> str:
    if marker == "bullet":
        return "-"
    label = "" if marker != "decimal" and 0 < number < 400 else str(number)
    if not label and marker.endswith("alpha"):
        label = ascii_lowercase[(number - 1) % 26] * ((number + 25) // 26)
    elif not label:
        for numeral, value in _NUMERALS:
            label, number = label + numeral * (number // value), number % value
    return f"{label.upper() if marker.startswith('upper') else label}."
