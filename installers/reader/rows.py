"""Reads the files of rows, whose format README.md gives."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from inglenook.memory.reading.protocol import KINDS, PLAY, STOP

FOLDER = Path(__file__).with_name("rows")
UNLABELLED = "?"
_MARKS = ("-", PLAY, STOP, UNLABELLED)
_RELATIONS = ("ends", "stays", "repeats")


@dataclass(frozen=True)
class Row:
    """`mark` stands in place of notes. Each note comes with its kind, if known, and each saved fact with its fate."""

    language: str
    before: str
    message: str
    mark: str
    notes: tuple[tuple[str, str], ...]
    wrong: tuple[str, ...]
    saved: tuple[tuple[str, str], ...]
    weight: float = 1.0


def read_rows(folder: Path = FOLDER) -> Iterator[Row]:
    for path in sorted(folder.glob("*.txt")):
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            try:
                yield replace(parse_row(path.name[:2], line), weight=2.0 if path.stem.endswith("-hard") else 1.0)
            except ValueError as error:
                raise ValueError(f"{path.name}, line {number}: {error}") from None


def read_digests() -> Iterator[tuple[list[str], str, str, str]]:
    """The user's messages in a chat, with its title, summary and topics."""
    for path in sorted(FOLDER.with_name("digests").glob("*.txt")):
        for line in path.read_text(encoding="utf-8").splitlines():
            messages, title, summary, topics = line.split(" ||| ")
            yield messages.replace("\\n", "\n").split(" / "), title, summary, topics


def parse_row(language: str, line: str) -> Row:
    said, notes, wrong, saved = (field.strip() for field in [*line.split("|||"), "", "", ""][:4])
    before, message = "", said.replace("\\n", "\n")
    if turn := re.fullmatch(r"\[Assistant: (.*?)\] (.+)", message, re.DOTALL):
        before, message = turn.groups()
    if not message or not (notes or language == "xx"):
        raise ValueError("a row needs a message and its notes")
    mark = notes if notes in _MARKS else ""
    return Row(
        language,
        before,
        message,
        mark,
        _items("" if mark else notes, ("", *KINDS)),
        tuple(text for _, text in _items(wrong, ("",))),
        _items(saved, _RELATIONS),
    )


def _items(field: str, labels: tuple[str, ...]) -> tuple[tuple[str, str], ...]:
    items = []
    for item in field.split(" ; ") if field else ():
        found = re.fullmatch(r"(?:(\w+): )?(The user\b.+)", item.strip())
        if not found or (found[1] or "") not in labels:
            raise ValueError(f"cannot read “{item}”")
        items.append((found[1] or "", found[2]))
    return tuple(items)
