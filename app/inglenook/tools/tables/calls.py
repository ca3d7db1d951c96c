"""A question about a table that a model sets up. It must keep every condition that code can see, and invent none."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from inglenook.memory.text.folding import lowered
from inglenook.memory.text.patterns import Pattern, any_word
from inglenook.memory.text.stems import stem
from inglenook.tools.tables.detection import tables_in
from inglenook.tools.tables.filters import filters_in, number_in
from inglenook.tools.tables.planning import queries_for
from inglenook.tools.tables.query import Among, Compared, During, Filter, TableQuery
from inglenook.tools.tables.table import Column, Table
from inglenook.tools.tables.terms import QuestionTerm, shape, terms_in
from inglenook.tools.tool import WORDS, Arguments, AskedMessage, BadCall, BadInput, Function, Offer

_OPERATIONS = {"total": "S", "average": "A", "median": "E", "count": "K", "highest": "H", "lowest": "L"}
# What a word of each kind allows, the most telling first.
_FITTING = {
    "H": ["highest"],
    "L": ["lowest"],
    "A": ["average"],
    "E": ["median"],
    "K": ["count", "total"],
    "Q": ["total", "average"],
}
_EXAMPLE = "Columns: Day, Crew (Red, Blue, Green), Hours\n"
_QUERY = Function(
    "query_table",
    f"It gives the {', '.join(_OPERATIONS)} of a column. Leave by and where empty unless the message needs them.",
    {"operation": " | ".join(f'"{each}"' for each in _OPERATIONS), "column": WORDS, "by": WORDS, "where": WORDS},
    (
        (f"{_EXAMPLE}skip blue. which crew put in the longest in May?", ["highest", "Hours", "Crew", "not Blue, May"]),
        ("how long is a normal shift for red", ["average", "Hours", "", "Red"]),
        ("how much time was that, all told", ["total", "Hours", "", ""]),
        ("how many hours ought a crew to work?", []),
    ),
)
_MOST_COLUMNS, _MOST_VALUES = 12, 8
_WANTS_A_FIGURE = any_word(
    r"typical\w*|usual\w*|which|tally|come to|came to|cu[aá]nt[oa]s?|combien|wie ?viele?|quant[oiae]s?"
)
# One call cannot give advice, compare two figures, or pick rows by their place or their day of the week.
_BEYOND_A_CALL = any_word(
    r"should|could(?! you)|will|why|how (?:do|can|to)|(?:more|less)\b.+ than|differen(?:ce|t from)|compar\w+|versus|vs"
    r"|percent\w*|share|proportion|last|next|past|first|second|third|week\w*|(?!to)\w+days?|spring|summer|autumn|winter"
)
_LEAVES_OUT = any_word(
    r"not|\w+n't|without|except|exclud\w+|ignor\w+|skip\w*|apart|aside|besides|minus|but|other than"
    r"|(?:le[af]|tak).* out"
)
_GROUP = Pattern(r"\bby (?!the|how|far|me|now)([a-z]+(?: [a-z]+)?)$")
_LEADS_TO_A_VALUE = ("on", "at", "for", "from", "in", "to", "with")


def offer_table(asked: AskedMessage) -> Offer[TableQuery] | None:
    """For the newest table, if the message wants a figure and names something in it, or comes right after it."""
    file = next((each for each in reversed(asked.files) if each.is_table), None)
    words = terms_in(asked.text) if file else []
    is_wanted = re.search("[SQAEKHL]", shape(words)) or _WANTS_A_FIGURE.found_in(asked.text)
    is_wanted = is_wanted and (len(words) <= 8 or any(each.is_question for each in asked.clauses))
    if not file or not is_wanted or _BEYOND_A_CALL.found_in(asked.text) or shape(words).count("#") > 1:
        return None
    text, is_near = lowered(file.text()), file.age <= 1 or bool(asked.last_result)
    is_general = is_near and bool(re.search("[SMRF]", shape(words)))
    if not (is_general or any(term.kind == "?" and len(term.text) > 2 and stem(term.text) in text for term in words)):
        return None
    tables: list[Table] = []
    with suppress(BadInput):
        tables = tables_in(file.read(asked.work), asked.work)
    named = {table: sum(each.kind in "NCV" for each in terms_in(asked.text, table)) for table in tables}
    best = [table for table, count in named.items() if count == max(named.values()) and (count or is_general)]
    if len(best) != 1:
        return None
    columns = ", ".join(map(_described, best[0].columns[:_MOST_COLUMNS]))
    return Offer(_QUERY, f"Columns: {columns}\n{asked.text}", partial(_read, asked, best[0]))


def _described(column: Column) -> str:
    is_a_choice = column.kind == "text" and 1 < len(column.distinct) <= min(_MOST_VALUES, len(column.cells) - 1)
    return column.name[:30] + (f" ({', '.join(cell[:20] for cell in column.distinct)})" if is_a_choice else "")


def _read(asked: AskedMessage, table: Table, arguments: Arguments) -> list[TableQuery]:
    said = terms_in(asked.text, table)
    fitting = next((names for kind, names in _FITTING.items() if kind in shape(said)), [*_OPERATIONS])
    if arguments["operation"] not in fitting:
        raise BadCall(f"The operation must be {' or '.join(fitting)}.")
    filters = _filters(arguments["where"], said, table, asked)
    operation = QuestionTerm(_OPERATIONS[arguments["operation"]], arguments["operation"])
    measure, by = (_column(arguments[name], table, asked) for name in ("column", "by"))
    terms = [operation, *(each for each in measure if each.kind == "N" and operation.kind != "K")]
    if operation.kind != "K" and len(terms) == 1:
        raise BadCall(f"The column must be one of {', '.join(each.name for each in table.of_kind('number'))}.")
    if operation.kind in "HL" and (inner := next((each for each in said if each.kind in "AEK"), None)):
        terms.insert(1, inner)
    # "Spent" picks one side of a bank statement.
    terms += [each for each in said if each.kind == "M"] if operation.kind != "K" else [QuestionTerm("R", "rows")]
    if by and not (
        operation.kind in "HL"
        or "B" in shape(said)
        or any(each.text == by[0].text or each.column is by[0].column for each in said if each.kind in "CP")
    ):
        by = []
    if not by and operation.kind in "SK" and (group := _GROUP.compiled.search(asked.clauses[0].core)):
        if set(kinds := shape(terms_in(group[1], table))) & set("CP"):
            raise BadCall(f"That leaves out by {group[1]}.")
        # "Paid by Ann" and "by March" are conditions.
        if not set(kinds) & set("VD"):
            raise BadInput(table.lacks(group[1]))
    is_ranked = operation.kind in "HL" and "B" not in shape(said)
    terms = [*by, *terms] if is_ranked or not by else [*terms, QuestionTerm("B", "by"), replace(by[0], after="by")]
    if not (queries := queries_for(terms, filters, table)):
        raise BadCall("That cannot be worked out.")
    return queries


def _column(name: str, table: Table, asked: AskedMessage) -> list[QuestionTerm]:
    """A column, or a period such as "month". That the user's own word is neither is worth saying."""
    if own := next((each for each in table.columns if each.name[:30].casefold() == name.casefold()), None):
        return [QuestionTerm("N" if own.kind == "number" else "C", lowered(name), column=own)]
    if re.fullmatch("[NCP]?", shape(terms := terms_in(name, table))):
        return terms
    is_asked_for = re.search(rf"\b(?:by|per|each) {re.escape(lowered(name))}", lowered(asked.text))
    raise (BadInput if is_asked_for and set(shape(terms)) != {"V"} else BadCall)(table.lacks(name))


