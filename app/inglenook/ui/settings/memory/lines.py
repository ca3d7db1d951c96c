"""Facts as the lines of a profile: worded for the user, with their sources, in groups. Made off the UI thread."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from inglenook.assistant import Assistant, Fact
from inglenook.assistant.memory.fact_wording import as_line
from inglenook.ui.kit.text import isolated, shortened, tr

ENDED = "ended"
# In the order of the page. A group goes by the name of its first category.
_GROUPS = (
    ("identity", "home", "belongings", "other"),
    ("people",),
    ("pets",),
    ("work",),
    ("health",),
    ("preferences", "interests"),
    ("plans",),
    (ENDED,),
)
_GROUP_OF = {category: group[0] for group in _GROUPS for category in group}
_RANKS = {category: (at, within) for at, group in enumerate(_GROUPS) for within, category in enumerate(group)}


class Line(NamedTuple):
    """`title` is that of the chat where it was first said, and `words` is what a search looks in."""

    fact: Fact
    text: str
    words: str
    group: str
    title: str | None
    project: str = ""


class Heading(NamedTuple):
    text: str
    size: int


Row = Line | Heading


def category_names() -> dict[str, str]:
    return {
        "identity": tr("You"),
        "home": tr("You: home"),
        "belongings": tr("You: belongings"),
        "other": tr("You: other"),
        "people": tr("People"),
        "pets": tr("Pets"),
        "work": tr("Work"),
        "health": tr("Health"),
        "preferences": tr("Tastes"),
        "interests": tr("Tastes: interests"),
        "plans": tr("Plans"),
    }


def category_of(fact: Fact) -> str:
    """An import can bring a category that is not ours."""
    return fact.category if fact.category in _RANKS and fact.category != ENDED else "other"


def read_lines(assistant: Assistant, facts: Sequence[Fact], before: Iterable[Line]) -> list[Line]:
    """In their groups, pinned ones first and then the newest. The lines from `before` spare most of the work."""
    titles = assistant.chats.titles({fact.chat_id for fact in facts if fact.chat_id})
    projects = assistant.projects.names()
    known = {line.fact.id: line for line in before}
    return sorted(
        (_line(fact, titles, projects.get(fact.project_id, ""), known.get(fact.id)) for fact in facts), key=_place
    )


def matching(lines: Iterable[Line], search: str, category: str) -> list[Line]:
    found = [line for line in lines if category in ("", line.group, line.fact.category)]
    for word in _searchable(search).split():
        found = [line for line in found if word in line.words]
    return found


def with_headings(lines: Iterable[Line]) -> list[Row]:
    groups: dict[str, list[Line]] = {}
    for line in lines:
        groups.setdefault(line.group, []).append(line)
    names = category_names() | {ENDED: tr("No longer true")}
    rows: list[Row] = []
    for group, members in groups.items():
        rows.append(Heading(names[group], len(members)))
        rows += members
    return rows


def source_text(fact: Fact, title: str | None) -> str:
    if title is not None:
        return tr("From “{title}”").format(title=isolated(shortened(title, 60) or tr("Untitled chat")))
    origins = {"hand": tr("Added by you"), "imported": tr("Came with an import")}
    return origins.get(fact.origin) or tr("From a chat that was not kept")


def _line(fact: Fact, titles: Mapping[int, str], project: str, known: Line | None) -> Line:
    title = titles.get(fact.chat_id or 0)
    if known and (known.fact, known.title, known.project) == (fact, title, project):
        return known
    text, group = as_line(fact.text), ENDED if fact.status == "superseded" else _GROUP_OF[category_of(fact)]
    return Line(
        fact, text, _searchable(f"{text} {fact.text.removeprefix('The user')} {project}"), group, title, project
    )


def _place(line: Line) -> tuple[int, bool, int, int]:
    return _RANKS[line.group][0], not line.fact.pinned, _RANKS[category_of(line.fact)][1], -line.fact.id


def _searchable(text: str) -> str:
    """Without case or accents."""
    if text.isascii():
        return text.lower()
    return "".join(each for each in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(each))
