"""Takes an English fact that says several things apart, so that one of them can be forgotten alone."""

import re

from inglenook.memory.forgetting.terms import BEING
from inglenook.memory.reading.rewording import unattributed
from inglenook.memory.text.language_detection import language_of
from inglenook.memory.text.languages import ENGLISH

_VERB = r"(?:is|are|was|were|has|have|had|can|cannot|will|(?:does|is)n['’]t|never|[a-z]{2,}(?:s|ed))\b"
_NAME = r"[A-ZÀ-Ý]\w+(?: [A-ZÀ-Ý]\w+)?"
_OPENING = re.compile(rf"(?P<subject>.+?)(?<!['’]s) (?P<verb>{_VERB})(?= )")
_APPOSITION = re.compile(rf"(The user['’]s (?:[\w-]+ )?{BEING}),? ({_NAME}),? {_VERB}")
_JOINT = re.compile(r"(,? (?:and|but)(?: also)? |,? who |; |, (?=[a-z].* and ))")
_LEANS_BACK = re.compile(r"\b(?:it|its|he|him|his|she|her|they|them|there|too|so)\b")
_ARTICLE = re.compile(r"\b(?:an?|the(?! user))\b ")
_PREPOSITION = re.compile(r"\b(?:to|in|at|on|of|for|with|from|as) ")
_NAMING = re.compile(rf"\b(?:{ENGLISH.words.naming})\b")


def statements_in(fact: str) -> list[str]:
    """Whole sentences that together say what the fact does: only itself, unless it clearly comes apart."""
    opening = _OPENING.match(fact)
    if not opening or unattributed(fact) != fact or language_of(fact) != ENGLISH.code:
        return [fact]
    first, *rest = _JOINT.split(fact.rstrip(".")[opening.end() :])
    statements = [opening[0] + first]
    for joint, piece in zip(rest[::2], rest[1::2], strict=True):
        if alone := _standing_alone(piece, joint, statements[-1]):
            statements.append(alone)
        else:
            statements[-1] += joint + piece
    if named := _APPOSITION.match(fact):
        statements.insert(0, f"{named[1]} is called {named[2]}")
    return [f"{each}." for each in statements] if len(statements) > 1 else [fact]


def _standing_alone(piece: str, joint: str, previous: str) -> str:
    """The piece with the opening words that it shares with the statement before it, or nothing."""
    opening = _OPENING.match(previous)
    if not opening or _LEANS_BACK.search(piece):
        return ""
    if "who" in joint:
        beings = re.findall(rf"\b{BEING}\b", previous)
        return f"The user's {beings[-1]} {piece}" if beings else ""
    if re.match(rf"(?:their|the user|{_NAME} {_VERB})\b", piece):
        return re.sub("^the ", "The ", re.sub("^their ", "the user's ", piece)) if _OPENING.match(piece) else ""
    articles, prepositions = (list(each.finditer(previous, opening.end())) for each in (_ARTICLE, _PREPOSITION))
    if re.match(_VERB, piece) and (" " in piece or (opening["verb"] == "is" and not prepositions)):
        return f"{opening['subject']} {piece}"
    if _ARTICLE.match(piece):
        return f"{previous[: articles[0].start()]}{piece}" if articles else f"{opening[0]} {piece}"
    if _NAMING.search(previous) or (piece[:1].isupper() and re.search(rf"\b{BEING}\b", previous[opening.end() :])):
        return ""
    if prepositions and not _PREPOSITION.search(piece):
        return previous[: prepositions[-1].end()] + piece
    return f"{opening[0]} {piece}"
