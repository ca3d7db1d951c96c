"""Help with the questions that a small model gets wrong: a line before the message, or the start of the reply."""

from dataclasses import dataclass

from inglenook.memory.prompt.abstention import Known, admission
from inglenook.memory.prompt.wording import say
from inglenook.memory.reading.requests.topics import terms_of
from inglenook.memory.recall import Answer, Scores
from inglenook.memory.text.folding import folded
from inglenook.memory.text.patterns import any_word
from inglenook.memory.text.role_play import is_make_believe

_LONGEST = 140
_ADDRESSED = any_word(r"(?:do|did|are|were|have) (?:you|u)|your|yourself|about you")
_FOR_THE_USER = any_word(
    r"(?<!tell )me|my|I|know|think|recommend|suggest|mean|sure|say|call|spell|how do you|tips|ideas|advice|recipes?"
    r"|speak|translate|pretend|imagine|act|play(?= a\b)|if"
)
_OWN_LIFE = any_word(r"yourself|who are you|married|weekend|your day|favou?rite|you from|grow up|born|ever|for fun")


@dataclass(frozen=True)
class Hint:
    """`line` stands just before the message."""

    line: str = ""
    answer: Answer | None = None


def hint_for(question: str, known: Known, scores: Scores, newest: Answer | None = None) -> Hint:
    """`newest` is how the reply begins if a saved fact and an old chat both answer the question."""
    admitted = known.recalled.answer or admission(question, known, scores)
    if isinstance(admitted, Answer):
        return Hint(answer=admitted)
    if opening := newest or known.recalled.opening:
        return Hint(answer=opening)
    if admitted:
        return Hint(say("hint", "doubtful"))
    is_mistakable = known.facts and _is_about_assistant(question) and not _is_playing(known)
    return Hint(say("hint", "about_assistant") if is_mistakable else "")


def _is_playing(known: Known) -> bool:
    """In a role, the assistant does have a life."""
    return known.in_conversation and is_make_believe(known.context)


def _is_about_assistant(question: str) -> bool:
    """Whether it asks about the assistant's own life, which a small model would fill in from the user's facts."""
    asked = folded(question)
    if len(asked) > _LONGEST or not _ADDRESSED.found_in(asked) or _FOR_THE_USER.found_in(asked):
        return False
    return _OWN_LIFE.found_in(asked) or any(term.topic for term in terms_of(asked))
