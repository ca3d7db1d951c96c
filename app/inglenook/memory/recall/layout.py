"""Fits passages into a budget and words the layer."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby
from typing import Literal

from inglenook.citations import page_word
from inglenook.memory.guards.scaffold import without_scaffold
from inglenook.memory.guards.secrets import MASK, mask_secrets
from inglenook.memory.reading.rewording import second_person
from inglenook.memory.recall.excerpts import excerpt, fragment, tidy
from inglenook.memory.recall.passages import Passage
from inglenook.memory.recall.query import Recalled, Statement
from inglenook.memory.recall.time_wording import ago, day_of, written
from inglenook.vault.records import Reference
from inglenook.vault.sources import IndexedSource, Kind

_MOST_CHARACTERS_A_TOKEN = 5.5
_FULLER_PASSAGES = 2
_MOST_MISSES = 10
_REFERENCES: dict[Kind, Literal["message", "attachment", "fact", "digest", "thread"]] = {
    Kind.MESSAGE: "message",
    Kind.PAGE: "attachment",
    Kind.DIGEST: "digest",
    Kind.THREAD: "thread",
    Kind.FACT: "fact",
}


@dataclass(frozen=True)
class Quote:
    passage: Passage
    text: str


Writer = Callable[[Sequence[Quote]], str]


def fit(passages: Iterable[Passage], write: Writer, budget: int, count: Callable[[str], int], trim: bool) -> Recalled:
    """Take passages in order while they fit. With `trim`, they lose their weaker sentences, the best the fewest."""
    quotes: list[Quote] = []
    misses = 0
    for passage in passages:
        if passage.safe_text.strip() in ("", MASK) or any(_repeats(passage, quote.passage) for quote in quotes):
            continue
        for text in _versions(passage, trim, quotes):
            quote = Quote(passage, tidy(text))
            layer = write([*quotes, quote])
            if len(layer) <= budget * _MOST_CHARACTERS_A_TOKEN and count(layer) <= budget:
                quotes.append(quote)
                break
        else:
            if (misses := misses + 1) == _MOST_MISSES:
                break
    references = dict.fromkeys(_reference(quote.passage.source) for quote in quotes)
    quoted = [quote.passage for quote in quotes]
    own = tuple(Statement(each.safe_text, each.source.written) for each in quoted if each.source.role == "user")
    return Recalled(write(quotes), tuple(references), tuple(each.safe_text for each in quoted), statements=own)


def write_chats(today: date, with_dates: bool, quotes: Sequence[Quote]) -> str:
    """Oldest first, in the user's own voice, since a small model copies any label into its reply."""
    ordered = sorted(quotes, key=lambda quote: (quote.passage.source.written, *_place(quote)))
    lines: list[str] = []
    before: IndexedSource | None = None
    for source, text in _joined(ordered):
        line = f'{_when(source, before, today, with_dates)} {_lead(source)}: "{text}"'.lstrip()
        lines.append(line[0].upper() + line[1:])
        before = source
    return "\n".join(lines)


def write_files(quotes: Sequence[Quote]) -> str:
    return "\n".join(f'My {_file(source)} says: "{text}"' for source, text in _joined(sorted(quotes, key=_place)))


def _versions(passage: Passage, trim: bool, better: Sequence[Quote]) -> Iterator[str]:
    text = without_scaffold(passage.safe_text) if passage.source.role == "assistant" else passage.safe_text
    if not text.strip():
        return
    if not trim:
        yield text
    elif len(better) < _FULLER_PASSAGES or passage.source.key == better[0].passage.source.key:
        yield excerpt(text, passage.held, generous=True)
    yield excerpt(text, passage.held)
    if not better:
        yield from (fragment(text, passage.held, length) for length in (160, 80, 40))


def _repeats(passage: Passage, other: Passage) -> bool:
    return passage.source.role == other.source.role and passage.text.strip() == other.text.strip()


def _place(quote: Quote) -> tuple[int, int]:
    return quote.passage.source.key, quote.passage.start


def _joined(quotes: Iterable[Quote]) -> Iterator[tuple[IndexedSource, str]]:
    for _, of_source in groupby(quotes, lambda quote: quote.passage.source.key):
        first, *rest = of_source
        text, stop = _column_names(first.passage) + first.text, first.passage.stop
        for quote in rest:
            text += ("\n " if quote.passage.start == stop else "\n ...\n ") + quote.text
            stop = quote.passage.stop
        source = first.passage.source
        yield source, text if source.kind in (Kind.MESSAGE, Kind.PAGE) else second_person(text)


def _column_names(passage: Passage) -> str:
    """Rows from the middle of a table mean little without its first line."""
    source = passage.source
    if passage.start == 0 or source.mime not in ("text/csv", "text/tab-separated-values"):
        return ""
    return tidy(mask_secrets(source.text[:300].partition("\n")[0])) + "\n "


def _file(source: IndexedSource) -> str:
    place = f", {page_word(source.mime)} {source.page}," if source.page else ""
    return f"file {' '.join(source.name.split())[:80]}{place}"


def _lead(source: IndexedSource) -> str:
    if source.kind == Kind.PAGE:
        return f"my {_file(source)} said"
    return {"user": "I told you", "assistant": "you told me"}.get(source.role, "you noted")


def _when(source: IndexedSource, before: IndexedSource | None, today: date, with_dates: bool) -> str:
    if not (day := day_of(source.written)):
        return "once"
    earlier = day_of(before.written) if before else None
    if before and earlier == day:
        return "" if before.chat_id == source.chat_id else "later that day"
    age = "" if earlier and ago(earlier, today) == ago(day, today) else ago(day, today)
    if with_dates:
        return f"on {written(day, today)}" + f", {age}," * bool(age)
    return age if before is None else "later" + f", {age}," * bool(age)


def _reference(source: IndexedSource) -> Reference:
    return Reference(_REFERENCES[source.kind], source.id, source.page)
