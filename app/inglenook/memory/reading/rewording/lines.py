"""A fact as a line of the user's profile, and a line that they typed as a fact."""

import re

from inglenook.memory.reading.rewording import english, verbs
from inglenook.memory.reading.rewording.addressing import (
    about_the_assistant,
    first_person,
    from_second_person,
    second_person,
)
from inglenook.memory.reading.rewording.quoting import (
    QUOTATION,
    address_in,
    as_address,
    attributed,
    capitalised,
    finished,
    own_words,
)
from inglenook.memory.text.language_detection import language_of
from inglenook.memory.text.languages import ENGLISH, LANGUAGES

# Well past the longest fact that can be saved.
_LONGEST = 2000
_USER = re.compile(r"^user\b|\bthe user\b", re.IGNORECASE)
_I = re.compile(r"\b(?:[Ii](?:m|ve)?|[Mm](?:y|e|yself)|[Ww]e|[Oo]ur)\b")
_YOU = re.compile(r"\b(?:you|your|yours|yourself)\b", re.IGNORECASE)
_OPENS_WITH_I = re.compile(r"(?:i|im|ive|my|we|our)\b", re.IGNORECASE)
_TO_THE_ASSISTANT = re.compile(r"(?!your?\b)|you\b.*\bme\b", re.IGNORECASE)
# "I", "we" and "me" are words of other languages too, and so are the shortest of the rest.
_SURELY_ENGLISH = (
    {word for word in f"{ENGLISH.small_words} {ENGLISH.words.stop}".split() if len(word) > 2}
    | (verbs.COMMON | verbs.AUXILIARIES) - {"do", "is"}
    | {"my", "im"}
)
_OPENS_IN_ENGLISH = re.compile(r"(?:your?|(?:i|we)['’](?:m|ve|ll|d|re))\b", re.IGNORECASE)
_OPENING = re.compile(r"(?:^|(?<=[a-z]{2}[.!] ))(?:\w+ly |(?:Also|Always|Never|Often|Still) )*([\w'’]+) ")
_ANOTHER_VERB = re.compile(r"(?:(?!\b(?:that|who|which|and|but|because|when)\b)[^,.;])*\b(?:is|are|was|were)\b")
_FULL_STOP = re.compile(r"(?<=[^.]{3})\.$")


def as_line(fact_text: str) -> str:
    """In the second person where English allows. What the user said in another language is quoted as they said it."""
    if said := own_words(fact_text):
        return f"“{said}”"
    text = address_in(fact_text) or " ".join(fact_text.split())
    if len(text) <= _LONGEST:
        if not _USER.search(text):
            is_own = _OPENS_WITH_I.match(text) and _is_english(text)
            text = capitalised(english.rewritten(text)) if is_own else _with_subject(text)
        if _USER.search(text):
            text = second_person(about_the_assistant(text) if "you" in text else text)
    return capitalised(text if ". " in text else _FULL_STOP.sub("", text))


def as_said(fact_text: str) -> str:
    """As the user would say it to the assistant."""
    said = own_words(fact_text) or first_person(as_line(fact_text))
    return finished(said.replace("the assistant's", "your").replace("the assistant", "you"))


def as_fact(line: str) -> str:
    """Whether it was typed with "you", with "I" or with no subject, a model will read it as about the user."""
    text = " ".join(line.split())
    if not text or len(text) > _LONGEST:
        return text
    if QUOTATION.fullmatch(quoted := text.rstrip(".")):
        return _own(quoted[1:-1].strip())
    bare = QUOTATION.sub("", text)
    if _USER.search(bare):
        return finished(text)
    if not _is_english(bare):
        return _foreign(text, bare)
    says_i = _I.search(bare)
    if says_i and _TO_THE_ASSISTANT.match(bare):
        return _own(text) if _YOU.match(bare) else finished(english.rewritten(text))
    if says_i or _YOU.search(bare):
        text = from_second_person(text)
        return finished(english.rewritten(text) if says_i else text)
    return finished(_with_subject(text))


def _is_english(text: str) -> bool:
    if _OPENS_IN_ENGLISH.match(text):
        return True
    words = re.findall(r"\w+", text.lower())
    has_sign = any(word in _SURELY_ENGLISH or verbs.is_singular(word) for word in words)
    return has_sign and language_of(text) == ENGLISH.code


def _foreign(text: str, bare: str) -> str:
    """Or English too short to tell."""
    language = LANGUAGES[language_of(text)]
    if (said := attributed(text, language.code)) != text and own_words(said):
        return finished(said)
    return as_address(text) if re.search(rf"\b(?:{language.words.second_person})\b", bare, re.IGNORECASE) else text


def _own(words: str) -> str:
    return finished(LANGUAGES[language_of(words)].attribution.format(words.rstrip(".! "))) if words else ""


def _with_subject(text: str) -> str:
    """Notes such as ChatGPT's leave it out: "Lives in York"."""

    def put_back(found: re.Match[str]) -> str:
        opening = found[0].lower()
        is_verb = verbs.is_singular(found[1].lower()) or found[1] in ("Can", "Cannot", "Can't", "Can’t")
        return f"The user {opening}" if is_verb and not _ANOTHER_VERB.match(text, found.end()) else found[0]

    changed = text if "?" in text else _OPENING.sub(put_back, text)
    return changed if changed.startswith("The user ") and language_of(changed) == ENGLISH.code else text
