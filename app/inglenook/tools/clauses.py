"""Cuts a message into the clauses that may each be a request, without the courtesies around them."""

import re
from dataclasses import dataclass

from inglenook.memory.text.folding import straightened
from inglenook.memory.text.patterns import Pattern, any_word

WHAT_IS = r"(?:what|wat|wht|whta|waht)(?:'?s| is| are| was| would be| will be| does| do)"
_ASKING = rf"{WHAT_IS}|what|how|which|who|when|calculate|convert|work out|can you|could you|tell me"
_CUT = Pattern(
    rf"(?<=[?!])\s+(?=[^\W\d])|(?<=\?)\s+|\.\s+(?=(?-i:[A-Z])|(?:{_ASKING}|i)\b)|\s*[\n;]\s*"
    rf"|(?:[,:]| [-–—]|,? (?:and|so|but|also))\s+(?=(?:{_ASKING})\b)|,\s+(?=(?:i|it's|we|my|because|is that)\b)"
)
_OPENING = Pattern(
    r"(?:(?:hi|hey|hello|yo|ok(?:ay)?|so|um+|erm|right|now|also|sorry|please|pls|plz|thanks|thank you|great|cool|btw"
    r"|inglenook|quick(?:ly| \w+(?=[,:]))?|just(?= (?:tell|give|what|how|want|need|calc|work|add|\d))"
    r"|(?:can|could|would|will) (?:you|u)|help me|do (?:you|u) know|any idea"
    r"|i (?:need|want|would like) to know|i'd like to know|i wonder|(?:tell|remind|give|show) me)\b[\s,:!.-]*)*"
)
# How to answer has no bearing on what the answer is.
_MANNER = (
    r"(?:and )?(?:keep it (?:short|brief|simple)|(?:answer |be )?brief(?:ly)?|(?:just|only) (?:give me )?the (?:number"
    r"|answer|result|figure)s?|(?:tell|give) me the (?:result|answer)|show (?:your|the) (?:working|work|steps)"
    r"|(?:answer )?in (?:one|a) (?:short )?(?:line|sentence|word)|step by step)"
)
_CLOSING = Pattern(
    r"(?:[\s,.?]|(?<![\d)])!|\b(?:please|pls|plz|thanks|thx|ty|thank you|cheers|again|exactly|roughly|for me|lol"
    rf"|{_MANNER})\b)+$"
)
_QUESTION = Pattern(rf"(?:{_ASKING}|compute|solve|evaluate)\b")
_PURPOSE = Pattern(r" for (?:a|my|our|the|this)(?: [a-z]+){1,2}$")
NOT_MEANT = any_word(
    r"python|javascript|java|sql|regex|excel|formula|code|script|function|binary|hex\w*|octal|base|modulo|translate"
    r"|translation|joke|riddle|poem|story|pretend|imagine|rewrite|proofread|quiz|hint|(?:don'?t|do not) (?:tell|give"
    r"|answer|solve)|without (?:telling|giving)|i meant?|scratch that|make that"
)


@dataclass(frozen=True)
class Clause:
    """`rest` is the message without it. `is_question` says that its words or its mark ask for something."""

    text: str
    rest: str
    is_question: bool

    @property
    def core(self) -> str:
        """In lower case, and without a closing "for my essay"."""
        return _PURPOSE.compiled.sub("", self.text.lower())


def clauses(text: str) -> list[Clause]:
    """The whole message, and then each question that is only a part of it. Code and word games have none."""
    text = straightened(text).strip()
    if "`" in text:
        return []
    found, pieces = [_clause(text, "")], _CUT.compiled.split(text)
    for at, piece in enumerate(pieces if len(pieces) > 1 else ()):
        clause = _clause(piece, "\n".join(pieces[:at] + pieces[at + 1 :]))
        runs_on = not piece.endswith("?") and re.match(r"[-+*/×÷\d]", "".join(pieces[at + 1 :]))
        stands_alone = clause.is_question or not any(_clause(each, "").text for each in clause.rest.split("\n"))
        if stands_alone and not runs_on and not NOT_MEANT.found_in(clause.rest) and clause.text != found[0].text:
            found.append(clause)
    return [clause for clause in found if clause.text]


def _clause(text: str, rest: str) -> Clause:
    text = " ".join(text.split())
    bare = _CLOSING.compiled.sub("", _OPENING.compiled.sub("", text, 1))
    is_asked = "?" in text or _QUESTION.opens(bare) or re.search(r"\b(?:know|tell me)\b", text)
    return Clause(bare, rest, bool(is_asked))
