"""WordprocessingML events to text, in reading order. A table's row becomes a line with `|` between its cells."""

from inglenook.documents.records import Page

# Old wording under tracked changes, tab-stop definitions, phonetic guides, and the second copy of each text box.
_SKIPPED = frozenset({"del", "moveFrom", "pPrChange", "tabs", "rt", "Fallback"})
_CHARACTERS = {"tab": "\t", "ptab": "\t", "cr": "\n", "noBreakHyphen": "-"}
_NOTE_PREFIXES = {"footnote": "", "endnote": "e"}
_OFF = ("0", "false", "off")


class WordText:
    def __init__(self) -> None:
        self.length = 0
        self._open: list[str] = []
        self._skipping = 0
        self._cells_open = 0
        self._row_start = 0
        self._pending = ""
        self._pieces: list[str] = []
        # Word records where it last broke pages. Other writers record only the breaks that the author asked for.
        self._rendered_breaks: list[int] = []
        self._asked_breaks: list[int] = []

    @property
    def depth(self) -> int:
        return len(self._open)

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        name = tag.rpartition(" ")[2]
        self._open.append(name)
        self._skipping += name in _SKIPPED
        if not self._skipping:
            self._begin(name, {key.rpartition(" ")[2]: value for key, value in attributes.items()})

    def end(self, _: str) -> None:
        name = self._open.pop()
        if self._skipping:
            self._skipping -= name in _SKIPPED
        elif name == "p":
            self._pending = self._pending or (" " if self._cells_open else "\n\n")
        elif name == "tc":
            self._cells_open -= 1
            self._pending = self._pending.rstrip(" ") + " | "
        elif name == "tr":
            self._pending = "; " if self._cells_open else "\n"
        elif name == "tbl" and not self._cells_open:
            self._pending = "\n\n"

    def characters(self, text: str) -> None:
        if self._open[-1] == "t" and not self._skipping:
            self._write(text)

    def pages(self) -> list[Page]:
        breaks = self._breaks()
        edges = zip([0, *breaks], [*breaks, len(self._pieces)], strict=True)
        texts = ["".join(self._pieces[start:end]).strip() for start, end in edges]
        return [Page(number if breaks else None, text) for number, text in enumerate(texts, 1)]

    def _breaks(self) -> list[int]:
        if not self._rendered_breaks:
            return self._asked_breaks
        # Word usually marks an asked-for break a second time, at the same place in the text.
        return sorted({*self._rendered_breaks, *self._asked_breaks})

    def _begin(self, name: str, attributes: dict[str, str]) -> None:
        if name in _CHARACTERS:
            self._write(_CHARACTERS[name])
        elif name == "br" and attributes.get("type") != "page":
            self._write(" " if self._cells_open else "\n")
        elif name == "br" or (name == "pageBreakBefore" and attributes.get("val") not in _OFF and self._pieces):
            self._asked_breaks.append(len(self._pieces))
        elif name == "lastRenderedPageBreak" and not self._row_is_broken():
            self._rendered_breaks.append(len(self._pieces))
        elif name == "tr":
            self._row_start = len(self._pieces)
        elif name == "tc":
            self._cells_open += 1
        elif name == "p" and self._pieces and not self._pending:
            self._pending = " " if self._cells_open else "\n\n"  # A text box inside a paragraph.
        elif (note := name.removesuffix("Reference")) in _NOTE_PREFIXES and "type" not in attributes:
            self._write(f"[{_NOTE_PREFIXES[note]}{attributes.get('id', '')}]")
            self._pending = " " if name == note else ""  # The note itself follows its mark on the same line.

    def _row_is_broken(self) -> bool:
        """Word marks a break that runs through a table's row in each of its cells."""
        return bool(self._cells_open and self._rendered_breaks and self._rendered_breaks[-1] >= self._row_start)

    def _write(self, text: str) -> None:
        self._pieces.append(self._pending + text)
        self.length += len(self._pieces[-1])
        self._pending = ""
