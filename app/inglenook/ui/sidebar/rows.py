"""The sidebar's rows: chats under date headings, or search results."""

from collections.abc import Container, Iterable
from dataclasses import dataclass
from datetime import date, datetime
from itertools import groupby
from typing import Any

from PySide6.QtCore import QAbstractListModel, QDate, QLocale, QModelIndex, QPersistentModelIndex, Qt

from inglenook.assistant import Assistant, Chat, SearchHit
from inglenook.ui.kit.text import tooltip, tr

Index = QModelIndex | QPersistentModelIndex


@dataclass(frozen=True)
class Row:
    """A heading has neither id, a project only a `project_id`, and a chat in a project both.

    A search result has a `when`, and `marks` are the matching spans of its snippet.
    """

    text: str
    chat_id: int | None = None
    message_id: int | None = None
    snippet: str = ""
    marks: tuple[tuple[int, int], ...] = ()
    when: float | None = None
    project_id: int | None = None

    @property
    def is_heading(self) -> bool:
        return self.chat_id is None and self.project_id is None


def title_of(chat: Chat) -> str:
    return " ".join(chat.title.split()) or tr("New chat")


def grouped(chats: Iterable[Chat], today: date) -> list[Row]:
    rows = []
    for heading, group in groupby(chats, key=lambda chat: _heading(chat, today)):
        rows.append(Row(heading))
        rows.extend(Row(title_of(chat), chat.id) for chat in group)
    return rows


def listing(assistant: Assistant, archived: bool, limit: int, unfolded: Container[int]) -> list[Row]:
    """The projects, with the chats of those that are `unfolded`, and then the other chats."""
    projects, rows = assistant.projects, []
    for project in projects.listed():
        if project.archived == archived:
            chats = projects.chats(project.id, False, limit) if project.id in unfolded else []
            rows.append(Row(project.name, project_id=project.id))
            rows += [Row(title_of(chat), chat.id, project_id=project.id) for chat in chats]
    others = assistant.chats.listed(True, limit) if archived else projects.chats(None, False, limit)
    return [*([Row(tr("Projects"))] if rows else []), *rows, *grouped(others, date.today())]


def found(hits: Iterable[SearchHit]) -> list[Row]:
    """Chats that do not hold the words as typed stand under a heading that says why they are there."""
    headings = {"typo": tr("Spelled almost the same"), "meaning": tr("Near in meaning")}
    rows = []
    for heading, group in groupby(hits, key=lambda hit: headings.get(hit.match)):
        if heading:
            rows.append(Row(heading))
        rows.extend(
            Row(hit.title or tr("Untitled chat"), hit.chat_id, hit.message_id, hit.snippet, hit.highlights, hit.when)
            for hit in group
        )
    return rows


def _heading(chat: Chat, today: date) -> str:
    if chat.pinned:
        return tr("Pinned")
    day = datetime.fromtimestamp(max(chat.updated, 86400)).date()
    age = (today - day).days
    recent = ((0, tr("Today")), (1, tr("Yesterday")), (7, tr("Previous 7 days")), (30, tr("Previous 30 days")))
    month = QLocale().toString(QDate(day.year, day.month, 1), "MMMM" if day.year == today.year else "MMMM yyyy")
    return next((name for days, name in recent if age <= days), month)


class RowModel(QAbstractListModel):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[Row] = []

    def set_rows(self, rows: list[Row]) -> None:
        self.beginResetModel()
        self.rows = rows
        self.endResetModel()

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.rows)

    def flags(self, index: Index) -> Qt.ItemFlag:
        can_be_chosen = index.isValid() and not self.rows[index.row()].is_heading
        return super().flags(index) if can_be_chosen else Qt.ItemFlag.NoItemFlags

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        row = self.rows[index.row()]
        if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole):
            return row.text
        if role == Qt.ItemDataRole.AccessibleDescriptionRole:
            return row.snippet
        return tooltip(row.text) if role == Qt.ItemDataRole.ToolTipRole and len(row.text) > 28 else None
