"""Picks the facts that bear on a message: by its subject, and by whom or what of the user's it names."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from inglenook.memory.guards.sensitive import sensitive_topic
from inglenook.memory.reading.requests.topics import terms_of
from inglenook.memory.relevant_facts.hazards import touches
from inglenook.memory.relevant_facts.subjects import HAZARD, MORE, STYLE, Subjects, Tagger
from inglenook.memory.text.role_play import is_make_believe
from inglenook.memory.text.stems import stems
from inglenook.vault.records import Fact

_MOST_FACTS, _MOST_STYLES = 5, 2
# Beyond this, a message with no subject is likely to be a pasted text or a puzzle, whose eggs nobody eats.
_SHORT_MESSAGE = 200
_FOLLOW_UPS = 4
_SURE = 0.75
_OWN = re.compile(r"\b(?:my|our) ((?:[\w'’-]+ ?){1,2})|\b(?:do|did|am|have) (?:I|we) (\w+)", re.IGNORECASE)
_NAME = re.compile(r"(?<=\w )[^\W\d_]{3,}")
_IN_ANY_FACT = frozenset(stems("user has likes called named favourite favorite"))
# A word that more facts than this share, such as "work", singles out none of them.
_SHARED_BY = 4


@dataclass(frozen=True)
class RelevantFacts:
    """`facts` are those to put beside the message, the most telling first. `hazards` are those that it touches."""

    facts: tuple[Fact, ...] = ()
    hazards: tuple[Fact, ...] = ()
    watched: tuple[Fact, ...] = ()

    def hazards_after(self, reply: str) -> tuple[Fact, ...]:
        """Those that the message or its reply touches."""
        return (*self.hazards, *(fact for fact in self.watched if touches(fact.text, reply)))


def relevant_to(
    text: str, earlier: Sequence[str], facts: Sequence[Fact], tagger: Tagger, own: Subjects | None = None
) -> RelevantFacts:
    """`earlier` are the user's messages before this one, since "another one" has the subject of the last.

    `own` are the message's subjects, if not the likely ones.
    """
    if not facts:
        return RelevantFacts()
    facts = sorted(facts, key=lambda fact: (fact.sensitive, fact.pinned, fact.weight, fact.as_of), reverse=True)
    own = tagger.of_message(text) if own is None else own
    asked = _subjects(own, earlier[-_FOLLOW_UPS:], tagger)
    labels = dict(zip(facts, tagger.of_facts([fact.text for fact in facts]), strict=True))
    shared = {fact: max((asked[each] * labels[fact].get(each, 0) for each in asked), default=0) for fact in facts}
    risky = [fact for fact in facts if HAZARD in labels[fact] or sensitive_topic(fact.text) == "health"]
    is_plain = bool(asked) or len(text) <= _SHORT_MESSAGE
    # Setting up a role asks for nothing yet. Then, as when the subject is in doubt, only the reply is watched.
    sure = set() if is_make_believe(text) else {each for each, chance in asked.items() if chance >= _SURE}
    hazards = [
        fact
        for fact in risky
        if (HAZARD in labels[fact] and sure & labels[fact].keys()) or (is_plain and touches(fact.text, text))
    ]
    named = _named(text, labels)
    chosen = sorted(
        (fact for fact in facts if shared[fact] or fact in named or fact in hazards),
        key=lambda fact: (fact in hazards, named[fact], round(shared[fact], 1)),
        reverse=True,
    )
    # Before a bare "another", a wish about style would be taken for the message.
    styles = [fact for fact in facts if STYLE in labels[fact] and fact not in chosen and MORE not in own]
    watched = [fact for fact in risky if asked and fact not in hazards]
    return RelevantFacts((*chosen[:_MOST_FACTS], *styles[:_MOST_STYLES]), tuple(hazards), tuple(watched))


def _subjects(own: Subjects, earlier: Sequence[str], tagger: Tagger) -> Subjects:
    found = dict(own)
    for text in reversed(earlier):
        if found.pop(MORE, None) is None:
            break
        found = tagger.of_message(text) | found
    return {label: chance for label, chance in found.items() if label not in (MORE, HAZARD, STYLE)}


def _named(text: str, labels: dict[Fact, Subjects]) -> Counter[Fact]:
    """How many words each fact shares with "my sister", "do I drive" or a name. A town is no name of the user's."""
    text = text[: 10 * _SHORT_MESSAGE]
    phrases = [found[1] or found[2] for found in _OWN.finditer(text)]
    own = {word for phrase in phrases for word in stems(phrase)}
    beings = {term for phrase in phrases for term in terms_of(phrase) if term.is_being}
    said = set(re.findall(r"\w+", text))
    found: dict[Fact, set[str]] = {}
    for fact, subjects in labels.items():
        found[fact] = own.intersection(stems(fact.text)) - _IN_ANY_FACT
        if fact.category not in ("people", "pets", "other"):
            continue
        # "My dog" also names the fact that only says "a beagle". That counts apart from the word itself.
        found[fact] |= {f"any {being.word}" for being in beings if being.is_in(fact.text)}
        if subjects.keys().isdisjoint(("outing", "letter", "media")):
            names = filter(str.istitle, _NAME.findall(fact.text))
            found[fact] |= {name for name in names if name in said or (text.islower() and name.lower() in said)}
    sharing = Counter(word for words in found.values() for word in words)
    return +Counter({fact: sum(sharing[word] <= _SHARED_BY for word in words) for fact, words in found.items()})
