"""Turns a question into terms: the table's own columns and cells, and the English that asks about them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePath

from inglenook.memory.text.folding import lowered
from inglenook.memory.text.patterns import Pattern
from inglenook.memory.text.stems import stem
from inglenook.tools.dates.days import MONTH
from inglenook.tools.tables.table import Column, Table
from inglenook.tools.tables.vocabulary import KINDS

_TOKEN = re.compile(r"[^\W_]+(?:'[a-z]+)?|[<>]=?|[&%#+=!≠≤≥*^×÷]|(?<=\w)-(?!\s*\w)|-(?=\W?\d)(?<!\w-)|(?<= )/")
_LEADS_TO_A_NAME = {"on", "at", "for", "from", "with", "to"}
# A cell may hold these by chance, and they are far likelier to set a time.
_OF_TIME = Pattern(
    r"last|next|past|first|second|week\w*|today|yesterday|\w+day|morning|night|spring|summer|autumn|winter|it|th\w{2,3}"
)
_MAY_PICK = Pattern(r"payments?|purchases?|sales|orders|table|data|staff|students|file|excel|statement")
_LONGEST_NAME = 12

Key = tuple[str, ...]


@dataclass(frozen=True)
class QuestionTerm:
    """`after` is the word before it. `cells` are those that a V stands for, in each column that has any.

    `is_part` marks a word that is only part of a column's name, of its cells, or of the table's title.
    """

    kind: str
    text: str
    after: str = ""
    column: Column | None = None
    cells: dict[Column, frozenset[str]] = field(default_factory=dict)
    is_part: bool = False


def shape(terms: Sequence[QuestionTerm]) -> str:
    return "".join(term.kind for term in terms)


def terms_in(question: str, table: Table | None = None) -> list[QuestionTerm]:
    """The longest match wins. Words that mean nothing are dropped."""
    text = lowered(question)
    tokens = list(_TOKEN.finditer(text))
    names = _Names(table, [token[0] for token in tokens]) if table else None
    terms: list[QuestionTerm] = []
    at = 0
    while at < len(tokens):
        start, after = tokens[at].start(), tokens[at - 1][0] if at else ""
        end, kind = _word_at(text, tokens[at], after, terms, names)
        count = sum(token.start() < end for token in tokens[at:])
        term = QuestionTerm(kind, text[start:end], after)
        for size, own in names.at(at, term) if names else ():
            before = terms[-1] if terms else None
            if size > count or (
                size == count and _outranks(own, term, before, question[start:end], at + size == len(tokens))
            ):
                count, term = size, replace(own, text=text[start : tokens[at + size - 1].end()], after=after)
                break
        at += count
        # "Food, rent and travel" wants any of them.
        if terms and term.cells.keys() & terms[-1].cells.keys() and after not in _LEADS_TO_A_NAME | {"in"}:
            terms.append(QuestionTerm("&", ","))
        if term.kind != " " and not (terms and term.column and term.column is terms[-1].column):
            terms.append(term)
    return terms


def _word_at(
    text: str, token: re.Match[str], after: str, before: list[QuestionTerm], names: "_Names | None"
) -> tuple[int, str]:
    """Where the longest of our own words that begins at `token` ends, and its kind."""
    found = [(hit.end(), kind) for kind, words in KINDS.items() if (hit := words.compiled.match(text, token.start()))]
    end, kind = max(found, key=lambda each: each[0], default=(token.end(), "?"))
    # 2019 is a year, unless something is compared with it.
    if kind == "#" and (end, "D") in found and not re.search("(?:[ON]|O#&)$", shape(before)):
        return end, "D"
    # "Spent on orders" picks some rows, and so may "total payments" if some cells speak of payments.
    if kind in "MRF" and names and (after in ("on", "for", "at") or names.mention(text[token.start() : end])):
        return end, "?"
    # To make is to earn, but not in "how many orders did Ann make".
    return end, " " if token[0] in ("make", "made") and "K" in shape(before) else kind


def _outranks(own: QuestionTerm, word: QuestionTerm, before: QuestionTerm | None, typed: str, is_last: bool) -> bool:
    """Whether the table's use of a word beats ours, as for the department IT, the grade A or Max."""
    if word.kind == "?":
        return not (own.kind == "N" and own.is_part and _MAY_PICK.covers(word.text))
    if own.kind == "F" or own.is_part:
        return own.kind == "N" and word.text == "sold"
    if own.column:
        return word.kind not in " SAEKHLD#" or (own.kind == "N" and (word.kind == "D" or word.text == "count"))
    if before and before.column in own.cells:
        return True
    if word.kind in "#D":
        return not (before and before.kind in "OHL") and (word.kind == "D" or word.after in _LEADS_TO_A_NAME)
    is_name = word.after in _LEADS_TO_A_NAME | {"in", "did", "does", "has", "is"} and (is_last or typed[0].isupper())
    return word.kind in "MGR" or (is_name and typed != "I") or (typed.isupper() and len(typed) > 1 and bool(word.after))


