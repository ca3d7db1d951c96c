"""Makes queries of a question's terms, if every term has a place in them."""

import re
from collections.abc import Sequence
from dataclasses import replace

from inglenook.memory.text.patterns import any_word
from inglenook.tools.tables.filters import day_column, number_in
from inglenook.tools.tables.measures import EARNING, RATE, SPENDING, Measure, holds_income, measures_for, quantity
from inglenook.tools.tables.query import Filter, Operation, Period, TableQuery
from inglenook.tools.tables.splitting import one_sided, parted
from inglenook.tools.tables.table import Column, Table
from inglenook.tools.tables.terms import QuestionTerm, shape

_PERSON = any_word(
    r"name|person|who|employee|customer|student|player|member|rep|salesperson|owner|client|payer|paid by"
)
_PEOPLE = any_word(r"people|employees|students|staff")
_PERIODS: dict[str, Period] = {"da": "day", "mo": "month", "ye": "year"}
# The shapes of a question, once its filters, its "by", and the words for what is measured are out.
_WHOLE: dict[str, Operation] = {
    r"[SQ]*": "total",
    r"Q?S?AS?": "average",
    r"E": "median",
    r"S?K+S?": "count",
    r"S?K+U?CS?|UCK": "distinct",
}
_RANKED = re.compile(r"Q?W?#?(?:[HL]#?(?:[SAEK]?[CP]?|[CP][SAEK])|[CPw]Q?[HL]#?[SAEK]?)S?")
_MOST_PARTS = 4


def queries_for(terms: Sequence[QuestionTerm], filters: Sequence[Filter], table: Table) -> list[TableQuery]:
    """Empty if the question is not understood."""
    terms = [term for term in terms if term.kind != "F"]
    # "The total and the average", or "sales and profit".
    if both := re.search(r"[SAEKHL]+&[SAEKHL]|N+&N", shape(terms)):
        parts = [term for term in terms[both.start() : both.end()] if term.kind != "&"]
        before, after = terms[: both.start()], terms[both.end() :]
        if len(parts) > _MOST_PARTS or "&" in shape(before + after) or re.match("[SAEKHL]", shape(after)):
            return []
        found = [queries_for([*before, part, *after], filters, table) for part in parts]
        return [query for each in found for query in each] if all(found) else []
    planned = _planned(terms, TableQuery(table, "total", filters=tuple(filters)))
    return [each for query in planned if (each := parted(query))]


def _planned(terms: list[QuestionTerm], query: TableQuery) -> list[TableQuery]:
    # "The average per order" is that of the rows.
    if "A" in shape(terms) and (found := re.search("BR", shape(terms))):
        terms = terms[: found.start()] + terms[found.end() :]
    # "Group by category and sum the amounts."
    if re.match("B[CP]&[SAEK]", shape(terms)):
        terms = terms[:2] + terms[3:]
    is_ranked, group = bool(re.search("[HL]", shape(terms))), None
    # In "top products by sales", the "by" names what is measured.
    if found := re.search(r"B[CP]|Y|^C(?=[NM]?[SAK]$)" if is_ranked else r"B[CPN]|Y|^C(?=[NM]?[SAK]$)", shape(terms)):
        group, terms = terms[found.end() - 1], terms[: found.start()] + terms[found.end() :]
    elif is_ranked and (found := re.search(r"B(?=[SA]?[NMG]|K)", shape(terms))):
        terms = terms[: found.start()] + terms[found.end() :]
    words = [term for term in terms if term.kind in "NMGR"]
    terms = [term for term in terms if term.kind not in "NMGR"]
    if is_ranked:
        return _ranked(terms, words, query, group)
    operation = next((each for pattern, each in _WHOLE.items() if re.fullmatch(pattern, shape(terms))), None)
    if not operation or not (terms or (group and words)):
        return []
    # "The average per month" is of the months' totals, and "each day" may be too.
    if operation == "average" and group and _is_period(group) and group.after != "by":
        return []
    if not (grouped := _grouped(replace(query, operation=operation), group)):
        return []
    if operation == "distinct":
        column = next(term.column for term in terms if term.column)
        return [] if set(shape(words)) - {"R"} else [replace(grouped, measure=(column,))]
    return _measured(grouped, words, counts_rows="Q" not in shape(terms))


