"""Where a saved fact and an old chat both answer a question about the user's life, has the reply go by the newer.

A small model answers from whichever shares more words with the question, whatever their dates and order. So the reply
begins with the fact itself. Its sentence is left open, since the chat may only add to it.
"""

import re
from collections.abc import Sequence

from inglenook.memory.prompt.abstention import is_answered_by
from inglenook.memory.reading.requests.topics import terms_of
from inglenook.memory.reading.rewording.lines import as_line, as_said
from inglenook.memory.recall import Answer, Scores
from inglenook.memory.recall.newer_statements import ANSWERS, UPDATED, wants_the_latest
from inglenook.memory.recall.personal_details import Detail, detail_asked
from inglenook.memory.recall.query import Statement
from inglenook.memory.text.patterns import Pattern, any_word
from inglenook.memory.text.stems import stems
from inglenook.vault.records import Fact

_MOST_FACTS = 2
# The ranker's scores for two equally good answers differ by up to this.
_AS_GOOD = 1.0
_NEXT_QUESTION = re.compile(r",? and (?=wh(?:at|ich|o|ere)|how\b)", re.IGNORECASE)
_PAST = any_word(r"did|was|were|had|ha(?:ve|s) (?:I|we|my|our)(?!.* got\b)")
_SEVERAL = Pattern(r"\b(?:are (?:my|our)|how many|\w+[^s\W]s (?:do|does|am|are|have|has))\b")


def newest_word(
    message: str, facts: Sequence[Fact], recalled: Sequence[Statement], here: Sequence[str], scores: Scores
) -> Answer | None:
    """`here` are the user's earlier messages in this chat, which may be newer than any fact."""
    if not (recalled and (whole := detail_asked(message)) and whole.is_sure):
        return None
    leading: list[Fact] = []
    for detail in filter(None, map(detail_asked, _NEXT_QUESTION.split(whole.words))):
        if not (answering := _answering(detail, facts, here)):
            continue
        of_facts = scores(detail.words, [as_said(fact.text) for fact in answering])
        of_chats = scores(detail.words, [each.text for each in recalled])
        if of_facts is None or of_chats is None:
            return None
        scored, as_of = list(zip(of_chats, recalled, strict=True)), answering[-1].as_of
        if any(score >= ANSWERS and each.written > as_of for score, each in scored):
            return UPDATED
        older = [score for score, each in scored if each.written < as_of]
        # The ranker is fair only to a fact in the question's own words: "my dog", and not "a whippet".
        is_comparable = all(_has_the_words(fact, detail) for fact in answering)
        if older and not (is_comparable and max(of_facts) < max(older) - _AS_GOOD):
            leading += answering
    return Answer(". ".join(as_line(fact.text) for fact in dict.fromkeys(leading))) if leading else None


def _answering(detail: Detail, facts: Sequence[Fact], here: Sequence[str]) -> list[Fact]:
    """Oldest first. Nothing, unless the question is about one thing as it is now."""
    words = detail.words
    if not wants_the_latest(words) or _PAST.found_in(words) or _SEVERAL.found_in(words):
        return []
    terms = terms_of(words)
    if any(term.is_in(text) for text in here if not detail_asked(text) for term in terms):
        return []
    found = sorted((fact for fact in facts if is_answered_by(detail, [fact.text])), key=lambda fact: fact.as_of)
    # A new allergy does not replace an old one, and a plan says nothing of how things are.
    if len(found) > _MOST_FACTS or any(fact.sensitive or fact.category == "health" or fact.due for fact in found):
        return []
    return found


def _has_the_words(fact: Fact, detail: Detail) -> bool:
    return all(term.word in stems(fact.text) for term in terms_of(detail.words))
