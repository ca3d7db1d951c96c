"""Reads a question about when things happened, for the events that it names."""

import re
from dataclasses import dataclass
from typing import Literal

from inglenook.memory.text.folding import straightened
from inglenook.memory.text.patterns import Pattern, any_word
from inglenook.memory.text.prose import sentences

_LONGEST, _MOST_EVENTS = 500, 4

_HOW_LONG = r"(?:(?:and|so|roughly|about),? )?how (?:many (?P<unit>day|week|month|year)s|long|much time)"
_PASSED = r"(?: (?:ha[sd]|have|is|was|were|did|it|there|been|passed|pass|elapsed|gone by|went by|go by|apart))*"
_DID = r"(?:did|was|were|had|have)"
_THEN = r",? (?:when|before|by the time|until)"
_BETWEEN = Pattern(rf"{_HOW_LONG}{_PASSED} (?:between|from) (?P<both>.+)")
_PAIRS = (
    Pattern(rf"{_HOW_LONG}(?: ago {_DID}|{_PASSED} since) (?P<a>.+?),? (?:when|by the time) (?P<b>(?:I|we) .+)"),
    Pattern(rf"{_HOW_LONG} (?:before|after|ahead of) (?P<a>.+?) {_DID} (?P<b>(?:I|we|my|our|the) .+)"),
    Pattern(rf"{_HOW_LONG} did it take (?:(?:for )?(?:me|us) to )?(?:for )?(?P<b>.+?) (?:after|from when) (?P<a>.+)"),
    Pattern(rf"{_HOW_LONG} (?:had|have|did|was|were) (?P<a>(?:I|we) .+?){_THEN} (?P<b>.+)"),
)
_AGO = Pattern(rf"{_HOW_LONG}(?: ago (?:was it that|{_DID})|{_PASSED} since) (?P<a>.+)")
_TOOK = Pattern(
    rf"{_HOW_LONG} did (?:it take (?:for )?me to (?:finish|complete|read)|I (?:take to finish|spend on)) (.+)"
)
_EARLY, _LATE = "first|earlier|earliest|sooner", "last|later|latest|m(?:ost|ore) recently|second"
_WHICH = Pattern(
    rf"(?:which|who|what)\b(?:.*? (?:did|have) (?:I|we) (?P<verb>.+?)|.*?) (?:{_EARLY}|(?P<late>{_LATE}))"
    r"(?: in \w+)?(?:[,:;?]| -| –| —) (?P<all>.+ or .+)"
)
_BEFORE_OR_AFTER = Pattern(rf"{_DID} (?P<a>.+?) (?:before or after|after or before) (?P<b>.+)")
_ORDER = Pattern(r"(?:which|what|in what|put|list)\b[^:]*\border\b[^:]*: (?P<all>.+)")
# "The day I met Ida" is the event "I met Ida".
_FRAME = Pattern(r"^(?:and |or )?(?:the (?:day|time|date|moment)(?: when| that)? (?=I |we |my |the )|when )?")
_BOTH = (
    Pattern(r",? and (?=the (?:day|time)\b|when\b)"),
    Pattern(r",? (?:and|to) (?=(?:my|our|I|we) )"),
    Pattern(r",? and (?=the )"),
    Pattern(r",? (?:and|to) "),
)
_MINE = any_word("I|I'd|I've|me|my|we|our")
_WE_ALL = Pattern(r"how many years\b(?!.*\b(?:I|me|my|our)\b)")
_LOOKS_BACK = any_word(r"did|was|were|ha[sd]|have|ago|since|passed|elapsed|came|happened|went|took|\w{3,}ed")
# "Which do I watch first, this or that?" asks for advice.
_WHAT_TO_DO = Pattern(r"(?:in )?(?:which|what|who)\b[^,:;]* (?:do (?:I|we)|to \w+ first|goes|is best|is better)\b")
_YOURS = any_word("you|your")
_OF_NO_EVENT = any_word("if|should|would|could|will|total|altogether|combined")
_BARE_VERBS = any_word("^(?:do|have|complete|attend|participate in|take part in|go to)$")


