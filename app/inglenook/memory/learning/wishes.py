"""Recognises a standing wish about how to answer, such as "from now on, use metric units"."""

import re

from inglenook.memory.learning.shorthand import lowered

_PLEASE = r"(?:please |(?:can|could) you (?:please )?|i(?: want|['’]d like| need) you to )?"
_ORDER = (
    r"(?:(?:don['’]?t|do not|only|just|always|never) )?(?:give|use|answer|reply|write|show|keep|put|include|suggest|add"
    r"|respond|explain|address|send|recommend|skip|avoid|leave|stick|speak|talk|be|format|assume|stop|refer|cite)\b"
    r"(?! (?:to )?(?:that|those|them|this)\b)"
)
_FOR_GOOD = (
    r"from now on|going forward|in future|by default|whenever you can|every time|as a rule|in general|always"
    r"|in (?:every|all)(?: our| future)? (?:chat|conversation)s?|for good"
)
_WISHES = (
    rf"{_PLEASE}(?:{_FOR_GOOD}|in the future)(?<!always),? {_PLEASE}(?P<wish>{_ORDER}.+)",
    rf"{_PLEASE}(?P<wish>{_ORDER}.+?),? (?:{_FOR_GOOD})(?<!in general)(?:,? please)?",
    rf"{_PLEASE}(?P<wish>(?:always|never|don['’]?t ever) {_ORDER}.+)",
    rf"(?P<occasion>whenever (?:you|i ask) [^,]+), {_PLEASE}(?P<wish>{_ORDER}.+)",
    r"(?P<wish>no .+?),? (?:ever|at all times|from now on)(?:,? please)?",
)


def standing_wish(clause: str) -> str | None:
    """The wish as a first-person statement."""
    for pattern in _WISHES:
        if found := re.fullmatch(pattern, clause.rstrip("?"), re.IGNORECASE):
            wish = f"{lowered(found['wish'])} {lowered(found.groupdict().get('occasion', ''))}".strip()
            wish = re.sub(r"\byour\b", "its", wish)
            wish = re.sub(r"^(?:don['’]?t|do not)\b", "not", wish)
            return f"I want {wish}" if wish.startswith("no ") else f"I want you to {wish}"
    return None
