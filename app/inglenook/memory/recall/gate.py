"""Decides whether what was found bears on the message, and how much of it does."""

import re

from inglenook.memory.recall.candidates import Candidates
from inglenook.memory.recall.passages import Passage
from inglenook.memory.recall.question import Aim, Question
from inglenook.vault.sources import Kind

# For each aim: the share of the question's words, or else the similarity, that one of the best passages must reach.
_ENOUGH = {Aim.BACKWARD: (0.15, 0.2), Aim.PERSONAL: (0.3, 0.28), Aim.UNSURE: (0.6, 0.5)}
_BEST = 8
# A passage this many points behind the best is not worth its reading time.
_MARGIN = 8.0
_TELLS_OF_SELF = re.compile(r"\b(?:i|my|me|we|our)\b[^?.!]*(?:[.!]|$)|[^\W\x00-\x7f]", re.I)


def admit(question: Question, candidates: Candidates, ranked: list[Passage], chat_id: int | None) -> list[Passage]:
    """The passages to quote, best first; none if even the best are beside the point."""
    eligible = [(each, aim) for each in ranked if (aim := _aim_for(each, question, chat_id)) > Aim.GENERAL]
    if not any(_is_enough(passage, aim, question, candidates) for passage, aim in eligible[:_BEST]):
        return []
    floor = eligible[0][0].score - _MARGIN
    return [
        passage
        for passage, aim in eligible
        if passage.score >= floor
        and (
            _is_connected(passage, question, candidates)
            if aim > Aim.UNSURE
            else _is_enough(passage, aim, question, candidates)
        )
    ]


def _aim_for(passage: Passage, question: Question, chat_id: int | None) -> Aim:
    """Saved facts and this chat's own turns need less of an invitation than other chats do."""
    source = passage.source
    if source.kind == Kind.FACT:
        return max(question.aim, Aim.PERSONAL if question.is_about_user else Aim.UNSURE)
    if chat_id is not None and source.chat_id == chat_id:
        return max(question.aim, Aim.UNSURE)
    if question.aim == Aim.UNSURE and not (source.role == "user" and _TELLS_OF_SELF.search(passage.text)):
        return Aim.GENERAL
    return question.aim


def _is_enough(passage: Passage, aim: Aim, question: Question, candidates: Candidates) -> bool:
    share, similarity = _ENOUGH[aim]
    if aim == Aim.BACKWARD and _is_in_period(passage, question):
        return True
    total = sum(candidates.rarity.values())
    if total and sum(candidates.rarity[term] for term in passage.held) >= share * total:
        return True
    return (passage.similarity or 0) >= similarity


def _is_connected(passage: Passage, question: Question, candidates: Candidates) -> bool:
    """Keeps the unrelated out even when the vault is so small that everything ranks."""
    source = passage.source
    return bool(
        passage.held
        or candidates.held_in_chat.get(source.chat_id or 0)
        or (passage.similarity or 0) >= _ENOUGH[Aim.BACKWARD][1]
        or _is_in_period(passage, question)
    )


def _is_in_period(passage: Passage, question: Question) -> bool:
    return bool(question.period and question.period.nearness(passage.source.written) > 0.7)
