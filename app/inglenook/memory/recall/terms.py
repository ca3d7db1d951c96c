"""The words of a question, and the forms in which a text may hold them."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property

from inglenook.vault.search import UNSPACED, Word, is_unspaced

_RUN = re.compile(rf"[{UNSPACED}]+|[^ {UNSPACED}]+")
_CONTRACTION = re.compile(r"(?:\b(?:don|won|haven)['’]t|['’](?:s|t|re|ve|ll|d|m))\b", re.I)

_COMMON = """
    a about after again all also am an and any anything are aren as at be because been before being both but by can
    could couldn did didn do does doesn doing during each ever for from had has hasn have having he her here hers him
    his how i if in into is isn it its just me might mine more most much my myself no not now of on once only or other
    our out over own s same shall she should so some something such t than that the their them then there these they
    this those through to too under until up us very was wasn we were what when where which while who whom whose why
    will with would you your yours yourself please hi hello hey thanks thank ok okay yes
    kind kinds type types sort mention mentioned say said tell told remind remember recall talk talked discussed
    recently
    der das den dem ein eine einen ich du wir und oder ist wie wo wann welche welchen welcher mir mich mein meine
    meinen habe hast haben zu mit von für nicht le la les un une des je tu nous et est que qui quoi quel quelle mon ma
    mes ai de el los las una yo mi mis es y en qué cuál cómo por para con del lo te se il di che
"""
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
_INFLECTION = re.compile(r"(?<=\w\w\w)(?:ies|ied|ings?|ed|es|(?<![su])s|e|y)$")
_DERIVATION = re.compile(r"(?<=\w{5})(?:ation|ion|ment|ness|ful|er|al|iv|at)$")
_ENDINGS = ("", "e", "s", "es", "ed", "ing", "ings", "er", "ers", "y", "ies", "ied")
_SHORTEST_PREFIX = 5
_MOST_TERMS = 16


@dataclass(frozen=True, eq=False)
class Term:
    """One word of a question. A text holds it if it holds any of its `forms`."""

    forms: tuple[Word, ...]

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """Finds it in folded text."""
        return re.compile("|".join(pattern_of(form) for form in self.forms))


def fold(text: str) -> str:
    """Lower case without Latin accents, as the index has it. Each character keeps its place."""
    return text.lower() if text.isascii() else text.translate(_FOLDED)


def words_of(text: str) -> list[str]:
    """Folded words. A run of a script that has no spaces counts as one."""
    return _RUN.findall("".join(map(_letter_or_space, fold(unicodedata.normalize("NFC", text)))))


def content_words(text: str) -> list[str]:
    """A quick, rough list, for weighing sentences against each other."""
    return [word for word in re.findall(r"\w{3,}", fold(text)) if word not in _STOP_WORDS]


def pattern_of(word: Word) -> str:
    escaped = re.escape(word.text)
    if is_unspaced(word.text):
        return escaped
    # Latin, Greek and Cyrillic. A class that leaves out only the unspaced scripts takes milliseconds to compile.
    letter = "[0-9a-zß-ԯ]"
    # The literal comes first so that the matcher can skip ahead to it.
    return f"{escaped}(?<!{letter}{escaped})" + ("" if word.prefix else f"(?!{letter})")


def terms_of(text: str) -> list[Term]:
    """What is worth looking for: of a long text, its opening and closing words."""
    found: list[tuple[Word, ...]] = []
    for word in words_of(_CONTRACTION.sub("", text)):
        if is_unspaced(word):
            found += [(Word(piece),) for piece in _pieces(word)]
        elif word not in _STOP_WORDS:
            found.append(_forms(word))
    terms = [Term(forms) for forms in dict.fromkeys(found)]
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
    family = _FAMILIES.get(word) or _FAMILIES.get(word.removesuffix("s")) or [word]
    return tuple(dict.fromkeys(form for member in family for form in _regular_forms(member)))


def _regular_forms(word: str) -> list[Word]:
    if not word.isascii():
        return [Word(word[: max(4, len(word) - 2)], prefix=len(word) >= 4)]
    stem = _INFLECTION.sub("", word)
    if len(stem) >= _SHORTEST_PREFIX + 1 or (len(stem) == _SHORTEST_PREFIX and stem[-1] != stem[-2]):
        return [Word(_DERIVATION.sub("", stem), prefix=True)]
    if stem[-1:] == stem[-2:-1] and stem[-1] not in "lsfeo" and word.endswith(("ing", "ed")):
        stem = stem[:-1]
    if len(stem) < 3:
        return [Word(word), Word(f"{word}s"), Word(f"{word}ing")]
    # "care" is no form of "car": a silent e and its absence go with different endings.
    if word in (stem, f"{stem}s"):
        plural = "es" if stem.endswith(("s", "sh", "ch", "x")) else "s"
        return [Word(stem + ending) for ending in ("", plural, "ed", "ing", "er", f"{stem[-1]}ed", f"{stem[-1]}ing")]
    endings = _ENDINGS if word.endswith(("ing", "ings", "ed", "es")) else _ENDINGS[1:2] + _ENDINGS[3:]
    return [Word(word), *(Word(stem + ending) for ending in endings)]


class _Folded(dict[int, str]):
    def __missing__(self, code: int) -> str:
        lower = chr(code).lower()[0]
        plain = unicodedata.normalize("NFD", lower)[0]
        self[code] = folded = plain if plain.isascii() else lower
        return folded


_FOLDED = _Folded()
_STOP_WORDS = frozenset(fold(_COMMON).split())
