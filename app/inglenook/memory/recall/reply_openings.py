"""How the reply to a question about the past begins, where a small model would otherwise go wrong."""

from collections.abc import Sequence
from datetime import date

from inglenook.memory.recall.newer_statements import UPDATED, is_updated
from inglenook.memory.recall.passages import Passage
from inglenook.memory.recall.personal_details import detail_asked
from inglenook.memory.recall.query import Answer
from inglenook.memory.recall.question import RecallQuestion
from inglenook.memory.recall.totals import total_of
from inglenook.memory.recall.unmatched_names import missing
from inglenook.memory.text.patterns import Pattern

# Scores by the ranker.
_ON_THE_SUBJECT, _ANSWERS = -10.0, 0.0
# Without these, it lists the things or explains its method, and may never come to the figure.
_COUNTED, _FIGURED = Answer("By my count, the answer is"), Answer("The answer is")
_HOW_MANY = Pattern(r"^how many\b")
_HOW_MUCH = Pattern(r"^(?:how much|what (?:is|was) the (?:total|average|difference)|what percent)")


def opening_for(question: RecallQuestion, passages: Sequence[Passage], today: date) -> Answer | None:
    """`passages` are those that are quoted."""
    if is_updated(question, passages):
        return UPDATED
    chats = {each.source.chat_id for each in passages if each.source.role == "user" and each.bearing is not None}
    if len(chats) < 2 or not (detail := detail_asked(question.text)) or not detail.is_sure:
        return None
    if total := total_of(question, passages, today):
        return total
    # Once it has begun so, the model must give a figure, whatever the passages are about.
    best = max(each.bearing for each in passages if each.bearing is not None)
    if best < _ON_THE_SUBJECT or (best < _ANSWERS and missing(question.text, [each.text for each in passages])):
        return None
    if _HOW_MANY.opens(detail.words):
        return _COUNTED
    # "How much did I pay?" names nothing, and so is about the open chat.
    return _FIGURED if _HOW_MUCH.opens(detail.words) and (question.gathers or missing(question.text, [])) else None
