"""Keeps the facts beside a draft from changing with every word, since each change makes the model read it again."""

from collections.abc import Sequence
from dataclasses import replace

from inglenook.memory.relevant_facts.choosing import RelevantFacts, relevant_to
from inglenook.memory.relevant_facts.subjects import POSSIBLE, Subjects, Tagger
from inglenook.vault.records import Fact

_FEW_WORDS = 40


class SteadyChooser:
    """As a draft grows, it keeps a subject for as long as that is possible, and the order of that subject's facts.

    It still gains every likely subject, since a missing fact costs the user more than a wait does.
    """

    def __init__(self, tagger: Tagger) -> None:
        self._tagger = tagger
        self._last: tuple[str, Subjects] = "", {}

    def on(self, text: str, earlier: Sequence[str], facts: Sequence[Fact]) -> RelevantFacts:
        if not facts:
            return RelevantFacts()
        tagger, (before, held) = self._tagger, self._last
        own, plain = tagger.of_message(text), relevant_to(text, earlier, facts, tagger)
        self._last = text, own
        if not (before and text.startswith(before) and len(text) - len(before) <= _FEW_WORDS):
            return plain
        kept = own | {label: held[label] for label in tagger.of_message(text, POSSIBLE) if label in held}
        steady = plain if kept == own else relevant_to(text, earlier, facts, tagger, kept)
        # Where more facts bear on the same subjects than there is room for, one will do as well as another.
        lost, risky = set(plain.facts) - set(steady.facts), {*plain.hazards, *plain.watched}
        if any(fact.sensitive or fact in risky or kept.keys() != own.keys() for fact in lost):
            return plain
        self._last = text, kept
        return replace(plain, facts=steady.facts)

    def clear(self) -> None:
        self._last = "", {}
