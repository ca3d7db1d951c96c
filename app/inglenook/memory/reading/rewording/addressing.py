"""An English fact about "the user" as it is said to them, and back again."""

import re

from inglenook.memory.reading.rewording import verbs
from inglenook.memory.reading.rewording.english import replace_subject
from inglenook.memory.reading.rewording.grammar import JOINERS, SUBORDINATOR, agree, neighbour, tokens_of, verb_at
from inglenook.memory.reading.rewording.quoting import capitalised
from inglenook.memory.text.languages import ENGLISH

_TO_YOU = {
    "they": "you", "them": "you", "their": "your", "theirs": "yours", "themselves": "yourself", "themself": "yourself",
    "they're": "you're", "they've": "you've", "they'll": "you'll", "they'd": "you'd",
    "he": "you", "she": "you", "his": "your", "her": "your", "himself": "yourself", "herself": "yourself",
}  # fmt: skip
_TO_ME = {"you": "me", "your": "my", "yours": "mine", "yourself": "myself"}
_AFTER_I = {"are": "am", "were": "was", "aren't": "am not", "weren't": "wasn't"}
_SHORTENED = {"you're": "are", "you've": "have", "you'll": "will", "you'd": "would"}
_SOMEONE = re.compile(rf"{ENGLISH.words.people}|{ENGLISH.words.pets}|mate|doctor|teacher|\w*one", re.IGNORECASE)
_SEVERAL = re.compile(r"\w{2,}[^siu'’]s|\w*children|people|\w*men|family|team|couple|both")
_NOT_PLURAL = frozenset({"always", "sometimes", "towards"})
_BEFORE_PLACES = frozenset({"in", "at", "from", "near"})
_OF_SOFTWARE = frozenset({"interface", "experience", "manual", "guide"})
_SUBJECT_AND_VERB = len(["", "", "Your", " ", "boss", " ", "yells"])
_OPENS_A_CLAUSE = JOINERS | {"", ".", "!", "?", ";", "that", "which", "although", "though", "as"}


def second_person(fact_text: str) -> str:
    """Any text that does not name the user comes back unchanged."""
    tokens = tokens_of(fact_text)
    is_subject = named = False
    for at, token in enumerate(tokens):
        word = token.lower().replace("’", "'")
        if word in ("user", "user's") and _names_the_user(tokens, at):
            opens = at == 0 or tokens[at - 2] == "The"
            tokens[max(at - 2, 0) : at] = ["", ""][:at]
            you = "you" if word == "user" else "your"
            tokens[at], named = capitalised(you) if opens else you, True
            verb = verb_at(tokens, at + 1)
            if word == "user" and verb is not None and (opens or verbs.is_singular(tokens[verb])):
                is_subject = True
                agree(tokens, at, verbs.plural, verbs.is_singular)
        elif named and word in _TO_YOU and _means_the_user(tokens, at, is_subject):
            tokens[at] = capitalised(_TO_YOU[word]) if token[0].isupper() else _TO_YOU[word]
            if word in ("he", "she"):
                agree(tokens, at, verbs.plural, verbs.is_singular)
    return "".join(tokens) if named else fact_text


def from_second_person(text: str) -> str:
    """The reverse of `second_person`."""
    tokens = [part for token in tokens_of(text) for part in _in_full(token)]
    is_subject = False
    for at, token in enumerate(tokens):
        word = token.lower()
        if word not in ("you", "your", "yours", "yourself") or _is_in_a_name(tokens, at):
            continue
        if word == "you" and _is_subject(tokens, at):
            replace_subject(tokens, at, is_subject)
            is_subject = True
        elif word == "your":
            owned = is_subject and (at == 4 or neighbour(tokens, at, -1) not in (*JOINERS, "."))
            tokens[at] = "their" if owned else "the user's"
        else:
            tokens[at] = {"you": "the user", "yours": "the user's", "yourself": "themselves"}[word]
        if token[0].isupper():
            tokens[at] = capitalised(tokens[at])
    return "".join(tokens)


