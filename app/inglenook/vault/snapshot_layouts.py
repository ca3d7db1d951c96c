"""How the facts and summaries stand in each snapshot, so that the next process builds the same prompt."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field

from inglenook.vault.counters import Counters
from inglenook.vault.database import Database

# The most tokens for each summary's line, by its chat and that chat's last message.
SummaryLayout = Mapping[tuple[int, int | None], int]


@dataclass(frozen=True)
class Layout:
    """`facts` are ids, in their order. A layout holds no text, so nothing forgotten."""

    facts: tuple[int, ...] = ()
    summaries: SummaryLayout = field(default_factory=dict)


class LayoutStore:
    """One for each project, and one for chats outside them. Like the snapshots, they lapse at a forgetting."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def get(self, project_id: int | None) -> Layout:
        stored = json.loads(self._db.value("SELECT value FROM meta WHERE key = ?", [_key(project_id)]) or "null")
        if not stored or stored["generation"] != Counters(self._db).generation:
            return Layout()
        return Layout(tuple(stored["facts"]), {(chat, tip): tokens for chat, tip, tokens in stored["summaries"]})

    def save(self, project_id: int | None, layout: Layout) -> None:
        if layout != self.get(project_id):
            summaries = [[*key, tokens] for key, tokens in layout.summaries.items()]
            stored = {"generation": Counters(self._db).generation, "facts": layout.facts, "summaries": summaries}
            self._db.run("REPLACE INTO meta VALUES (?, ?)", [_key(project_id), json.dumps(stored)])


def _key(project_id: int | None) -> str:
    return f"layout {project_id or 0}"