@dataclass(frozen=True)
class TimelineQuestion:
    """`events` are in the user's words, and `verb` is what was done to each, if the question says so apart.

    "took" asks from the start of its one event to the end. `unit` is empty if the question leaves it open. Unless it
    `is_past`, it may be about no event at all, like "How long between my first and second jab?".
    """

    kind: Literal["ago", "between", "took", "first", "last", "order"]
    events: tuple[str, ...]
    unit: str = ""
    verb: str = ""
    is_personal: bool = False
    is_alone: bool = False
    is_past: bool = False


def read_asked(text: str) -> TimelineQuestion | None:
    if len(text) > _LONGEST:
        return None
    whole = " ".join(straightened(text).split())
    # A full stop may also end "St." or "Dr.".
    for sentence in [whole, *sentences(whole)[1:]]:
        question, _, rest = sentence.partition("?")
        if " or " in rest and rest.count("?") == 1 and len(rest) < len(question) + 60:  # "Which came first? A or B?"
            question, rest = sentence, ""
        if not (_YOURS.found_in(question) or _OF_NO_EVENT.found_in(question)) and (
            found := _read(question.rstrip("?.! "))
        ):
            events = tuple(_FRAME.compiled.sub("", each).strip(" ,") for each in found.events)
            if all(events) and len(events) <= _MOST_EVENTS:
                alone = sentence == whole and not rest.strip(" ?!")
                is_personal = _MINE.found_in(question) and not _WE_ALL.opens(question)
                is_past = _LOOKS_BACK.found_in(question)
                return TimelineQuestion(found.kind, events, found.unit, found.verb, is_personal, alone, is_past)
    return None


def _read(text: str) -> TimelineQuestion | None:
    if _WHAT_TO_DO.opens(text):
        return None
    if found := _BETWEEN.compiled.fullmatch(text):
        both = next((parts for each in _BOTH if len(parts := each.compiled.split(found["both"])) == 2), None)
        return TimelineQuestion("between", tuple(both), _unit(found)) if both else None
    if found := next(filter(None, (each.compiled.fullmatch(text) for each in _PAIRS)), None):
        return TimelineQuestion("between", (_spelt_out(found["a"], found["b"]), found["b"]), _unit(found))
    if found := _AGO.compiled.fullmatch(text):
        return TimelineQuestion("ago", (found["a"],), _unit(found))
    if found := _TOOK.compiled.fullmatch(text):
        return TimelineQuestion("took", (found[2],), _unit(found))
    if found := _WHICH.compiled.fullmatch(text):
        verb = "" if _BARE_VERBS.found_in(found["verb"] or "do") else found["verb"]
        return TimelineQuestion("last" if found["late"] else "first", _listed(found["all"], "or"), verb=verb)
    if found := _BEFORE_OR_AFTER.compiled.fullmatch(text):
        return TimelineQuestion("order", (found["a"], found["b"]))
    if (found := _ORDER.compiled.fullmatch(text)) and len(events := _listed(found["all"], "and")) > 1:
        return TimelineQuestion("order", events)
    return None


def _spelt_out(event: str, other: str) -> str:
    """In "for my desk to arrive after I ordered it", what was ordered is the desk."""
    thing = re.search(r"\b(?:my|our|the|an?) .+?(?= to \w+$|$)", other, re.I)
    return re.sub(r"\b(?:it|them)$", lambda _: thing[0], event) if thing else event


def _unit(found: re.Match[str]) -> str:
    return (found["unit"] or "").lower()


def _listed(text: str, joiner: str) -> tuple[str, ...]:
    *earlier, last = text.split(", ")
    if earlier and last.startswith(f"{joiner} "):
        return (*earlier, last)
    return (*earlier, *last.rsplit(f" {joiner} ", 1))
