"""Cutting words so that their forms compare equal.

Snowball does not fit. The vault is searched for a stem as it is spelt, which Snowball's need not be ("harri"). And
it joins "engineer" with "engine", which would let a forget request take the wrong fact.
"""

import re

from inglenook.memory.text.folding import lowered
from inglenook.memory.text.languages import stop_words

_ENDINGS = r"ings?|ed|es|(?<!s)s|e"
_ENDING = re.compile(rf"(?<=\w{{3}})(?:{_ENDINGS})$")
_ENDING_OR_Y = re.compile(rf"(?<=\w{{3}})(?:{_ENDINGS}|ied|ies|(?<![aeou])y)$")
_DOUBLED = re.compile(r"(?<=\w\w)(\w)\1$")
_FILLERS = stop_words(lambda words: words.filler)
_SAME_WORD = {"has": "have", "owns": "have", "own": "have", "got": "have", "loves": "like", "love": "like"}
_SAME_WORD |= {"enjoys": "like", "enjoy": "like", "hates": "like", "dislikes": "like", "smoker": "smoke"}
_SAME_WORD |= {"mum": "mother", "mom": "mother", "dad": "father"}


def stem(word: str, keep_y: bool = False) -> str:
    """A lower-case word without its ending. `keep_y` parts "study" from "studies", but also "Andy" from "and"."""
    return (_ENDING if keep_y else _ENDING_OR_Y).sub("", word)


def stems(text: str) -> tuple[str, ...]:
    """The stems of the telling words in order, each once."""
    words = re.findall(r"[\w+#]+", lowered(text).replace("used to", ""))
    telling = (_SAME_WORD.get(word, word) for word in words if word not in _FILLERS)
    return tuple(dict.fromkeys(_DOUBLED.sub(r"\1", stem(word)) if word.isalpha() else word for word in telling))
