"""Claude's memory, which is prose and Markdown notes, as statements that can be reviewed one by one."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from inglenook.memory.text.prose import sentences, shorten
from inglenook.transfer.incoming import IncomingMemory
from inglenook.transfer.json_values import Json, as_list, as_object, as_text, as_time

MEMORY_KEYS = ("conversations_memory", "project_memories", "memory_files")

_FRONT_MATTER = re.compile(r"\A\s*---\n.*?\n---[ \t]*(?:\n|\Z)", re.DOTALL)
_HEADING = re.compile(r"#{1,6} .*|([*_]{1,3})[^*_]{0,80}[^*_.!?]\1:?|[^.!?]{1,60}:|[\W_]*|```\w*")
_BULLET = re.compile(r"(?:[-*+•]|\d{1,3}[.)])\s+(?:\[[a-z ]{1,12}\]\s*)?")
_LEANS_ON_THE_LAST = re.compile(r"(?:He|She|They|It|His|Her|Their|Its|This|These|That|Both)\b")
_PROJECT_PATH = re.compile(r"/?projects/([0-9a-f-]{36})/")
_LONGEST_JOINED, _LONGEST = 400, 999


def memories_by_project(entries: Iterable[Json], when: float | None) -> dict[str | None, list[IncomingMemory]]:
    """Those of no project are under None. `when` dates whatever has no date of its own."""
    found: dict[str | None, list[IncomingMemory]] = defaultdict(list)
    for entry in entries:
        for uid, prose in [
            (None, entry.get("conversations_memory")),
            *as_object(entry.get("project_memories")).items(),
        ]:
            found[uid and as_text(uid)] += [IncomingMemory(text, when) for text in _statements(as_text(prose))]
        for file in map(as_object, as_list(entry.get("memory_files"))):
            path, written = as_text(file.get("path")), as_time(file.get("updated_at")) or when
            project = _PROJECT_PATH.match(path)
            texts = (_with_topic(text, path, bool(project)) for text in _statements(as_text(file.get("content"))))
            found[project[1] if project else None] += [IncomingMemory(text, written) for text in texts]
    return found


def _statements(markdown: str) -> Iterator[str]:
    for paragraph in _paragraphs(markdown):
        kept: list[str] = []
        for sentence in sentences(paragraph):
            if kept and _LEANS_ON_THE_LAST.match(sentence) and len(kept[-1]) + len(sentence) < _LONGEST_JOINED:
                kept[-1] += f" {sentence}"
            else:
                kept.append(shorten(sentence, _LONGEST))
        yield from kept


def _paragraphs(markdown: str) -> list[str]:
    """Each item of a list is one. A line that begins in lower case goes on from the one before."""
    found: list[str] = []
    continues = False
    for line in map(str.strip, _FRONT_MATTER.sub("", markdown.replace("\r\n", "\n")).split("\n")):
        bullet = _BULLET.match(line)
        text = line[bullet.end() if bullet else 0 :].replace("**", "")
        if not text or _HEADING.fullmatch(line):
            continues = False
        elif continues and not bullet and text[0].islower():
            found[-1] += f" {text}"
        else:
            found.append(text)
            continues = True
    return found


def _with_topic(text: str, path: str, in_project: bool) -> str:
    """A line in `/people/aunt-may.md` need not say whom it is about."""
    folder, _, name = path.strip("/").rpartition("/")
    topic = re.sub(r"[-_]+", " ", name.removesuffix(".md")).strip()
    if in_project or not folder or not topic or topic.casefold() in text.casefold() or re.search(r"(?i)\buser\b", text):
        return text
    return f"{topic[0].upper()}{topic[1:]}: {text}"
