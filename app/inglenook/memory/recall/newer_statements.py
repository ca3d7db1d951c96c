"""Notices that the user has answered a question twice, so that the newer statement is the one that holds.

Left alone, a small model adds "I've tried three" to the later "I've tried five so far", and answers eight.
"""

import re
from collections.abc import Sequence

from inglenook.memory.recall.passages import Passage
from inglenook.memory.recall.personal_details import detail_asked
from inglenook.memory.recall.query import Answer
from inglenook.memory.recall.question import RecallQuestion
from inglenook.memory.text.patterns import Pattern, any_word

# The ranker's score for a passage that answers by itself, and for one that gives a count.
ANSWERS, _COUNTS, _MARGIN = -2.5, -6.0, 9.0
_ASKS = Pattern(r"(?:(?:at|in|on|for) )?(?:(?:what|where|who)s?|which|how (?:many|much|often|long|old|far))\b[^?]*\?*")
_WANTS_MORE_THAN_THE_LATEST = any_word(
    r"previous(?:ly)?|former(?:ly)?|before|used to|(?:initial|original)(?:ly)?|first|earlier|when|and|or|than|compared"
    r"|difference|change[sd]?|total|altogether|combined|average|across|including|both|all|different|should|can|if"
)
_RUNNING_COUNT = Pattern(r"how many\b.*?\b(?:ha(?:ve|s)|do(?:es)?|are|is)\b")
_NUMBER = r"(?<![\w/$£€'.-])(?:\d[\d,]*|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|twice)(?![\w/])"
_COUNT = Pattern(rf"{_NUMBER}(?:[ -](?P<unit>day|week|month|year|hour|minute))?")
# "I have three chillies too" adds to the two tomatoes.
_ADDS = Pattern(
    rf"\b(?:another|also (?:have|got)) {_NUMBER}|{_NUMBER}(?: more\b|(?: \w+){{1,3}} (?:too|as well)(?! \w))"
)
UPDATED = Answer("Going by what you told me most recently,")


def wants_the_latest(question: str) -> bool:
    return _ASKS.covers(question) and not _WANTS_MORE_THAN_THE_LATEST.found_in(question)


def is_updated(question: RecallQuestion, passages: Sequence[Passage]) -> bool:
    text = question.text
    if question.speaker < 0 or question.period or not wants_the_latest(text):
        return False
    judged = [(each.bearing, each) for each in passages if each.bearing is not None and each.source.role == "user"]
    floor = max((score for score, _ in judged), default=0) - _MARGIN
    if _RUNNING_COUNT.opens(text):
        answering = [each for score, each in judged if score >= max(floor, _COUNTS) and _has_count(each.text, text)]
        detail = detail_asked(text)
        if not (detail and detail.is_sure) or any(_ADDS.found_in(each.text) for each in answering):
            return False
    else:
        answering = [each for score, each in judged if score >= max(floor, ANSWERS) and not question.gathers]
    return len({each.source.chat_id for each in answering}) > 1


def _has_count(text: str, question: str) -> bool:
    units = (found["unit"] for found in _COUNT.compiled.finditer(text))
    return any(not unit or re.search(rf"how many {unit}", question, re.I) for unit in units)
