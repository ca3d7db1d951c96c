"""Reads the list of saved memories that a user copies out of ChatGPT's settings, or has ChatGPT write out."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from itertools import zip_longest

from inglenook.transfer.incoming import IncomingMemory
from inglenook.transfer.json_array import decoded
from inglenook.transfer.json_values import as_list, as_object, as_text, as_time, embedded
from inglenook.transfer.limits import TransferError

LONGEST_LIST = 200_000

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_DATE = (
    r"(?:(?:saved|added|updated|created|date)(?: on|:)? )?"
    rf"(?P<date>\d{{4}}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{{2,4}}"
    rf"|{_MONTH} {_DAY},? \d{{4}}|{_DAY} {_MONTH},? \d{{4}}|{_MONTH} \d{{4}})"
    r"(?:(?:T|,? | at )\d\d?:\d\d(?::\d\d)?(?: ?[ap]m|Z)?)?"
)
_MARKER = re.compile(
    r"(?:(?:[-*+>–—]|\(?\d{1,4}[.):]|\d{1,4} [-–—]|\[\d{1,4}\]|#\d{1,4}[.:]?|\[[ x]\]"
    r"|\(?(?:[a-z]|[ivx]{2,6}|[IVX]{2,6}|I)[.)]|\(?[A-Z]\))(?:\s+|$)"
    r"|[•◦▪▫‣⁃·●○■□☐✓✔➤→\uf0b7]\s*|\d{1,4}[.)、](?=[^\d\s])|-(?=[^\W\d]))+"
)
_DATES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"^[\[(]{_DATE}[\])][\s.:,|–—-]*",
        rf"^{_DATE}(?:\s*[:|–—]\s*|\s+-\s+|\.\s+|\t\s*|\.?$)",
        r"^\[(?P<date>unknown|no date|undated|n/a)\][\s.:,|–—-]*",
        # After a full stop only: "Started a new job (March 2024)" needs its date.
        rf"(?<=[.!?])\s+[\[(]?{_DATE}[\])]?\.?$",
        rf" (?:\[|\((?=saved|added|updated)){_DATE}[\])]$",
    )
]
_DATE_FORMATS = ("%Y %m %d", "%b %d %Y", "%d %b %Y", "%b %Y")
# The page's own words, which Select All copies too; headings; rules and code fences.
_FURNITURE = re.compile(
    r"(?:saved |manage )?memor(?:y|ies)(?: full)?|delete(?: all)?|forget|clear chatgpt.s memory|learn more\.?"
    r"|search memories|\d+% full|chatgpt (?:tries to remember|remembers).*|#+ .*|```.*|[\W_]*|.{0,80}[:：]",
    re.IGNORECASE,
)
_TABLE_RULE = re.compile(r"\s*\|[\s|:-]*")
_ONLY_A_DATE = re.compile(_DATE, re.IGNORECASE)


def pasted_memories(pasted: str | bytes) -> list[IncomingMemory]:
    """One memory a line; in a bulleted, numbered or dated list, a plain line straight after an item continues it."""
    if isinstance(pasted, bytes):
        pasted = "".join(decoded([pasted]))
    if len(pasted) > LONGEST_LIST:
        raise TransferError(f"That is more than {LONGEST_LIST:,} characters. Paste only the list of memories.")
    text = as_text(pasted).replace("\ufeff", "").replace("\u200b", "").replace("\xa0", " ")
    if entries := _from_json(text):
        return entries
    found: list[IncomingMemory] = []
    continues = False
    for written in _with_tables_as_lists(text.splitlines()):
        line = written.strip().replace("**", "")
        marker = _MARKER.match(line)
        entry = _undated(line[marker.end() :] if marker else line)
        marked = entry.text != line
        if _FURNITURE.fullmatch(entry.text) or (not marked and re.fullmatch(r"\*\*[^*.]+\*\*", written.strip())):
            continues = False
        elif continues and not marked:
            found[-1] = replace(found[-1], text=f"{found[-1].text} {line}")
        else:
            found.append(entry)
            continues = marked and not line.startswith(entry.text)
    return found


def _with_tables_as_lists(lines: list[str]) -> Iterator[str]:
    """In a row of a Markdown table, the memory is the longest cell that is not a date."""
    for line, following in zip_longest(lines, lines[1:], fillvalue=""):
        if not line.lstrip().startswith("|"):
            yield line
        elif not _TABLE_RULE.fullmatch(following):
            cells = [cell.strip() for cell in line.split("|")]
            dates = [cell for cell in cells if _ONLY_A_DATE.fullmatch(cell)]
            memory = max((cell for cell in cells if cell not in dates), key=len)
            yield f"- [{dates[0]}] {memory}" if dates else f"- {memory}"


def _from_json(text: str) -> list[IncomingMemory]:
    stored = embedded(text)
    entries = as_list(stored) or as_list(as_object(stored).get("memories"))
    texts = (as_object(each).get("content") or as_object(each).get("memory") or each for each in entries)
    return [IncomingMemory(words) for each in texts if (words := as_text(each).strip())]


def _undated(line: str) -> IncomingMemory:
    for pattern in _DATES:
        if found := pattern.search(line):
            return IncomingMemory((line[: found.start()] + line[found.end() :]).strip(), _moment(found["date"]))
    return IncomingMemory(line)


def _moment(date: str) -> float | None:
    """None for a date such as 01/02/2024, which could be either month."""
    plain = " ".join(re.findall(r"\d+|\b[^\W\d]{3}", date))
    for layout in _DATE_FORMATS:
        try:
            return as_time(datetime.strptime(plain, layout).replace(hour=12).isoformat())
        except ValueError:
            continue
    return None
