"""Adds or subtracts amounts that the user told in several chats, where each message gives exactly one."""

import re
from collections.abc import Sequence
from datetime import date
from decimal import Decimal

from inglenook.memory.recall.passages import Passage
from inglenook.memory.recall.query import Answer
from inglenook.memory.recall.question import RecallQuestion
from inglenook.memory.recall.time_wording import SPELT, day_of, written
from inglenook.memory.recall.unmatched_names import missing
from inglenook.memory.text.patterns import Pattern, any_word
from inglenook.memory.text.prose import sentences

# The ranker's score for a passage whose amount counts.
_COUNTS, _MARGIN = -6.0, 2.0
_ASKS_FOR_A_TOTAL = any_word(r"total|altogether|combined|in all|how many \w+ did I spend")
_ASKS_FOR_A_DIFFERENCE = any_word(r"^how (?:much|many) (?:more|less|fewer)|the difference")
_ASKS_FOR_MORE = any_word(r"more|less|fewer|than|difference|average|percent\w*|each|per|saved?|left|should|if")
_OF_MONEY = any_word(
    r"how much (?:\w+ )?(?:money|did|have|was)|(?:total|difference in) (?:cost|price|amount)"
    r"|how much (?:more|less) expensive"
)
# An amount that was only thought of.
_NOT_PAID = any_word(r"budget\w*|quoted?|estimate[sd]?|afford|would|will|\w+'ll|might|if|up to|refund\w*|sav(?:e|ing)")
_OF_THINGS = Pattern(r"\b(?:how many|total number of) (?:total |more |fewer )?(?P<things>[a-z]{3,}?)s\b")
_NUMBER = rf"(?P<number>\d[\d,]*(?:\.\d+)?(?<!,)|{'|'.join(SPELT)})"
_RANGE = r"(?P<range>\d[\d,]*(?:-|–| to | or )[$£€]?)?"


def total_of(question: RecallQuestion, passages: Sequence[Passage], today: date) -> Answer | None:
    """None if there is any doubt about which amounts are meant."""
    text = question.text
    subtracts = _ASKS_FOR_A_DIFFERENCE.found_in(text)
    if not (subtracts or (_ASKS_FOR_A_TOTAL.found_in(text) and not _ASKS_FOR_MORE.found_in(text))):
        return None
    if things := _OF_THINGS.compiled.search(text):
        amount = rf"\b{_RANGE}{_NUMBER}[ -](?P<unit>{things['things']})s?\b(?! ago)"
    elif _OF_MONEY.found_in(text):
        rate = "" if subtracts else r"|each|per|a \w+"
        amount = rf"(?P<unit>[$£€]){_RANGE}{_NUMBER}\b(?![.,]\d| ?(?:k|m|million|thousand{rate})\b)"
    else:
        return None
    told = _amounts(amount, passages)
    amounts = [each for _, each in told]
    if not subtracts and (any(_NOT_PAID.found_in(each.string) for each in amounts) or _is_mixed(text, told)):
        return None
    values = [_value(each["number"]) for each in amounts]
    # The same amount twice may be one thing that was told twice.
    if len(set(values)) < max(2, len(values)) or len({each["unit"].lower() for each in amounts}) > 1:
        return None
    form = f"{{:,}} {things['things']}s" if things else f"{amounts[0]['unit']}{{:,}}"
    if not subtracts:
        said = f"What I found adds up to {form.format(sum(values))} ({' + '.join(f'{each:,}' for each in values)})."
    elif len(values) == 2:
        less, more = sorted(values)
        said = f"The difference is {form.format(more - less)} ({more:,} − {less:,})."
    else:
        return None
    steps = (
        f"On {written(day_of(each.source.written) or today, today)} you wrote “{found[0]}”." for each, found in told
    )
    return Answer(said, "\n".join(steps), whole=len(sentences(text)) == 1)


def _is_mixed(question: str, told: Sequence[tuple[Passage, re.Match[str]]]) -> bool:
    """Whether some passages name what was asked about, while another names none of it."""
    things, left_out = len(missing(question, [])), [len(missing(question, [each.text])) for each, _ in told]
    return things in left_out and min(left_out) < things


def _amounts(amount: str, passages: Sequence[Passage]) -> list[tuple[Passage, re.Match[str]]]:
    """One from each passage that counts, oldest first. None at all if such a passage has several, or none."""
    found = [
        (each.bearing, each, [match for part in sentences(each.safe_text) for match in re.finditer(amount, part, re.I)])
        for each in sorted(passages, key=lambda each: each.source.written)
        if each.source.role == "user" and each.bearing is not None and each.bearing >= _COUNTS
    ]
    weakest = min((score for score, _, matches in found if matches), default=0)
    counted = [(each, matches) for score, each, matches in found if matches or score > weakest - _MARGIN]
    is_plain = all(len(matches) == 1 and not matches[0]["range"] for _, matches in counted)
    return [(each, matches[0]) for each, matches in counted] if is_plain else []


def _value(number: str) -> Decimal:
    return Decimal(number.replace(",", "") if number[0].isdigit() else 1 + SPELT.index(number.lower()))
