"""Takes the conditions out of a question's terms. What it cannot place stays among them, and spoils the question."""

import re
from collections.abc import Callable, Sequence
from datetime import date
from decimal import Decimal
from typing import Literal

from inglenook.memory.text.prose import shorten
from inglenook.tools.numbers import NUMBER, in_digits, written
from inglenook.tools.tables.measures import measures_for, usual_measure
from inglenook.tools.tables.periods import spans_of, spans_text
from inglenook.tools.tables.query import Among, Compared, During, Filter
from inglenook.tools.tables.table import Column, Table
from inglenook.tools.tables.terms import QuestionTerm, shape

_YES, _NO = {"yes", "y", "true", "x", "✓", "☑"}, {"no", "n", "false", "☐"}
_SIGNS: dict[Literal["<", "<=", ">=", ">"], tuple[str, str]] = {
    ">=": ("at least|>=", "at least"),
    "<=": ("at most|<=", "at most"),
    "<": ("less|lower|smaller|fewer|under|below|<", "under"),
    ">": ("", "over"),
}

Taken = tuple[list[Filter], list[QuestionTerm]]


def filters_in(terms: Sequence[QuestionTerm], table: Table, today: date) -> Taken:
    """The filters, and the terms that are left."""
    rules: dict[str, Callable[[list[QuestionTerm]], Taken | None]] = {
        r"(?:(?<![BW])C)?X?V(?:[&|]C?V)*C?": lambda run: _among(run, table),
        r"C?D(?:[&|]?D)*": lambda run: _during(run, table, today),
        # In "total by category over 100" it is unclear whether rows or totals are compared.
        r"(?:[SAE]?[NM]|(?<=[RK])|^[SAE](?=O#$))O#(?:&#)?N?|O#N|(?<![HL])N#": lambda run: _compared(run, table),
        r"(?<![BW])X?C": _ticked,
    }
    found: list[Filter] = []
    rest = list(terms)
    for pattern, read in rules.items():
        for run in reversed(list(re.finditer(pattern, shape(rest)))):
            if taken := read(rest[run.start() : run.end()]):
                found, rest[run.start() : run.end()] = taken[0] + found, taken[1]
    # "From Monday to Friday" is no pair of conditions that one cell can meet.
    picked = [each.column for each in found if isinstance(each, Among) and not each.negated]
    return (found, rest) if len(picked) == len(set(picked)) else ([], list(terms))


def number_in(term: QuestionTerm) -> Decimal | None:
    digits = re.sub(r"[^-\d.,]", "", in_digits(re.sub(r"[^-\w., ]", "", term.text)))
    return Decimal(digits) if re.fullmatch(f"-?{NUMBER}", digits) else None


def day_column(table: Table) -> Column | None:
    return next((each for each in table.of_kind("day")[:1] if each.days), None)


def _among(run: list[QuestionTerm], table: Table) -> Taken | None:
    values = [term for term in run if term.kind == "V"]
    columns = [column for column in values[0].cells if all(column in term.cells for term in values)]
    columns = [column for column in columns if any(term.column is column for term in run)] or columns
    cells = {column: frozenset().union(*(term.cells[column] for term in values)) for column in columns}
    rows = {column: {at for at, cell in enumerate(column.cells) if cell in cells[column]} for column in columns}
    # "Rent" may be both a category and a description, which is no matter if the one takes in the other.
    column = next((each for each in columns if all(rows[each] >= other for other in rows.values())), None)
    is_an_answer = all(term.text in ("yes", "no") and term.after not in ("are", "is", "said") for term in values)
    if not column or (is_an_answer and not any(term.column is column for term in run)):
        return None
    # "How much is a widget?" is not about all of them.
    if values[0].after in ("a", "an", "one"):
        return None
    # Some of the rows that are meant may have the word only on their second line.
    if any(re.search(rf"(?i)\b{re.escape(term.text)}", line) for term in values for line in table.loose):
        return None
    negated, is_part = "X" in shape(run), any(term.is_part for term in values)
    names = [f"“{term.text}”" if term.is_part else shorten(min(term.cells[column]), 60) for term in values]
    verb = ("has", "does not have")[negated] if is_part else ("is", "is not")[negated]
    said = f"{column.name} {verb} {' or '.join(names)}"
    is_telling = all(len(name) > 3 and not name.isdigit() for name in names)
    brief = f"{'without' if negated else 'for'} {' and '.join(names)}" if is_telling else ""
    found = Among(column, said, cells[column], negated, brief, apart=len(values) > 1 and not (negated or is_part))
    return [found], [each for each in run if each.column not in (None, column)]


def _during(run: list[QuestionTerm], table: Table, today: date) -> Taken | None:
    named = run[0].column if run[0].column and run[0].column.kind == "day" else None
    column, periods = named or day_column(table), [term for term in run if term.kind == "D"]
    if not (column and column.days) or (periods[0].after == "from" and not periods[0].text.isdigit()):
        return None
    years = sorted({day.year for day in set(column.days) if day})
    spans = [spans_of(term.text, today, years) for term in periods]
    # "After March and before June" is not two stretches, and "March last year" is not either.
    if not all(spans) or (len(periods) > 1 and not all(term.text.isalnum() for term in periods)):
        return None
    if len({term.text.isdigit() for term in periods}) > 1:
        return None
    every = tuple(span for each in spans for span in each)
    found = During(column, f"{column.name} is {spans_text(every)}", every, spans_text(every))
    return [found], [term for term in run if term.column and not named]


def _compared(run: list[QuestionTerm], table: Table) -> Taken | None:
    columns = [term for term in run if term.kind == "N"]
    numbers = [number for term in run if term.kind == "#" and (number := number_in(term)) is not None]
    word = next((term.text for term in run if term.kind == "O"), "")
    money = [each for term in run if term.kind == "M" for each in measures_for(term.text, table, adding=False)]
    column = columns[-1].column if columns else money[0][0] if money else usual_measure(table)
    if not column or len(numbers) != shape(run).count("#") or len(numbers) != 1 + (word == "between"):
        return None
    # In "total sales over 100" the column is both what is added up and what is compared.
    is_measured = run[0].kind in "SAE" and run[1].after not in ("where", "with", "whose")
    rest = [term for term in run if term.kind in "SAEM" or (is_measured and term is run[1] and term.kind == "N")]
    rest += [term for term in columns[:-1] if term not in rest]
    if not word:
        return [Compared(column, f"{column.name} is {written(numbers[0])}", "=", numbers[0])], rest
    signs = [next(sign for sign, (typed, _) in _SIGNS.items() if re.match(typed, word))]
    pairs = zip(list(_SIGNS)[:2] if word == "between" else signs, sorted(numbers), strict=True)
    return [Compared(column, f"{column.name} is {_SIGNS[sign][1]} {written(n)}", sign, n) for sign, n in pairs], rest


def _ticked(run: list[QuestionTerm]) -> Taken | None:
    """ "How many are paid?", where the column Paid says yes or no."""
    column = run[-1].column
    if not column or not column.distinct or any(cell.lower() not in _YES | _NO for cell in column.distinct):
        return None
    cells, negated = frozenset(cell for cell in column.distinct if cell.lower() in _YES), len(run) > 1
    return [Among(column, f"{column.name} is {'not ' * negated}yes", cells, negated)], []