class _Names:
    """What the words of one question may name in one table."""

    def __init__(self, table: Table, words: list[str]) -> None:
        self._table, self._words = table, ["and" if word == "&" else word.removesuffix("'s") for word in words]
        self._columns: dict[Key, list[QuestionTerm]] = {}
        self._cells: dict[Key, dict[Column, set[str]]] = {}
        self._titles = {_stems(_key(name)) for name in (table.file, PurePath(table.file).stem, table.title[6:])}
        starts = re.compile(rf"\W*(?:{'|'.join(re.escape(word[:3]) for word in self._words)})")
        for column in table.columns:
            term = QuestionTerm("N" if column.kind == "number" else "C", "", column=column)
            whole = {_stems(_key(name)) for name in (column.name, column.words, re.sub(r"[(\[].*", "", column.words))}
            for key in whole | {(word,) for name in whole for word in name if word.isalpha()}:
                self._columns.setdefault(key, []).append(replace(term, is_part=key not in whole))
            for cell in column.distinct if column.kind == "text" else ():
                if starts.match(lowered(cell[:8])) and len(key := _key(cell)) <= _LONGEST_NAME:
                    for each in {key, ("~", *_stems(key))}:
                        self._cells.setdefault(each, {}).setdefault(column, set()).add(cell)

    def at(self, start: int, word: QuestionTerm) -> Iterator[tuple[int, QuestionTerm]]:
        """With the number of words that each takes, longest first."""
        for size in range(min(_LONGEST_NAME, len(self._words) - start), 0, -1):
            key = tuple(self._words[start : start + size])
            columns = self._columns.get(_stems(key), [])
            whole = [each for each in columns if not each.is_part]
            if len(whole) == 1:
                yield size, whole[0]
            if cells := self._cells.get(key) or self._cells.get(("~", *_stems(key))):
                yield size, QuestionTerm("V", "", cells={column: frozenset(found) for column, found in cells.items()})
            if len(columns) == 1 and not whole:
                yield size, columns[0]
            if size == 1 and word.kind == "?" and word.after in _LEADS_TO_A_NAME and (within := self._within(key[0])):
                yield 1, within
            if _stems(key) in self._titles:
                yield size, QuestionTerm("F", "", is_part=True)

    def mention(self, word: str) -> bool:
        return bool(_MAY_PICK.covers(word) and self._within(word.removesuffix("s")))

    def _within(self, word: str) -> QuestionTerm | None:
        """ "At Tesco", where the cells say "TESCO STORES 2041"."""
        if len(word) < 3 or _OF_TIME.covers(word):
            return None
        pattern = re.compile(rf"\b{re.escape(word)}(?:'?s)?\b")
        found = {
            column: frozenset(cell for cell in column.distinct if pattern.search(lowered(cell)))
            for column in self._table.of_kind("text")
        }
        found = {column: cells for column, cells in found.items() if cells}
        return QuestionTerm("V", "", cells=found, is_part=True) if found else None


def _key(text: str) -> Key:
    return tuple("and" if word == "&" else word.removesuffix("'s") for word in _TOKEN.findall(lowered(text)))


def _stems(key: Key) -> Key:
    return tuple(word[:3] if re.fullmatch(MONTH, word) else stem(word) for word in key)
