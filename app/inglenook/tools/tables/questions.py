"""Finds the questions that a message asks of the chat's tables."""

import re
from collections.abc import Sequence
from datetime import date
from functools import cache
from itertools import groupby

from inglenook.memory.text.folding import lowered
from inglenook.memory.text.patterns import Pattern, any_word
from inglenook.memory.text.stems import stem
from inglenook.tools.clauses import Clause, clauses
from inglenook.tools.tables.detection import tables_in
from inglenook.tools.tables.filters import Taken, filters_in
from inglenook.tools.tables.planning import queries_for
from inglenook.tools.tables.query import TableQuery
from inglenook.tools.tables.table import Table
from inglenook.tools.tables.terms import QuestionTerm, shape, terms_in
from inglenook.tools.tool import AskedMessage, Attached, BadInput

_GOES_ON = Pattern(r"(?:and|what about|how about|same (?:for|but))\b(?: (?:what|how) about\b)? ?")
_NARROWS = Pattern(r"(?:only|just|for|in|without|exclud\w+|except|not|ignoring)\b|.* only$")
# Any other sentence beside the question may hold a condition, as "Ignore the refunds" does.
_HARMLESS = Pattern(
    r"(?:here(?:'?s| is| are)|this is|these are|attached (?:is|are)|i(?:'ve| have)? (?:just )?(?:attached|uploaded)|see"
    r"|(?:have|take) a look at|look at)(?: [\w'.-]+){1,8}:?"
)
_RESTRICTS = any_word(r"only|just|except|but|not|ignor\w+|exclud\w+|without|skip|apart|rows?|those|ones")
_NO_COLUMN = Pattern(r"week|quarter|it|that|them|these|those|now|then|\w+ly")
_PARTS_OF_A_QUESTION = ("SQAEKHLWw#", "NMGR", "BCPY")
_LONGEST_CHAIN = 6
_MOST_TABLES = 3


def queries_in(asked: AskedMessage) -> list[TableQuery]:
    """The newest files that can answer do. A file is read only if it holds the question's own words."""
    if not asked.files:
        return []

    @cache
    def tables(file: Attached) -> list[Table]:
        asked.work.report(f"Going through “{file.name}”")
        return tables_in(file.read(asked.work), asked.work)

    text_of = cache(lambda file: lowered(f"{file.name}\n{file.text()}"))

    def read(clause: Clause) -> list[TableQuery]:
        words = terms_in(_GOES_ON.compiled.sub("", clause.text, 1) if _GOES_ON.opens(clause.text) else clause.text)
        unknown = [term for term in words if term.kind == "?"]
        if not (re.search("[SQAEKHLBY]", shape(words)) or _may_go_on(clause.text, asked)) or len(unknown) > 12:
            return []
        for age, same_age in groupby(reversed(asked.files), lambda file: file.age):
            files = [
                each
                for each in same_age
                if _may_answer(each, words, [t for t in unknown if not _is_in(t, text_of(each))])
            ]
            found = [table for file in reversed(files) for table in tables(file)]
            if queries := _queries(clause.text, asked, found, age):
                return queries
            if len(found) == 1 and age == asked.files[-1].age:
                _check_columns(clause.text, found[0], asked.today, age)
        return []

    answers = cache(read)

    def read_if_alone(clause: Clause) -> list[TableQuery]:
        if not clause.rest and sum(each.is_question for each in asked.clauses[1:]) > 1:
            return []
        others = [each for each in _beside(clause) if not _is_harmless(each.text)]
        return answers(clause) if all(each.is_question and answers(each) for each in others) else []

    return asked.read_each(read_if_alone)


def _may_go_on(question: str, asked: AskedMessage) -> bool:
    return _GOES_ON.opens(question) or (bool(asked.earlier) and _NARROWS.opens(question))


def _beside(clause: Clause) -> list[Clause]:
    return [each for line in clause.rest.split("\n") for each in clauses(line)[:1]]


def _is_harmless(sentence: str) -> bool:
    return _HARMLESS.covers(sentence) and not _RESTRICTS.found_in(sentence)


def _is_in(term: QuestionTerm, text: str) -> bool:
    return stem(term.text.removesuffix("'s")) in text


