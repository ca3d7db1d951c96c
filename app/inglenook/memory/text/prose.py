"""Cutting text at sentences and to a number of tokens."""

import re
from collections.abc import Callable, Iterator

from inglenook.memory.text.folding import folded
from inglenook.memory.text.languages import LANGUAGES, in_any

Count = Callable[[str], int]

_NO_ABBREVIATION = "".join(
    rf"(?<!\b{word}\.)" for language in LANGUAGES.values() for word in language.words.abbreviations.split()
)
_MONTH = in_any(lambda language: language.dates.months.replace(" ", "|"))
_NO_DATE = rf"(?!(?:(?<=\b\d\.)|(?<=\b\d\d\.)) (?:{_MONTH}|{folded(_MONTH)}|[A-Z][a-z]{{2,3}}\.)(?!\w))"
_GAP = rf"{_NO_ABBREVIATION}{_NO_DATE}[^\S\n]+|(?<=[。！？])|\n"
_END = re.compile(rf"(?<=[.!?…]){_GAP}")
_SURE_END = re.compile(rf"(?<=[.!?])(?<!\b[A-Za-z\d]\.)(?<!\.\.){_GAP}")
_FIRST_PERSON = re.compile(rf"\b{in_any(lambda language: language.words.first_person)}\b|[我私]", re.IGNORECASE)


def sentence_spans(text: str, cautious: bool = False) -> Iterator[tuple[int, int]]:
    """Where each sentence lies. `cautious` does not cut after an ellipsis, an initial or a lone digit.

    Splitters such as pysbd must be told the language, and chat often mixes several.
    """
    start = 0
    for end in (_SURE_END if cautious else _END).finditer(text):
        yield start, end.start()
        start = end.end()
    yield start, len(text)


def sentences(text: str) -> list[str]:
    return [sentence for start, end in sentence_spans(text) if (sentence := " ".join(text[start:end].split()))]


def in_first_person(text: str) -> bool:
    return bool(_FIRST_PERSON.search(text))


def clip(text: str, tokens: int, count: Count) -> str:
    """As much of the start as fits, ending in "…" if any is left out."""
    # No vocabulary averages this many characters a token, so a huge text need not be counted.
    ceiling = max(tokens, 0) * 16
    if len(text) <= ceiling and count(text) <= tokens:
        return text
    fits, too_long = 0, min(len(text), ceiling)
    while too_long - fits > 1:
        middle = (fits + too_long) // 2
        fits, too_long = (middle, too_long) if count(text[:middle] + "…") <= tokens else (fits, middle)
    return shorten(text, fits) if fits else ""


def shorten(text: str, characters: int) -> str:
    """At most that many characters and "…", cut between words where there are any."""
    if len(text) <= characters:
        return text
    space = text.rfind(" ", characters // 2, characters + 1)
    return text[: space if space > 0 else characters].rstrip(" ,;:") + "…"


def both_ends(text: str, characters: int) -> str:
    """About that many characters, with "…" in place of the middle."""
    half = characters // 2
    return text if len(text) <= characters else f"{shorten(text, half)} {text[-half:].split(' ', 1)[-1]}"
