"""Gives a message to the tools that can read it, and failing that asks a model what there is to work out."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any

from inglenook.errors import Cancelled
from inglenook.tools.clauses import NOT_MEANT
from inglenook.tools.dates.arithmetic import count_days
from inglenook.tools.dates.calls import offer_calendar
from inglenook.tools.dates.clock import tell_time, time_questions_in
from inglenook.tools.dates.questions import date_questions_in
from inglenook.tools.follow_ups import restated
from inglenook.tools.function_calling import Caller, inputs_from
from inglenook.tools.sums.calculator import calculate
from inglenook.tools.sums.calls import offer_calculator
from inglenook.tools.sums.questions import sums_in
from inglenook.tools.tables.calls import offer_table
from inglenook.tools.tables.execution import run_query
from inglenook.tools.tables.questions import queries_in
from inglenook.tools.tool import AskedMessage, BadInput, Offer, Tool, Working
from inglenook.tools.units.calls import offer_converter
from inglenook.tools.units.converting import convert
from inglenook.tools.units.questions import conversions_in

LONGEST_MESSAGE = 600
LONGEST_FOR_A_MODEL = 240
MOST_INPUTS = 12
MOST_SECONDS = 60

# Only the first offer is shown to the model, so the most particular tools come first.
TOOLS: tuple[Tool[Any], ...] = (
    Tool("clock", time_questions_in, tell_time),
    Tool("calendar", date_questions_in, count_days, offer_calendar),
    Tool("unit converter", conversions_in, convert, offer_converter),
    Tool("table reader", queries_in, run_query, offer_table),
    Tool("calculator", sums_in, calculate, offer_calculator),
)
_BY_THE_MODEL = "The model chose what to work out from your words. Check that it is what you meant."


def work_out(asked: AskedMessage, caller: Caller | None = None) -> Working | None:
    """None unless the message asks for something that a tool does. Raises `Cancelled`."""
    if len(asked.text) > LONGEST_MESSAGE:
        return None
    deadline = time.monotonic() + MOST_SECONDS
    timed = replace(
        asked,
        files=[replace(each, text=cache(each.text), read=cache(each.read)) for each in asked.files],
        work=asked.work.for_as_long_as(lambda: not asked.work.cancelled and time.monotonic() < deadline),
    )
    try:
        found = _read(timed)
        if not found and (text := restated(asked)) != asked.text:
            timed = replace(timed, text=text, last_result="", earlier=())
            found = _read(timed)
        offered = None if found or not caller else _offered(timed)
    except Cancelled:
        asked.work.check()
        return Working(f"This was not worked out, because it takes over {MOST_SECONDS} seconds. Attach fewer rows.")
    if offered and caller:
        tool, offer = offered
        found = [*_workings(tool, partial(inputs_from, offer, caller), asked)]
        found += [Working("", _BY_THE_MODEL)] if found else []
    results = dict.fromkeys(each.result for each in found if each.result)
    steps = dict.fromkeys(line for each in found for line in each.steps.splitlines())
    return Working("\n".join(results), "\n".join(steps)) if found else None


def _read(asked: AskedMessage) -> list[Working]:
    return [working for tool in TOOLS for working in _workings(tool, partial(tool.read, asked), asked)]


def _offered(asked: AskedMessage) -> tuple[Tool[Any], Offer[Any]] | None:
    if len(asked.text) > LONGEST_FOR_A_MODEL or not asked.clauses or NOT_MEANT.found_in(asked.text):
        return None
    return next(((tool, offer) for tool in TOOLS if (offer := tool.offer(asked))), None)


def _workings(tool: Tool[Any], read: Callable[[], Sequence[Any]], asked: AskedMessage) -> Iterator[Working]:
    try:
        inputs = read()
    except BadInput as error:
        yield _refusal(tool, error)
        return
    for each in inputs if len(inputs) <= MOST_INPUTS else ():
        try:
            yield tool.run(each)
        except BadInput as error:
            yield _refusal(tool, error)
        asked.work.check()


def _refusal(tool: Tool[Any], error: BadInput) -> Working:
    return Working(str(error), f"The {tool.name} could not work this out.")
