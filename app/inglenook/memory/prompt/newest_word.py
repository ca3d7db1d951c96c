"""Where a saved fact and an old chat both answer a question about the user's life, has the reply go by the newer.

A small model answers from whichever shares more words with the question, whatever their dates and order. So if the
fact is newer, the reply begins with it. Its sentence is left open, since the chat may only add to it.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from inglenook.memory.prompt.answering_fact import answering_fact
from inglenook.memory.reading.requests.topics import about_the_named, terms_of
from inglenook.memory.reading.rewording import third_person
from inglenook.memory.reading.rewording.lines import as_line
from inglenook.memory.recall import Answer, Scores
from inglenook.memory.recall.newer_statements import ANSWERS, UPDATED
from inglenook.memory.recall.personal_details import detail_asked
from inglenook.memory.recall.query import Statement
from inglenook.vault.records import Fact

_NEXT_QUESTION = re.compile(r",? and (?=wh(?:at|ich|o|ere)|how\b)", re.IGNORECASE)


@dataclass(frozen=True)
class NewestWord:
    """`overtaken` is a fact that a chat has answered since. Repeated beside the message, it would win."""

    opening: Answer | None = None
    overtaken: Fact | None = None


def newest_word(
    message: str, facts: Sequence[Fact], recalled: Sequence[Statement], earlier: Sequence[str], scores: Scores
) -> NewestWord:
    """`earlier` are the user's messages in this chat. Any but a question may correct a fact, or begin a game."""
    if not (recalled and (whole := detail_asked(message)) and whole.is_sure and all(map(detail_asked, earlier))):
        return NewestWord()
    lines: list[str] = []
    for question in _NEXT_QUESTION.split(whole.words):
        if not (detail_asked(question) and (fact := answering_fact(question, facts, scores))):
            continue
        terms = terms_of(question)
        since = {third_person(each.text): each.text for each in recalled if each.written > fact.as_of}
        # Where a sister lives has no bearing on where the user does.
        newer = [since[text] for text in about_the_named(terms, [*since])]
        if any(score >= ANSWERS for score in scores(question, newer) or ()):
            return NewestWord(UPDATED, fact)
        may_have_changed = any(term.is_in(text) for term in terms for text in newer)
        if not may_have_changed and any(each.written < fact.as_of for each in recalled):
            lines.append(as_line(fact.text))
    return NewestWord(Answer(". ".join(dict.fromkeys(lines))) if lines else None)
