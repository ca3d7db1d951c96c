"""A message that leans on the one before it."""

import re

from inglenook.memory.text.patterns import Pattern, any_word
from inglenook.tools.clauses import clauses
from inglenook.tools.dates.days import DAY
from inglenook.tools.numbers import CURRENCY_SIGNS, NUMBER, in_digits
from inglenook.tools.tool import AskedMessage

_LONGEST_CHAIN = 6
_LONGEST_BEFORE = 200
_INSTEAD = Pattern(
    r"(?P<lead>(?:and )?(?:what|how) about |and )?(?:(?:for|with|at|on|of|until|what if it'?s) )?"
    r"(?P<new>.+?)(?: instead)?"
)
_PERCENT = rf"{NUMBER} ?(?:%|per ?cent)"
_PLAIN = rf"(?<![\d.])(?!{_PERCENT}){NUMBER}"
_KINDS = (
    Pattern(rf"\b(?:{DAY})\b"),
    Pattern(_PERCENT),
    Pattern(rf"[{CURRENCY_SIGNS}]{NUMBER}"),
    Pattern(_PLAIN),
    Pattern(rf"{_PLAIN} ?[a-z°]+"),
)
_REFERS_BACK = any_word(r"that|it|then|those|each|^and|^what about|^now|^so")


def restated(asked: AskedMessage) -> str:
    """ "And 20%?" is the question before, with that in place of its only percentage. Others stay as they are."""
    if len(asked.text) > 40:
        return asked.text
    question = ""
    for message in [*asked.earlier[-_LONGEST_CHAIN:], asked.text]:
        question = _swapped(question, message) or message
    return question


def leant_on(asked: AskedMessage) -> str:
    """The last result or message, if it has figures and this one seems to speak of them."""
    before = asked.last_result or "".join(asked.earlier[-1:])
    is_wanted = len(before) <= _LONGEST_BEFORE and re.search(r"\d", before) and _REFERS_BACK.found_in(asked.text)
    return before if is_wanted else ""


def _swapped(question: str, message: str) -> str:
    parts = clauses(message) if len(message) <= 40 and 0 < len(question) <= _LONGEST_BEFORE else []
    found = _INSTEAD.compiled.fullmatch(in_digits(parts[0].core)) if parts else None
    if not found or not (found["lead"] or parts[0].is_question):
        return ""
    kind, question = next((each for each in _KINDS if each.covers(found["new"])), None), in_digits(question)
    if not kind or len(kind.compiled.findall(question)) != 1:
        return ""
    return kind.compiled.sub(lambda _: found["new"], question)
