"""Recognises text that repeats a fact, so that forgetting can follow the fact beyond its source messages."""

import re
from dataclasses import dataclass

from inglenook.memory.prose import in_first_person, sentences

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff\u0e00-\u0e7f"
_WORD = re.compile(rf"[{_UNSPACED}]+|\d[\d,.:/]*\d|[^\W_{_UNSPACED}]+")
_SECOND_PERSON = re.compile(
    r"\b(?:you|your|yours|user|du|dein\w*|ihr\w*|tu|ton|ta|tes|vous|votre|tus|usted)\b|你|あなた", re.IGNORECASE
)
_PLAIN = """
    a about all also always an and any anything are as at be been being but by called can currently did do does don
    doesn each every everything for from get gets go goes got had has have having he her his i if in into is it its
    just like likes live lives lived love loves me mine mentioned my named never no not now of often on one only or
    our own owns prefer prefers really said say says she so some take takes than that the their them there they thing
    things this to told us use user uses usually very want wants was we were what when where which who will with work
    works would you your der die das den dem des ein eine einen einem einer ist sind hat habe heißt und nicht von mit
    im ich mein meine nutzer nutzers nutzerin benutzer benutzers wohnt le la les un une de du est et ne pas en je mon
    ma mes que qui au utilisateur utilisatrice appelle habite el los las una del es se su mi yo con por para usuario
    usuaria llama tiene vive
"""
_PLAIN_WORDS = frozenset(_PLAIN.split())


@dataclass(frozen=True)
class Trace:
    """The stems that carry a statement. `values` are its names and numbers, or failing those its last word.

    `rare` are the values that few chats mention, and that so point to this statement.
    """

    stems: frozenset[str]
    values: frozenset[str]
    named: bool
    rare: frozenset[str] = frozenset()

    @classmethod
    def of(cls, statement: str) -> "Trace":
        words = [word for word in _words(statement) if word.casefold() not in _PLAIN_WORDS and len(word) > 1]
        names = [word for word in words if not word.islower() and not statement.startswith(word)]
        return cls(frozenset(map(_stem, words)), frozenset(map(_stem, names or words[-1:])), bool(names))

    def hinted_in(self, text: str) -> bool:
        """Enough for a text that is known to have had the fact before it."""
        return bool(self.values & stems_in(text)) or self.stated_in(text)

    def stated_in(self, text: str) -> bool:
        """Enough for any text."""
        for sentence in sentences(text):
            shared = self.stems & stems_in(sentence)
            personal = bool(shared) and (in_first_person(sentence) or bool(_SECOND_PERSON.search(sentence)))
            if shared & self.rare and (self.named or personal):
                return True
            if (personal and 3 * len(shared) >= 2 * len(self.stems)) or 1 < len(shared) == len(self.stems):
                return True
        return False

    def removed_from(self, text: str) -> str:
        return " ".join(sentence for sentence in sentences(text) if not self.stems & stems_in(sentence))


def stems_in(text: str) -> set[str]:
    return set(map(_stem, _words(text)))


def _words(text: str) -> list[str]:
    words = []
    for word in _WORD.findall(text):
        # Scripts without spaces are compared in overlapping pairs.
        unspaced = len(word) > 2 and re.match(f"[{_UNSPACED}]", word)
        words += [word[at : at + 2] for at in range(len(word) - 1)] if unspaced else [word]
    return words


def _stem(word: str) -> str:
    return re.sub(r"(?<=\w{3})(?:ing|ed|es|e|(?<!s)s)$", "", word.lower())
