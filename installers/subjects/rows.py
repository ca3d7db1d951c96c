"""Reads the labelled rows, and fills the gaps in those that have some."""

import random
import re
from dataclasses import dataclass
from pathlib import Path

_GAP = re.compile(r"\{([^{}]*)\}")


@dataclass(frozen=True)
class Row:
    kind: str
    text: str
    labels: frozenset[str]

    @property
    def has_gaps(self) -> bool:
        return "{" in self.text


class Rows:
    def __init__(self) -> None:
        self.all: list[Row] = []
        self._lists: dict[str, str] = {}
        for path in sorted((Path(__file__).parent / "rows").glob("*.txt")):
            kind, labels = "", list[str]()
            for line in path.read_text(encoding="utf-8").splitlines():
                if line.startswith("="):
                    kind, *labels = line[1:].split()
                elif line.startswith("@"):
                    name, _, entries = line.partition(" ")
                    self._lists[name] = entries
                elif line and not line.startswith("#"):
                    self.all.append(Row(kind, line, frozenset(labels)))

    def filled(self, row: Row, chance: random.Random) -> str:
        """Innermost gaps first."""
        text = row.text
        while "{" in text:
            text = _GAP.sub(lambda gap: chance.choice(self._lists.get(gap[1], gap[1]).split("|")), text)
        return text
