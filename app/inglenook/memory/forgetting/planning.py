"""Works out all that a forgetting would do, and changes nothing."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from inglenook.memory.forgetting.filter import Filter, unlisted
from inglenook.memory.forgetting.matching import Match, by_words, parts_meant
from inglenook.memory.forgetting.mentions import Mention, chats_of, holding, is_public, mention_in
from inglenook.memory.forgetting.terms import (
    ForgottenTerm,
    Rank,
    names_only_a_being,
    telling_keys,
    term_of_sentence,
    terms_in,
    terms_of_subject,
    topics_in,
    without_needless,
)
from inglenook.memory.text.prose import sentences
from inglenook.vault.forgetting import StoredText
from inglenook.vault.records import Fact
from inglenook.vault.vault import Vault

# A shorter sentence ("Yes, two.") is said of many things, so its message is withheld instead.
_FEWEST_WORDS = 3
_WIDE_FACTS, _WIDE_CHATS = 10, 25


@dataclass
class Plan:
    """`statements` say what goes, and `kept` is what stays of each fact that also said something else.

    `whole` are messages to withhold with their replies. `found` has the texts that lose sentences, by vault.
    """

    facts: list[Fact] = field(default_factory=list)
    statements: list[str] = field(default_factory=list)
    kept: dict[Fact, list[str]] = field(default_factory=dict)
    terms: list[ForgottenTerm] = field(default_factory=list)
    whole: set[int] = field(default_factory=set)
    found: dict[Vault, list[StoredText]] = field(default_factory=dict)
    mentions: list[Mention] = field(default_factory=list)

    @property
    def is_wide(self) -> bool:
        """Whether the user should be asked first."""
        return len(self.facts) > _WIDE_FACTS or chats_of(self.mentions) > _WIDE_CHATS


class Planner:
    """`homes` are the vault, and the one in memory that holds the chats that are not saved."""

    def __init__(self, vault: Vault, unsaved: Vault) -> None:
        self._vault, self._homes = vault, (vault, unsaved)

    def forgetting(
        self, facts: Sequence[Fact], subject: str = "", said: Collection[int] = (), requests: Collection[int] = ()
    ) -> Plan:
        """`subject` is what a request named, `said` are messages to forget whole, and `requests` the asking ones."""
        vault, plan = self._vault, Plan(whole={*said, *requests})
        asked = _terms_asked(subject, facts)
        facts = [*facts, *self._twins(facts)]
        named = Filter.of_terms(asked)
        past = [fact for fact in vault.facts.listed("superseded") if named.terms_held(fact.text)] if asked else []
        plan.facts = list(dict.fromkeys(each for fact in (*facts, *past) for each in self._with_history(fact)))
        for fact in plan.facts:
            going, staying = parts_meant(subject, fact) if fact in facts else ([fact.text], [])
            plan.statements += going
            plan.kept |= {fact: staying} if staying else {}
        terms = [term for statement in plan.statements for term in terms_in(statement)]
        staying = [text for texts in plan.kept.values() for text in texts]
        plan.statements += [subject] if subject and not facts else []
        self._complete(plan, [*asked, *terms], plan.facts, staying, requests)
        for home in self._homes:
            for message in home.messages.several(set(said) - {each.message_id for each in plan.mentions}):
                title = home.chats.get(message.chat_id).title
                plan.mentions.append(Mention(message.chat_id, title, message.id, "user", message.created, message.text))
                plan.statements += [] if facts else [message.text]
        return plan

    def rewording(self, fact: Fact, text: str) -> Plan:
        """Only what the user took out of the fact goes."""
        plan = Plan(statements=[fact.text])
        if telling_keys(fact.text) - telling_keys(text):
            self._complete(plan, terms_in(fact.text), [fact], [text])
        return plan

    def hiding(self, mentions: Sequence[Mention]) -> Plan:
        """For passages that the user has picked."""
        plan = Plan(terms=[term for each in mentions for term in map(term_of_sentence, sentences(each.text)) if term])
        self._search(plan, [each.message_id for each in mentions if each.message_id])
        return plan

    def _twins(self, facts: Sequence[Fact]) -> list[Fact]:
        """Each project learns for itself, so another may know the same thing."""
        places: dict[frozenset[str], set[int | None]] = {}
        for fact in facts if self._vault.projects.listed() else ():
            places.setdefault(frozenset(telling_keys(fact.text)), set()).add(fact.project_id)
        places.pop(frozenset(), None)
        ids, texts = {fact.id for fact in facts}, {fact.text for fact in facts}

        def is_twin(other: Fact) -> bool:
            elsewhere = places and places.get(frozenset(telling_keys(other.text)), set()) - {other.project_id}
            return other.id not in ids and (other.text in texts or bool(elsewhere))

        return list(filter(is_twin, self._vault.facts.listed() if facts else ()))

    def _with_history(self, fact: Fact) -> list[Fact]:
        return [fact, *self._vault.facts.history(fact.id)]

    def _complete(
        self,
        plan: Plan,
        terms: list[ForgottenTerm],
        going: Sequence[Fact],
        staying: list[str],
        requests: Collection[int] = (),
    ) -> None:
        """No term may hide what a remaining fact says, so that facts themselves need no filtering."""
        trial, gone = Filter.of_terms(terms), {fact.id for fact in going}
        others = [fact.text for fact in self._vault.facts.listed("active", "proposed") if fact.id not in gone]
        taken = {term for text in (*others, *staying) for term in trial.terms_held(text)}
        free = [term for term in terms if unlisted(term) not in taken and not is_public(self._vault, term)]
        plan.terms = without_needless(free)
        sources = [each for fact in going for each in self._add_sources(plan, fact, staying)]
        self._search(plan, sources, requests)

    def _add_sources(self, plan: Plan, fact: Fact, staying: Sequence[str]) -> list[int]:
        """What a fact was learned from goes too, however it was worded."""
        keys, trial = telling_keys(fact.text).difference(*map(telling_keys, staying)), Filter.of_terms(plan.terms)
        found = []
        for source in self._vault.facts.sources(fact.id):
            if not (message := self._vault.messages.find(source.message_id or 0)):
                continue
            found.append(message.id)
            if trial.hidden(message.text, message.role):
                continue
            said = sentences(message.text)
            quoted = [each for each in said if source.quote in each or each in source.quote] or said
            meant = [each for each in quoted if keys & telling_keys(each)] or ([] if staying else quoted)
            if any(len(each.split()) < _FEWEST_WORDS for each in meant):
                plan.whole.add(message.id)
            plan.terms += filter(None, (term_of_sentence(each) for each in meant if len(each.split()) >= _FEWEST_WORDS))
        return found

    def _search(self, plan: Plan, also: Collection[int], requests: Collection[int] = ()) -> None:
        for home in self._homes:
            found = [each for each in holding(home, plan.terms, also) if each[0].key not in requests]
            plan.found[home] = [stored for stored, _ in found]
            plan.mentions += [mention_in(each, text) for each, hidden in found if each.counts for text in hidden]


def _terms_asked(subject: str, facts: Sequence[Fact]) -> list[ForgottenTerm]:
    """Words such as "my email" only point to a fact. Names, "my sister" and topics that no fact holds go themselves."""
    asked, topics = [], topics_in(subject)
    for topic in topics:
        points = facts and not names_only_a_being(topic) and (len(topics) == 1 or by_words(topic, facts) != Match())
        terms = terms_of_subject(topic)
        asked += [term for term in terms if not points or all(part.rank >= Rank.NAME for part in term.parts)]
    return asked
