"""Reading the user's answer to "Which one should I forget?"."""

import re
from collections.abc import Sequence

from inglenook.memory.reading.requests.topics import terms_of
from inglenook.memory.text.folding import lowered
from inglenook.memory.text.languages import LANGUAGES, in_any
from inglenook.memory.text.patterns import Pattern, any_word
from inglenook.vault.records import Fact

_LONGEST = 120
_NO = in_any(lambda language: language.picking.none)
_NONE = Pattern(rf"(?:{_NO}(?: {in_any(lambda language: language.picking.after_none)})* ?)+")
_YES = any_word(in_any(lambda language: language.picking.yes))
_ALL = any_word(in_any(lambda language: language.picking.every))
_SPARING = any_word(in_any(lambda language: language.picking.sparing))
_FILLER = any_word(in_any(lambda language: language.picking.filler))
_LAST = in_any(lambda language: language.picking.last)
_PLACES = [place for language in LANGUAGES.values() for place in enumerate(language.picking.places.split(), 1)]


def agrees(answer_text: str) -> bool | None:
    """For a question of yes or no. None if the text is neither."""
    answer = _plain(answer_text)
    if not answer or _NONE.covers(answer):
        return False if answer else None
    return True if _only_assents(answer) and (_YES.found_in(answer) or _ALL.found_in(answer)) else None


def pick(answer_text: str, candidates: Sequence[Fact]) -> tuple[Fact, ...] | None:
    """The facts chosen, which may be none. None if the text is no clear answer, and so an ordinary message."""
    if not (answer := _plain(answer_text)):
        return None
    if _NONE.covers(answer):
        return ()
    if _SPARING.found_in(answer):
        return None
    words = _FILLER.compiled.sub(" ", _YES.compiled.sub(" ", answer)).split()
    if _only_assents(answer):
        if _ALL.found_in(answer) or (len(candidates) == 1 and _YES.found_in(answer)):
            return tuple(candidates)
        return (candidates[0],) if answer in ("one", "number one") else None
    places = [_place(word, len(candidates)) for word in words]
    if re.fullmatch(r"(?:the )?first (?:two|three)", answer):
        places = list(range(1, places[1] + 1))
    if all(places):
        chosen = tuple(fact for place, fact in enumerate(candidates, 1) if place in places)
        return chosen if max(places) <= len(candidates) else None
    terms = terms_of(" ".join(words))
    named = tuple(fact for fact in candidates if terms and all(term.is_in(fact.text) for term in terms))
    return named if len(named) == 1 else None


def _plain(answer_text: str) -> str:
    """Nothing for a text that cannot be an answer."""
    is_answer = len(answer_text) <= _LONGEST and "?" not in answer_text
    return " ".join(re.findall(r"[\w']+", lowered(answer_text))) if is_answer else ""


def _only_assents(answer: str) -> bool:
    return not _FILLER.compiled.sub("", _YES.compiled.sub("", _ALL.compiled.sub("", answer))).strip()


def _place(word: str, count: int) -> int:
    """Counted from 1, or 0 for a word that names no place."""
    if word.isdecimal():
        return int(word) if len(word) < 3 else 0
    if re.fullmatch(_LAST, word):
        return count
    return next((place for place, names in _PLACES if re.fullmatch(names, word)), 0)