def first_person(text: str) -> str:
    """A line that is said to the user, as they would say it themselves."""
    tokens = [part for token in tokens_of(text) for part in _in_full(token)]
    for at, token in enumerate(tokens):
        word = token.lower()
        if word not in _TO_ME or _is_in_a_name(tokens, at):
            continue
        if word == "you" and (at == 0 or _is_subject(tokens, at)):
            tokens[at] = "I"
            if neighbour(tokens, at, 1) != "and":
                agree(tokens, at, lambda verb: _AFTER_I.get(verb, verb), _AFTER_I.__contains__)
        else:
            tokens[at] = capitalised(_TO_ME[word]) if token[0].isupper() else _TO_ME[word]
    return "".join(tokens)


def about_the_assistant(fact_text: str) -> str:
    """In a fact that names the user, "you" is the assistant."""
    tokens = tokens_of(fact_text)
    for at, token in enumerate(tokens):
        if token in ("you", "your"):
            tokens[at] = "the assistant" if token == "you" else "the assistant's"
            if token == "you" and _is_subject(tokens, at):
                agree(tokens, at, verbs.singular, verbs.COMMON.__contains__)
    return "".join(tokens)


def _names_the_user(tokens: list[str], at: int) -> bool:
    is_software = tokens[at] == "user" and neighbour(tokens, at, 1) in _OF_SOFTWARE
    return (at == 0 or neighbour(tokens, at, -1).lower() == "the") and not is_software


def _means_the_user(tokens: list[str], at: int, is_subject: bool) -> bool:
    """A pronoun is left alone when something earlier could as well be what it stands for."""
    word, before = tokens[at].lower(), neighbour(tokens, at, -1)
    if _is_in_a_name(tokens, at) or "pronouns" in tokens:
        return False
    if word == "them":
        # In "Your kids live with them" it cannot be the kids, who would be "themselves".
        one_clause = not is_subject and {"and", "but", "that", "who", "which", "."}.isdisjoint(tokens[:at])
        return not _has_several(tokens[_SUBJECT_AND_VERB if one_clause else 0 : at])
    if word.startswith("they"):
        return is_subject and (before == "since" or not _has_several(tokens[:at]))
    if word.startswith("the"):
        if is_subject:
            return before != "and" or at <= 6 or "your" in tokens[:at] or not _has_several(tokens[:at])
        return before in ("is", "was") or not (_has_several(tokens[:at]) or _has_someone(tokens[:at]))
    is_object = word == "her" and not neighbour(tokens, at, 1).isalpha()
    has_noun = not {"a", "an", "the", "your"}.isdisjoint(tokens[:at])
    return is_subject and not (is_object or has_noun or _has_someone(tokens[:at]))


def _has_several(tokens: list[str]) -> bool:
    """Whether they hold a plural, or a pair of names."""
    return any(
        (_SEVERAL.fullmatch(word) and word not in _NOT_PLURAL and not verbs.is_singular(word))
        or (word == "and" and neighbour(tokens, at, 1).istitle())
        for at, word in enumerate(tokens)
    )


def _has_someone(tokens: list[str]) -> bool:
    """Whether they hold another person, a pet or a name."""
    return any(
        _SOMEONE.fullmatch(word)
        or (word.istitle() and word not in ("You", "Your") and neighbour(tokens, at, -1) not in _BEFORE_PLACES)
        for at, word in enumerate(tokens)
    )


def _is_in_a_name(tokens: list[str], at: int) -> bool:
    """As in "watches Are You Being Served"."""
    return tokens[at].istitle() and neighbour(tokens, at, -1)[-1:].isalnum()


def _is_subject(tokens: list[str], at: int) -> bool:
    before, verb = neighbour(tokens, at, -1).lower(), verb_at(tokens, at + 1)
    if verb is None or not tokens[verb][:1].isalpha():
        return False
    if before in _OPENS_A_CLAUSE or tokens[verb] in verbs.AUXILIARIES:
        return True
    return bool(SUBORDINATOR.fullmatch(before)) or before in ("think", "thinks", "say", "says", "know", "knows")


def _in_full(token: str) -> list[str]:
    verb = _SHORTENED.get(token.lower().replace("’", "'"))
    return [token[:3], " ", verb] if verb else [token]