def _filters(where: str, said: Sequence[QuestionTerm], table: Table, asked: AskedMessage) -> list[Filter]:
    """Code finds the dates and values in the message. The model says which are left out, and adds the rest."""
    given, rest = filters_in(terms_in(where, table), table, asked.today)
    if unread := [each.text for each in rest if each.kind != "&"]:
        raise BadCall(f"No row has {unread[0]}.")
    seen, rest = filters_in(said, table, asked.today)
    is_negated = any(isinstance(each, Among) and each.negated for each in given)
    if is_negated != _LEAVES_OUT.found_in(" ".join(each.text for each in said if each.kind not in "VCN")):
        raise BadCall("The message leaves nothing out." if is_negated else "Put not before what is left out.")
    added = [each for each in given if not any(_is_like(each, other) for other in seen)]
    numbers = {each.number for each in added if isinstance(each, Compared)}
    if numbers - {1} != {number_in(each) for each in rest if each.kind in "#D"} - {1}:
        raise BadCall("The conditions must have the message's numbers, and no others.")
    # In "spent on petrol", the model may know which of the table's own values is meant.
    objects = [each.text for each in rest if each.kind == "V" or (each.kind == "?" and each.after in _LEADS_TO_A_VALUE)]
    values = [each for each in added if not isinstance(each, Compared)]
    if len(values) > len(objects) or any(isinstance(each, During) for each in values):
        raise BadCall(f"The message does not say that {values[0].said}.")
    if len(values) < len(objects):
        raise BadCall(f"That leaves out {objects[0]}.")
    negated = [each for each in given if isinstance(each, Among) and each.negated]
    return [next((other for other in negated if _is_like(each, other)), each) for each in seen] + added


def _is_like(one: Filter, other: Filter) -> bool:
    if isinstance(one, Among) and isinstance(other, Among):
        return one.cells == other.cells
    return type(one) is type(other) and one.column is other.column
