"""Puts the user's name where a streamed reply leaves a gap for it, which models do even when they were told it."""

import re
from collections.abc import Sequence

from inglenook.memory.reading.rewording.lines import as_said

_NAMED = re.compile(
    r"(?:My (?:full |first )?name is|I am (?:called|named)|I go by) ([^\W\d][\w'’.-]*(?: [^\W\d][\w'’.-]*){0,3})\.$"
)
_GAP = re.compile(r"\[(?:your|my|sender['’]s) (?:full |first )?name\]", re.IGNORECASE)
_OPEN = re.compile(r"\[[\w'’ ]{0,20}$")
_WANTS_GAPS = re.compile(r"\btemplate|\bplaceholder|\[", re.IGNORECASE)


def name_among(facts: Sequence[str]) -> str:
    """The fullest name that a fact gives the user, and of equals the last."""
    found = (_NAMED.match(as_said(fact)) for fact in reversed(facts) if re.search("name|called|goes by", fact))
    names = [each[1] for each in found if each and each[1][0].isupper() and each[1].split()[-1][0].isupper()]
    return max(names, key=lambda name: name.count(" "), default="")


class Signer:
    """Feed it the reply piece by piece and show what comes back."""

    def __init__(self, facts: Sequence[str], message: str) -> None:
        self._name = "" if _WANTS_GAPS.search(message) else name_among(facts)
        self._held = ""

    def feed(self, piece: str) -> str:
        if not self._name:
            return piece
        text = _GAP.sub(lambda _: self._name, self._held + piece)
        end = found.start() if (found := _OPEN.search(text)) else len(text)
        self._held = text[end:]
        return text[:end]

    def finish(self) -> str:
        held, self._held = self._held, ""
        return held