def _may_answer(file: Attached, words: Sequence[QuestionTerm], missing: Sequence[QuestionTerm]) -> bool:
    """One missing word may be a column that the table lacks, which is worth saying."""
    is_pointed = not file.age or "B" in shape(words) or any(term.text == "column" for term in words)
    return not missing or (len(missing) == 1 and is_pointed)


def _queries(question: str, asked: AskedMessage, tables: Sequence[Table], age: int) -> list[TableQuery]:
    found: list[tuple[tuple[bool, int], list[TableQuery]]] = []
    for table in tables:
        asked.work.check()
        filters, terms = _reading(
            question, asked.earlier[max(0, len(asked.earlier) - age) :][-_LONGEST_CHAIN:], table, asked.today
        )
        # Long after a file was sent, a bare "what is the total?" may be about anything.
        is_about_it = age <= 1 or filters or re.search("[NCMRF]", shape(terms)) or _follows_one(asked, table)
        if is_about_it and (queries := queries_for(terms, filters, table)):
            is_named = any(term.kind == "F" and term.is_part for term in terms)
            found.append(((is_named, sum(term.column is not None for term in terms)), queries))
    chosen = [queries for fit, queries in found if fit == max(each for each, _ in found)]
    return [query for queries in chosen for query in queries] if len(chosen) <= _MOST_TABLES else []


def _reading(question: str, earlier: Sequence[str], table: Table, today: date) -> Taken:
    """ "And for rent?" is the question before, with the parts that it names changed."""
    goes_on = _GOES_ON.compiled.match(question)
    filters, terms = filters_in(terms_in(question[goes_on.end() if goes_on else 0 :], table), table, today)
    changed = [kinds for kinds in _PARTS_OF_A_QUESTION if set(kinds) & set(shape(terms))]
    is_whole = _PARTS_OF_A_QUESTION[0] in changed and len(changed) > 1
    if not ((goes_on or (_NARROWS.opens(question) and not changed)) and earlier) or is_whole:
        return filters, terms
    before = _last_question(earlier)
    old_filters, old_terms = _reading(before, earlier[:-1], table, today)
    if not (filters or changed) or not queries_for(old_terms, old_filters, table):
        return [], []
    columns = {each.column for each in filters} | {term.column for term in terms if term.kind == "C"}
    kept = [term for term in old_terms if term.kind not in "".join(changed)]
    merged = [*terms, *kept] if _PARTS_OF_A_QUESTION[0] in changed else [*kept, *terms]
    return [each for each in old_filters if each.column not in columns] + filters, merged


def _last_question(earlier: Sequence[str]) -> str:
    """Empty if the message said more than its question."""
    parts = clauses(earlier[-1]) if len(earlier[-1]) <= 200 else []
    found = [each for each in parts if all(_is_harmless(other.text) for other in _beside(each))]
    return found[-1].text if found else ""


def _follows_one(asked: AskedMessage, table: Table) -> bool:
    filters, terms = _reading(_last_question(asked.earlier), asked.earlier[-_LONGEST_CHAIN:-1], table, asked.today)
    return bool(queries_for(terms, filters, table))


def _check_columns(question: str, table: Table, today: date, age: int) -> None:
    """Raises if the question would be clear, had the table a column of the one name that is not understood."""
    filters, terms = filters_in(terms_in(question, table), table, today)
    kinds = shape(terms)
    if kinds.count("?") != 1 or not (name := terms[kinds.index("?")].text).isalpha():
        return
    is_called_one = re.search(rf"\bcolumn\W+{name}\b|\b{name}\W+column\b", lowered(question))
    is_group = re.fullmatch(r"[SAEK][NMRF]*B\?F*", kinds) and terms[kinds.index("B")].text.endswith("by")
    is_measure = (
        not age
        and not filters
        and re.fullmatch(r"[SAE]\?F*(?:BC)?", kinds)
        and re.search(rf"\b{re.escape(terms[0].text)} (?:of )?(?:the |my )?{name}\b", lowered(question))
    )
    if (is_called_one or is_group or is_measure) and not _NO_COLUMN.covers(name):
        raise BadInput(table.lacks(name))
