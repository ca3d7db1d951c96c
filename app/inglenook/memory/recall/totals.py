"""Adds up amounts that the user told in several chats, where each message gives exactly one."""

import re
from collections.abc import Sequence
from decimal import Decimal

from inglenook.memory.recall.ages import SPELT
from inglenook.memory.recall.passages import Passage
from inglenook.memory.recall.query import Answer
from inglenook.memory.recall.question import Question
from inglenook.memory.text.patterns import Pattern, any_word
from inglenook.memory.text.prose import sentences, shorten

# The ranker's score for a passage whose amount counts.
_COUNTS = -6.0
_LONGEST_QUOTE = 160
_ASKS_FOR_A_TOTAL = any_word(r"total|altogether|combined|in all|how many \w+ did I spend")
_ASKS_FOR_MORE = any_word(r"more|less|fewer|than|difference|average|percent\w*|each|per|saved?|left|should|if")
_OF_MONEY = any_word(r"how much (?:\w+ )?(?:money|did|have|was)|total (?:cost|price|amount)")
_OF_THINGS = Pattern(r"\b(?:how many|total number of) (?:total )?(?P<things>[a-z]{3,}?)s\b")
_NUMBER = rf"(?P<number>\d[\d,]*(?:\.\d+)?(?<!,)|{'|'.join(SPELT)})"
_RANGE = r"(?P<range>\d[\d,]*(?:-|–| to | or )[$£€]?)?"


def total_of(question: Question, passages: Sequence[Passage]) -> Answer | None:
    """None if there is any doubt about which amounts are meant."""
    if not _ASKS_FOR_A_TOTAL.found_in(question.text) or _ASKS_FOR_MORE.found_in(question.text):
        return None
    if things := _OF_THINGS.compiled.search(question.text):
        amount = rf"\b{_RANGE}{_NUMBER}[ -](?P<unit>{things['things']})s?\b(?! ago)"
    elif _OF_MONEY.found_in(question.text):
        amount = rf"(?P<unit>[$£€]){_RANGE}{_NUMBER}\b(?! ?(?:k|m|million|thousand|each|per|a \w+)\b)"
    else:
        return None
    told = [each for each in passages if each.source.role == "user" and (each.bearing or _COUNTS - 1) >= _COUNTS]
    found = [
        [match for sentence in sentences(each.safe_text) for match in re.finditer(amount, sentence, re.I)]
        for each in sorted(told, key=lambda each: each.source.written)
    ]
    amounts = [each[0] for each in found if len(each) == 1 and not each[0]["range"]]
    values = [_value(each["number"]) for each in amounts]
    # The same amount twice may be one thing that was told twice.
    if len(set(values)) < max(2, len(told)) or len({each["unit"].lower() for each in amounts}) > 1:
        return None
    form = f"{{:,}} {things['things']}s" if things else f"{amounts[0]['unit']}{{:,}}"
    parts = " + ".join(f"{value:,}" for value in values)
    steps = "\n".join(f"You wrote “{shorten(each.string, _LONGEST_QUOTE)}”" for each in amounts)
    text = f"What I found adds up to {form.format(sum(values))} ({parts})."
    return Answer(text, steps, whole=len(sentences(question.text)) == 1)


def _value(number: str) -> Decimal:
    return Decimal(number.replace(",", "") if number[0].isdigit() else 1 + SPELT.index(number.lower()))
