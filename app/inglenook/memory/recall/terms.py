"""The words of a question, and the forms in which a text may hold them."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property

from inglenook.memory.text.folding import lowered
from inglenook.memory.text.languages import stop_words
from inglenook.memory.text.stems import stem
from inglenook.vault.search import UNSPACED, Word, is_unspaced

_RUN = re.compile(rf"[{UNSPACED}]+|[^ {UNSPACED}]+")
_CONTRACTION = re.compile(r"(?:\b(?:don|won|haven)['’]t|['’](?:s|t|re|ve|ll|d|m))\b", re.I)

_STOP_WORDS = stop_words(lambda words: words.unsearched) | {"di", "che"}
_IRREGULAR = """
    begin,began,begun break,broke,broken bring,brought build,built buy,bought catch,caught child,children,childhood,kid
    choose,chose,chosen come,came draw,drew,drawn drink,drank drive,drove,driven eat,ate,eaten fall,fell feel,felt
    find,found fly,flew,flown get,got,gotten give,gave,given go,went,gone grow,grew,grown hear,heard hold,held keep,kept
    know,knew,known lead,led learn,learnt leave,left lose,lost make,made meet,met pay,paid ride,rode,ridden run,ran
    see,saw,seen sell,sold send,sent sing,sang,sung sleep,slept speak,spoke,spoken spend,spent swim,swam take,took,taken
    teach,taught think,thought wear,wore,worn win,won write,wrote,written favorite,favourite,fav,fave color,colour
    mother,mom,mum father,dad photo,picture,pic film,movie
"""
_FAMILIES = {word: family.split(",") for family in _IRREGULAR.split() for word in family.split(",")}
_DERIVATION = re.compile(r"(?<=\w{5})(?:ation|ion|ment|ness|ful|er|al|iv|at)$")
_ENDINGS = ("", "e", "s", "es", "ed", "ing", "ings", "er", "ers", "y", "ies", "ied", "ying")
_SHORTEST_PREFIX = 5
_MOST_TERMS = 16


@dataclass(frozen=True, eq=False)
class SearchTerm:
    """One word of a question. A text holds it if it holds any of its `forms`."""

    forms: tuple[Word, ...]

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """Finds it in folded text."""
        return re.compile("|".join(pattern_of(form) for form in self.forms))


def words_of(text: str) -> list[str]:
    """Folded words. A run of a script that has no spaces counts as one."""
    return _RUN.findall("".join(map(_letter_or_space, lowered(unicodedata.normalize("NFC", text)))))


def content_words(text: str) -> list[str]:
    """A quick, rough list, for weighing sentences against each other."""
    return [word for word in re.findall(r"\w{3,}", lowered(text)) if word not in _STOP_WORDS]


def pattern_of(word: Word) -> str:
    escaped = re.escape(word.text)
    if is_unspaced(word.text):
        return escaped
    # Latin, Greek and Cyrillic. A class that leaves out only the unspaced scripts takes milliseconds to compile.
    letter = "[0-9a-zß-ԯ]"
    # The literal comes first so that the matcher can skip ahead to it.
    return f"{escaped}(?<!{letter}{escaped})" + ("" if word.prefix else f"(?!{letter})")


def terms_of(text: str) -> list[SearchTerm]:
    """What is worth looking for: of a long text, its opening and closing words."""
    found: list[tuple[Word, ...]] = []
    for word in words_of(_CONTRACTION.sub("", text)):
        if is_unspaced(word):
            found += [(Word(piece),) for piece in _pieces(word)]
        elif word not in _STOP_WORDS:
            found.append(_forms(word))
    terms = [SearchTerm(forms) for forms in dict.fromkeys(found)]
    return terms if len(terms) <= _MOST_TERMS else terms[: _MOST_TERMS // 2] + terms[-_MOST_TERMS // 2 :]


def _letter_or_space(character: str) -> str:
    is_mark = unicodedata.category(character) in ("Mn", "Mc") and character not in "\ufe0e\ufe0f"
    return character if character.isalnum() or is_mark else " "


def _pieces(run: str) -> list[str]:
    """With no dictionary to find the words, overlapping pieces stand in for them."""
    size = 2 if run[0] >= "\u3040" else 4
    return [run[at : at + size] for at in range(0, max(1, len(run) - size + 1), size // 2)]


def _forms(word: str) -> tuple[Word, ...]:
    if not word.isalpha():
        return (Word(word),)
    base = stem(word)
    spellings = [word, word.removesuffix("s"), *([base, f"{base}e", base[:-1]] if word.endswith("ing") else [])]
    family = dict.fromkeys([*next(filter(None, map(_FAMILIES.get, spellings)), []), word])
    return tuple(dict.fromkeys(form for member in family for form in _regular_forms(member)))


def _regular_forms(word: str) -> list[Word]:
    if not word.isascii():
        return [Word(word[: max(4, len(word) - 2)], prefix=len(word) >= 4)]
    base = word if word.endswith("us") else stem(word)
    if len(base) >= _SHORTEST_PREFIX + 1 or (len(base) == _SHORTEST_PREFIX and base[-1] != base[-2]):
        return [Word(_DERIVATION.sub("", base), prefix=True)]
    if base[-1:] == base[-2:-1] and base[-1] not in "lsfeo" and word.endswith(("ing", "ed")):
        base = base[:-1]
    if len(base) < 3:
        return [Word(word), Word(f"{word}s"), Word(f"{word}ing")]
    # "care" is no form of "car": a silent e and its absence go with different endings.
    if word in (base, f"{base}s"):
        plural = "es" if base.endswith(("s", "sh", "ch", "x")) else "s"
        return [Word(base + ending) for ending in ("", plural, "ed", "ing", "er", f"{base[-1]}ed", f"{base[-1]}ing")]
    endings = _ENDINGS if word.endswith(("ing", "ings", "ed", "es")) else _ENDINGS[1:2] + _ENDINGS[3:]
    return [Word(word), *(Word(base + ending) for ending in endings)]
