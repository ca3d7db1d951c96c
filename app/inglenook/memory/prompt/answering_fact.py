"""Finds the one saved fact that is surely the answer to a question about the user's life as it is now.

It guards words that code will put into a reply, so it passes only the plainest shapes. Sharing the question's subject
is not enough: "wants to live in Spain" does not say where they live.
"""

import re
from collections.abc import Sequence

from inglenook.memory.reading.requests.topics import terms_of
from inglenook.memory.reading.rewording.lines import as_said
from inglenook.memory.recall import Scores
from inglenook.memory.recall.newer_statements import ANSWERS, wants_the_latest
from inglenook.memory.text.patterns import Pattern, any_word
from inglenook.memory.text.stems import stems
from inglenook.vault.records import Fact

_PAST = any_word(r"did|was|were|had|ha(?:ve|s) (?:I|we|my|our)(?!.* got\b)")
_SEVERAL = Pattern(r"\b(?:are (?:my|our)|how many|\w+[^s\W]s (?:do|does|am|are|have|has))\b")
_MORE_THAN_WHICH = any_word("wheres?|how|kind|sort|type")
_WANTS_A_NAME = Pattern(r"^(?:who|where)|\b(?:called|name)\b")
_NAME = re.compile(r" [A-ZÀ-Ý]")
# A bracket holds the date of a fact that is in doubt.
_HEDGED = Pattern(r"\(|\b(?:not|no|never)\b|n['’]t\b")
# "The user has a grey tabby called Moth."
_IS_OR_HAS = re.compile(
    r"The user (?P<verb>is|has) an? (?:(?!(?:at|for|in|of|on|to|with)\b)[a-z-]+ ){0,2}?"
    r"(?P<thing>(?:[a-z-]+|[A-Z][\w -]*)(?: (?:called|named) [\w -]+)?)\."
)
# "The user lives in Ely", "The user's sister Ida is learning Welsh" and "The user's favourite film is Up".
_DOES = re.compile(
    r"The user(?:['’]s (?P<whose>[a-z-]+(?: [a-z-]+)??)(?: [A-Z]\w+)?)? "
    r"(?:is (?P<doing>[a-z]+ing)|(?P<be>is)|(?!was|has)(?P<does>[a-z]+s)) "
)


def answering_fact(question: str, facts: Sequence[Fact], scores: Scores) -> Fact | None:
    if not wants_the_latest(question) or _PAST.found_in(question) or _SEVERAL.found_in(question):
        return None
    terms, asked = terms_of(question), set(stems(question))
    is_of_identity = not _MORE_THAN_WHICH.found_in(question)

    def answers(text: str) -> bool:
        if is_of_identity and (found := _IS_OR_HAS.fullmatch(text)):
            return all(term.is_in(f"The user {found['verb']} a {found['thing']}.") for term in terms)
        if not (found := _DOES.match(text)) or (found["be"] and not found["whose"]):
            return False
        head = stems(" ".join(filter(None, found.group("whose", "doing", "does"))))
        is_asked = asked.issuperset(head) and all(term.is_in(text) for term in terms)
        return is_asked and max(scores(question, [as_said(text)]) or [ANSWERS - 1]) >= ANSWERS

    found = [fact for fact in facts if terms and answers(fact.text)]
    if len(found) != 1 or _HEDGED.found_in((fact := found[0]).text):
        return None
    if _WANTS_A_NAME.found_in(question) and not _NAME.search(fact.text):
        return None
    # A new allergy does not replace an old one, and a plan says nothing of how things are.
    return None if fact.sensitive or fact.category == "health" or fact.due else fact