def _ranked(
    terms: list[QuestionTerm], words: list[QuestionTerm], query: TableQuery, by: QuestionTerm | None
) -> list[TableQuery]:
    kinds = shape(terms)
    limit = next((number_in(term) or 0 for term in terms if term.kind == "#"), 1)
    if not _RANKED.fullmatch(kinds) or limit not in range(1, 1000) or kinds.count("#") > 1:
        return []
    end = next(term for term in terms if term.kind in "HL")
    query = replace(query, rank="highest" if end.kind == "H" else "lowest", limit=int(limit))
    if SPENDING.opens(end.text):
        words = [*words, QuestionTerm("M", end.text)]
    subject = next((term for term in terms if term.kind in "CPw"), None)
    if by:
        grouped = None if subject or by.kind == "Y" or re.search("[#SAEKW]", kinds) else _grouped(_of_rows(query), by)
        return _measured(grouped, words) if grouped else []
    # "Most days" asks nothing.
    if end.text in ("most", "least") and not (words or re.search("[WSAEK]", kinds)):
        return []
    if not subject:
        is_counted = re.search("[AEK]", kinds) or (end.text in ("most", "fewest") and "R" in shape(words))
        return [] if is_counted else _measured(_of_rows(query), words)
    operation: Operation = (
        "average" if "A" in kinds else "median" if "E" in kinds else "count" if "K" in kinds else "total"
    )
    if not (grouped := _grouped(replace(query, operation=operation), subject)):
        is_row = subject.kind == "w" and not re.search("[SAEK]", kinds) and end.text not in ("most", "least", "fewest")
        return _measured(_of_rows(query), words) if is_row else []
    found = _measured(grouped, words, counts_rows=end.text in ("most", "least", "fewest", "best") or "K" in kinds)
    is_single = "expensive" in end.text or end.text.endswith(("priciest", "dearest", "cheapest"))

    def is_of_rows(each: TableQuery) -> bool:
        has_rate = bool(each.measure) and RATE.found_in(each.measure[-1].words) and len(each.measure) == 1
        return each.operation == "total" and "S" not in kinds and (has_rate or (is_single and not each.period))

    return _measured(_of_rows(query), words) if any(map(is_of_rows, found)) else found


def _of_rows(query: TableQuery) -> TableQuery:
    return replace(query, operation=query.rank or "highest", rank=None)


def _is_period(term: QuestionTerm) -> bool:
    return term.kind in "PY" or term.text in ("day", "week", "month", "year")


def _grouped(query: TableQuery, by: QuestionTerm | None) -> TableQuery | None:
    if not by or by.column:
        return replace(query, group=by.column if by else None)
    if by.kind == "w":
        people = [each for each in query.table.of_kind("text") if _PERSON.found_in(each.words)]
        return replace(query, group=people[0]) if len(people) == 1 else None
    column = day_column(query.table)
    return replace(query, group=column, period=_PERIODS[by.text[:2]]) if column else None


def _measured(query: TableQuery, words: Sequence[QuestionTerm], counts_rows: bool = False) -> list[TableQuery]:
    table, kinds = query.table, shape(words)
    columns = list(dict.fromkeys(term.column for term in words if term.column))
    money = [term.text for term in words if term.kind == "M"]
    word = next((each for each in money if SPENDING.opens(each) or EARNING.opens(each)), "".join(money[:1]))
    count = quantity(table)
    if len(columns) > 1 or (any(_PEOPLE.covers(term.text) for term in words) and not _lists_people(table)):
        return []
    if query.operation == "count":
        is_of_things = "G" in kinds or (not kinds and query.filters) or any(each.text == "items" for each in words)
        if measure := columns or ([count] if count and is_of_things else []):
            return [replace(query, operation="total", measure=tuple(measure))]
        if numbered := _numbering(words, table):
            return [replace(query, operation="distinct", measure=(numbered,))]
        return [] if "G" in kinds or (word and holds_income(table) and not query.filters) else [query]
    if kinds and set(kinds) == {"R"} and query.operation == "total" and counts_rows:
        return [replace(query, operation="count")]
    measures: list[Measure] = [(each,) for each in columns]
    if not columns and "G" in kinds and not word:
        measures = [(count,)] if count and counts_rows else measures_for("amount", table, query.operation == "total")
    elif not columns:
        measures = measures_for(word, table, adding=query.operation == "total")
    # "How much are the apples?" does not ask what the whole stock is worth.
    if not counts_rows and word in ("", "cost", "costs") and any(len(each) > 1 for each in measures):
        return []
    if len(measures) > (3 if query.group or query.limit > 1 else 12):
        return []
    return [each for measure in measures if (each := one_sided(replace(query, measure=measure), word))]


def _numbering(words: Sequence[QuestionTerm], table: Table) -> Column | None:
    """The column that says which order a row is part of, if an order may take several rows."""
    nouns = [term.text.removesuffix("s") for term in words if term.kind == "R"]
    named = (
        each for each in table.columns for noun in nouns if re.fullmatch(f"{noun} (?:id|no.?|number|#)", each.words)
    )
    return next((each for each in named if len(each.distinct) < len(each.cells)), None)


def _lists_people(table: Table) -> bool:
    return any(_PERSON.found_in(each.words) and len(each.distinct) == len(each.cells) for each in table.columns)
