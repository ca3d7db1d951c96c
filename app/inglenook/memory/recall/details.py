"""Tells a question that asks for a detail of the user's own life from one that asks for advice or knowledge."""

import re
from dataclasses import dataclass

from inglenook.memory.reading.requests.topics import terms_of
from inglenook.memory.text.normal import straightened
from inglenook.memory.text.patterns import Pattern, any_word

_LONGEST, _MOST_WORDS_WHEN_BRIEF = 240, 5
_LEAD = Pattern(
    r"(?:(?:hey|hi|so|ok(?:ay)?|and|sorry|please|quick(?: question| one)?|(?:can|could) you|again)[,:!]? )*"
    r"(?P<asking>(?:(?:do|did) you (?:happen to |still )?)?(?:know|remember|recall|remind me(?: of)?|tell me)[,:]? )?"
)
_TAIL = Pattern(
    r"(?:[\s,?.!]|\b(?:again|please|pls|btw|lol|haha|then|anyway|actually|these days|exactly|now|currently"
    r"|do you (?:know|remember)|remind me))+$"
)
_WH = r"(?:(?:at|in|on|for|from|with) )?(?:what|which|who|where|when|how (?:old|tall|many|much|long|often|far))"
_KIND = r"(?: (?!(?:i|we|my|our)\b)[\w'-]+){0,6}?"
_PAST = Pattern(
    rf"{_WH}{_KIND} (?:did|was|were|ha[sd]|have) (?:the (?:[\w'-]+ ){{1,3}}?(?:of )?)?(?:I|we|my|our)\b(?P<x>.*)"
)
_MINE = Pattern(
    rf"{_WH}{_KIND}(?:'?s| is| are| does| do) (?:the (?:\w+ ){{1,2}}of |(?:there )?in )?(?:my|our)\b(?P<x>.+)"
)
_TOTAL = Pattern(r"what (?:is|was) the (?:total|difference) (?:[\w'-]+ ){1,6}?(?:I|we|my|our)\b(?P<x>.+)")
_HABIT = Pattern(rf"{_WH}{_KIND} (?:do|am|are) (?:I|we)\b(?P<x>.*)")
_OWNING = Pattern(r"(?:do I have|have I got) (?:an?|any)(?P<x>(?: [\w'-]+){1,2})")
_INDIRECT = Pattern(rf"(?:{_WH}{_KIND} (?:I|I'm|my|our)|my|our)\b(?P<x>.*)")
_SEVERAL = Pattern(r"\n|[?!] |(?<!\b[A-Z][a-z])(?<!\bMrs)\. ")
# These ask for advice, about the assistant's part, or about what is in front of the user.
_NO_DETAIL = any_word(
    r"should|could|would|can|if|need|supposed|allowed|entitled|mean|wrong|miss(?:ing)?|mistakes?|options?|rights"
    r"|chances|ideal|correct|normal|recommended|better|good|you|your|(?:this|these|that)(?! (?:year|month|week\w*|I)\b)"
    r"|here|above|say|said|ask(?:ed)?|tell|told|talk\w*|discuss\w*|question|message|error|code|answer|know"
)
_NO_DETAIL_NOW = any_word(
    r"best(?! (?:friend|mate))|sign|next|start|begin|get(?! married| up)|find|put|it|do I do$|doing|result|today"
    r"|tomorrow|tonight|time ?zone|country|system|screen|due|worth|have to"
)
_ANYBODY = any_word("an?|some|to(?= \\w+ (?:an?|the|my)\\b)")
_PART_OF_A_THING = Pattern(r"\w's \w")


@dataclass(frozen=True)
class Detail:
    """`words` are the question without its courtesies. Unless it `is_sure`, "I" may mean anybody."""

    words: str
    is_sure: bool
    is_brief: bool
    is_of_life: bool


def detail_asked(message: str) -> Detail | None:
    text = _TAIL.compiled.sub("", straightened(message).strip()) if len(message) <= _LONGEST else ""
    lead = _LEAD.compiled.match(text)
    assert lead
    words = text[lead.end() :]
    forms = (_OWNING, _PAST, _TOTAL, _MINE, _HABIT, *([_INDIRECT] if lead["asking"] else []))
    form, found = next(((each, found) for each in forms if (found := each.compiled.fullmatch(words))), (None, None))
    if not found or _SEVERAL.found_in(words) or _NO_DETAIL.found_in(words):
        return None
    if form not in (_PAST, _TOTAL) and _NO_DETAIL_NOW.found_in(words):
        return None
    if form is _HABIT and _ANYBODY.found_in(re.sub(r"for a living|a (?:day|week|month|year)", "", found["x"])):
        return None
    terms = terms_of(words)
    is_of_life = any(term.topic for term in terms)
    if form is _MINE:
        is_a_part = _PART_OF_A_THING.found_in(found["x"]) and not any(term.is_being for term in terms)
        is_sure = is_of_life or not (is_a_part or re.search(r"^where|\bdo(?:es)?\b", words, re.I))
    else:
        is_sure = is_of_life or form is not _HABIT
    return Detail(words, is_sure, len(found["x"].split()) <= _MOST_WORDS_WHEN_BRIEF, is_of_life)
