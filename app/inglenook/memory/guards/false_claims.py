"""Keeps a streamed reply from claiming a save or a deletion that did not happen, or the user's life as its own."""

import re
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from inglenook.memory.reading.requests import replies
from inglenook.memory.text.folding import folded
from inglenook.memory.text.languages import LANGUAGES, in_any

if TYPE_CHECKING:
    import regex

_ASSENT = rf"(?:{in_any(lambda language: language.claims.assent)}[,.!:]? +){{0,3}}"
_AND = f"(?:{in_any(lambda language: language.words.conjunction)}|but|so)"
_SPEAKER = in_any(lambda language: language.claims.speaker)
_SENTENCE_START = rf"(?<=^\s*|[.!?:][\"')*]* +|\n *)[*_(\[¡]{{0,2}}{_ASSENT}"
_MID_SENTENCE = rf"(?P<joint>(?:[,;]| ?[–—]| -) ?(?:{_AND} )?| {_AND} )(?={_SPEAKER})"
_ROLE = r"\bas an? (?:[\w'-]{1,20} ){0,3}(?!myself)(?P<role>[\w-]{3,20}?)(?: myself)?, (?=I\b[' ])"
# A stream is cut before the next sentence is seen, and closing Markdown goes with the claim.
_SENTENCE_END = re.compile(r"[.!?]+[\"')\]*_]*(?=\s)|(?=\n)")


@cache
def _claims(saved: bool, forgot: bool) -> "regex.Pattern[str]":
    # Unlike `re`, this can tell that a text might still become a match.
    import regex

    groups = []
    if not saved:
        groups += [f"(?P<not_saved_{code}>{language.claims.saves})" for code, language in LANGUAGES.items()]
    if not forgot:
        groups += [f"(?P<not_forgotten_{code}>{language.claims.deletions})" for code, language in LANGUAGES.items()]
    claim = f"(?:{_SENTENCE_START}|{_MID_SENTENCE})(?:{'|'.join(groups) or '(?!)'})"
    return regex.compile(f"{claim}|{_ROLE}", regex.IGNORECASE)


class ClaimGuard:
    """Feed it the reply piece by piece and show what comes back. `saved` and `forgot` say what really happened.

    The first false claim of each kind gives way to a true sentence, and later ones are dropped. "As a nurse, I…" loses
    its opening when `facts` say that the nurse is the user.
    """

    def __init__(self, saved: bool, forgot: bool, facts: Sequence[str] = ()) -> None:
        self._facts = facts
        self._claims = _claims(saved, forgot)
        self._text = ""
        self._folded = ""
        self._passed = 0
        self._corrected: set[str] = set()

    def feed(self, piece: str) -> str:
        self._text += piece
        self._folded += folded(piece)
        return self._release(self._folded, ended=False)

    def finish(self) -> str:
        # A reply that is cut short has still made its claim.
        return self._release(f"{self._folded}.\n", ended=True)

    def _release(self, text: str, ended: bool) -> str:
        shown = ""
        while found := self._claims.search(text, self._passed, partial=not ended):
            shown += self._pass_to(found.start())
            role = None if found.partial else found["role"]
            if self._is_quoted(found.start()) or (role and not self._is_the_users(role)):
                if found.start() >= len(self._text):
                    break
                shown += self._pass_to(found.start() + 1)
                continue
            if role:
                self._passed = found.end()
                continue
            end = None if found.partial else _SENTENCE_END.search(text, found.end() - 1)
            if end is None:
                return shown
            shown += self._correction(found)
            self._passed = end.end()
        return shown + self._pass_to(len(self._text))

    def _pass_to(self, end: int) -> str:
        start, self._passed = self._passed, max(end, self._passed)
        return self._text[start:end]

    def _is_the_users(self, role: str) -> bool:
        named = re.compile(rf"\buser (?:is|was|works as) (?:[\w'-]+ ){{0,3}}{re.escape(role)}\b", re.IGNORECASE)
        return any(named.search(folded(fact)) for fact in self._facts)

    def _is_quoted(self, at: int) -> bool:
        """Code, and the speech of a character in a story, are not the assistant's own claims."""
        line = self._text[self._text.rfind("\n", 0, at) + 1 : at]
        in_speech = line.count('"') % 2 == 1 or line.count("“") > line.count("”")
        return in_speech or line.count("`") % 2 == 1 or self._text.count("```", 0, at) % 2 == 1

    def _correction(self, claim: "regex.Match[str]") -> str:
        name, language = next(key for key, said in claim.groupdict().items() if said and key != "joint").rsplit("_", 1)
        truth = "" if name in self._corrected else replies.sentence(name, language)
        self._corrected.add(name)
        return f". {truth}".rstrip() if claim["joint"] else truth
