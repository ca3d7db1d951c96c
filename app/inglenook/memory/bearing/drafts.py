"""Keeps the facts beside a draft from changing with every word, since each change makes the model read it again."""

from collections.abc import Sequence
from dataclasses import replace

from inglenook.memory.bearing.choosing import Bearing, bearing_on
from inglenook.memory.bearing.subjects import POSSIBLE, SURE, Subjects, Tagger
from inglenook.vault.records import Fact

_FEW_WORDS = 40


class SteadyBearing:
    """As a draft grows, it gains a subject once that is sure, and keeps it while it is possible.

    A message that comes whole has its likely subjects. So has any whose hazards or sensitive facts would be lost.
    """

    def __init__(self, tagger: Tagger) -> None:
        self._tagger = tagger
        self._last: tuple[str, Subjects] = "", {}

    def on(self, text: str, earlier: Sequence[str], facts: Sequence[Fact]) -> Bearing:
        if not facts:
            return Bearing()
        tagger, (before, held) = self._tagger, self._last
        own, plain = tagger.of_message(text), bearing_on(text, earlier, facts, tagger)
        self._last = text, own
        if not (before and text.startswith(before) and len(text) - len(before) <= _FEW_WORDS):
            return plain
        possible = tagger.of_message(text, POSSIBLE).items()
        kept = {label: held.get(label, chance) for label, chance in possible if label in held or chance >= SURE}
        steady = plain if kept == own else bearing_on(text, earlier, facts, tagger, kept)
        risky = {*plain.hazards, *plain.watched}
        if any(fact not in steady.facts for fact in plain.facts if fact.sensitive or fact in risky):
            return plain
        self._last = text, kept
        return replace(plain, facts=steady.facts)

    def clear(self) -> None:
        self._last = "", {}
