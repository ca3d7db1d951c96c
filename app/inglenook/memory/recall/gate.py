"""Decides whether what was found bears on the message, and how much of it does."""

import re

from inglenook.memory.recall.candidates import Candidates
from inglenook.memory.recall.passages import Passage
from inglenook.memory.recall.question import Aim, RecallQuestion, is_other_language
from inglenook.memory.text.folding import straightened
from inglenook.vault.sources import Kind

# For each aim: the share of the question's words, or else the similarity, that one of the best passages must reach.
_ENOUGH = {Aim.BACKWARD: (0.2, 0.25), Aim.PERSONAL: (0.2, 0.3), Aim.UNSURE: (0.5, 0.48)}
_ENOUGH_TO_FOLLOW = 0.3
_BEST = 12
# A passage this many points behind the best is not worth its reading time.
_MARGIN = 9.0
_USER_TELLS = re.compile(r"\b(?:i|my|we|our)\b[^?.!]*(?:[.!]|$)|\b(?:my|i'm|i am|i have)\b", re.I)
_ASSISTANT_TELLS = re.compile(
    r"\b(?:my|i'm \w+ing|i've been|(?:i|we) (?:love|like|enjoy|went|had|got|took|made|saw|\w{3,}ed))\b", re.I
)


def admit(
    question: RecallQuestion, candidates: Candidates, ranked: list[Passage], chat_id: int | None
) -> list[Passage]:
    """The passages to quote, best first; none if even the best are beside the point."""
    gate = _Gate(question, candidates, chat_id)
    eligible = [passage for passage in ranked if gate.aim_for(passage) > Aim.GENERAL]
    opening = [passage for passage in eligible[:_BEST] if gate.opens_for(passage)]
    if not opening:
        return []
    floor = eligible[0].score - _MARGIN
    chats = {passage.source.chat_id for passage in opening} - {None}
    return [passage for passage in eligible if passage.score >= floor and gate.lets_follow(passage, chats)]


class _Gate:
    def __init__(self, question: RecallQuestion, candidates: Candidates, chat_id: int | None) -> None:
        self._question, self._candidates, self._chat_id = question, candidates, chat_id

    def aim_for(self, passage: Passage) -> Aim:
        """Saved facts and this chat's own turns need less of an invitation than other chats do."""
        aim = self._question.aim
        if passage.source.kind == Kind.FACT:
            return max(aim, Aim.PERSONAL if self._question.is_about_user else Aim.UNSURE)
        return max(aim, Aim.UNSURE) if self._is_own(passage) else aim

    def opens_for(self, passage: Passage) -> bool:
        """Unless the message looks back, an old answer to a like question is no reason to recall."""
        aim, rarity = self.aim_for(passage), self._candidates.rarity
        if aim < Aim.BACKWARD and not (self._is_own(passage) or _is_personal(passage)):
            return False
        share, similarity = _ENOUGH[aim]
        return (
            self._holds(passage, share)
            or (passage.similarity or 0) >= similarity
            or (aim > Aim.UNSURE and self._is_in_period(passage) and (not rarity or self._is_on_subject(passage)))
        )

    def lets_follow(self, passage: Passage, chats: set[int | None]) -> bool:
        """Keeps the unrelated out even when the vault is so small that everything ranks."""
        if self.opens_for(passage):
            return True
        if self.aim_for(passage) == Aim.UNSURE:
            # A later word on the same person or thing seldom repeats as much of the question as the first did.
            is_linked = passage.source.chat_id in chats or self._holds(passage, _ENOUGH_TO_FOLLOW)
            return is_linked and (self._is_own(passage) or _is_personal(passage))
        return passage.source.chat_id in chats or self._is_on_subject(passage)

    def _holds(self, passage: Passage, share: float) -> bool:
        rarity = self._candidates.rarity
        return bool(passage.held) and sum(rarity[term] for term in passage.held) >= share * sum(rarity.values())

    def _is_own(self, passage: Passage) -> bool:
        return self._chat_id is not None and passage.source.chat_id == self._chat_id

    def _is_on_subject(self, passage: Passage) -> bool:
        in_chat = self._candidates.held_in_chat.get(passage.source.chat_id or 0)
        return bool(passage.held or in_chat or (passage.similarity or 0) >= _ENOUGH[Aim.BACKWARD][1])

    def _is_in_period(self, passage: Passage) -> bool:
        period = self._question.period
        return bool(period and period.nearness(passage.source.written) > 0.7)


def _is_personal(passage: Passage) -> bool:
    """Whether it tells of somebody's life."""
    text, source = straightened(passage.text), passage.source
    if source.role == "user":
        return bool(_USER_TELLS.search(text)) or (is_other_language(text) and not text.rstrip().endswith(("?", "？")))
    return bool(_ASSISTANT_TELLS.search(text)) if source.role else source.kind != Kind.PAGE
