"""Tells a question that asks for a detail of the user's own life from one that asks for advice or knowledge."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from inglenook.memory.reading.requests.topics import RequestTerm, terms_of
from inglenook.memory.text.folding import straightened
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
    r"|thinking|(?:want|expect)s? (?:\w+ )?me"
    r"|here|above|say|said|ask(?:ed)?|tell|told|talk\w*|discuss\w*|question|message|error|code|answer|know"
)
_NO_DETAIL_NOW = any_word(
    r"best(?! (?:friend|mate))|sign|next|start|begin|get(?! married| up)|find|put|it|do I do$|doing|result|today"
    r"|tomorrow|tonight|time ?zone|country|system|screen|due|worth|have to|left|when(?<!^when) (?:I|we|he|she|they)"
    r"|purpose|strengths?|weakness(?:es)?|responsibilit\w+|duties|obligations|horoscope"
)
# "When was I, Robot published?", "Where did my toolbar go?" and "What have I done?"
_TITLE = re.compile(r"\w (?:My|Our|We|I,?) [A-Z][a-z]")
_GONE = Pattern(r"^where (?:did|has|have) (?:my|our) .*\b(?:go|gone)\b")
_EXCLAIMS = Pattern(r"what (?:did|have) I (?:just .*|done|do)")
# Figures to work on, as in "What is my grade with 67 out of 80?"
_FIGURES = Pattern(r"(?::|\b(?:with|on|at|for|from)\b) [$£€]?\d")
# "How long do I boil eggs?" asks what anybody should do, and "Where do I work?" what is so.
_OF_A_STATE = any_word(
    r"(?:am|are) (?:I|we)|usually|normally|typically|currently|every|daily|weekly|(?:I|we) (?:\w+ly |still )?(?:live"
    r"|work|have|own|drive|ride|play|teach|study|speak|earn|weigh|support|follow|collect|attend|like|love|enjoy|hate"
    r"|dislike|prefer|do for|come from|belong|(?:get|wake) up)"
)
_OF_ONES_OWN = frozenset({"medication", "instrument", "computer", "phone", "editor", "system", "car", "studies"})
# "My dog's age in human years" is to be worked out, and not recalled.
_IN_SOME_RESPECT = any_word(r"in|as|for(?! work| a living)")
_ANYBODY = any_word("an?|some|to(?= \\w+ (?:an?|the|my)\\b)")
_PART_OF_A_THING = Pattern(r"\w's \w")
_ONESELF = any_word("I|I'm|my")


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
    if _TITLE.search(words) or (
        form not in (_PAST, _TOTAL) and (_NO_DETAIL_NOW.found_in(words) or _FIGURES.found_in(words))
    ):
        return None
    if form is _HABIT and _ANYBODY.found_in(re.sub(r"for a living|a (?:day|week|month|year)", "", found["x"])):
        return None
    terms = terms_of(words)
    is_brief = len(found["x"].split()) <= _MOST_WORDS_WHEN_BRIEF
    return Detail(words, _is_sure(form, words, found["x"], terms), is_brief, any(term.topic for term in terms))


def _is_sure(form: Pattern | None, words: str, rest: str, terms: Sequence[RequestTerm]) -> bool:
    topics = {term.topic.key for term in terms if term.topic}
    has_a_being = any(term.is_being for term in terms)
    # "We" landed on the moon and have a prime minister. Only a topic of life makes it the household.
    if not (_ONESELF.found_in(words) or has_a_being or topics - {"name", "age"}):
        return False
    if form is _HABIT:
        return _OF_A_STATE.found_in(words) or bool(topics & _OF_ONES_OWN and not re.match("how", words, re.I))
    if form is _OWNING:  # "Do I have a cold?" asks for a judgement.
        return bool(topics)
    if form is not _MINE:
        return has_a_being or not (_GONE.found_in(words) or _EXCLAIMS.covers(words))
    if _IN_SOME_RESPECT.found_in(rest) or (has_a_being and re.match(r"how (?:much|often).* do", words, re.I)):
        return False
    is_a_part = _PART_OF_A_THING.found_in(rest) and not has_a_being
    return bool(topics) or not (is_a_part or re.search(r"^where|\bdo(?:es)?\b", words, re.I))
