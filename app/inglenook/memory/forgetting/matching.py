"""Which saved facts a forget request means: by words where they settle it, else by asking the model about each."""

import re
import tomllib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from inglenook.engine.interface import EngineError, LocalEngine, Priority, Request, Turn
from inglenook.memory.forgetting.compounds import statements_in
from inglenook.memory.reading.requests.command import Command
from inglenook.memory.reading.requests.topics import RequestTerm, about_the_named, name_in, terms_of, without_user
from inglenook.memory.text.folding import folded
from inglenook.memory.text.languages import in_any
from inglenook.memory.text.patterns import any_word
from inglenook.memory.text.stems import stems
from inglenook.paths import resource
from inglenook.vault.records import Fact
from inglenook.work import Work

_SWEEPING = any_word(in_any(lambda language: language.words.everything))
_BROAD = any_word(in_any(lambda language: language.words.about))
_AND = re.compile(rf",? {in_any(lambda language: language.words.conjunction)} (?:also )?|, ", re.IGNORECASE)
_MOST_OFFERED = 8
_MOST_ASKED = 10
# A small model ranks facts well but says yes too readily, so only a clear winner goes without asking.
_SURE, _LEAD, _CONCEIVABLE = 0.8, 0.1, 0.7


@dataclass(frozen=True)
class Match:
    """`certain` facts can go at once. The user should be asked about `possible` ones."""

    certain: tuple[Fact, ...] = ()
    possible: tuple[Fact, ...] = ()


def match_facts(
    command: Command, facts: Sequence[Fact], engine: Callable[[], LocalEngine | None] | None, work: Work | None = None
) -> Match:
    """`engine` is called only when words leave the matter open. Without it, nothing is guessed."""
    whole = by_words(command.subject, facts)
    if whole.certain and not _AND.search(command.subject):
        return whole
    sweeping = "everything about " if _SWEEPING.opens(command.subject) else ""
    parts = [sweeping + part for part in _AND.split(command.subject) if terms_of(part)]
    matches = [whole] if whole.certain else [_match(part, facts, engine, work) for part in parts]
    certain = tuple(dict.fromkeys(fact for match in matches for fact in match.certain))
    possible = dict.fromkeys(fact for match in matches for fact in match.possible if fact not in certain)
    return Match(certain, tuple(possible)[:_MOST_OFFERED])


def parts_meant(subject: str, fact: Fact) -> tuple[list[str], list[str]]:
    """The statements within a fact that a request names, and the others. If it names none, all of the fact goes."""
    parts = [replace(fact, text=text) for text in statements_in(fact.text)]
    match = match_facts(Command("forget", subject=subject), parts, None) if subject and len(parts) > 1 else Match()
    meant = [part.text for part in parts if part in (*match.certain, *match.possible)]
    return (meant, [part.text for part in parts if part.text not in meant]) if meant else ([fact.text], [])


def _match(
    subject: str, facts: Sequence[Fact], engine: Callable[[], LocalEngine | None] | None, work: Work | None
) -> Match:
    match = by_words(subject, facts)
    if match.certain or match.possible or not engine:
        return match
    terms = terms_of(subject)
    shared = {fact: sum(term.is_in(fact.text) for term in terms) for fact in _own_first(terms, facts)}
    ranked = sorted(shared, key=lambda fact: (shared[fact], fact.as_of), reverse=True)[:_MOST_ASKED]
    try:
        model = engine() if ranked else None
        if model:
            return _by_model(terms, {fact: _likelihood(subject, fact, model, work) for fact in ranked})
    except EngineError:
        pass  # Words alone can still offer a choice.
    return Match(possible=tuple(fact for fact in ranked if shared[fact]))


def by_words(subject: str, facts: Sequence[Fact]) -> Match:
    terms = terms_of(subject)
    found = _holding(terms, facts)
    if not found:
        # The verb is often another than the fact's: "I sold my scooter", "I'm training for a marathon".
        terms = [term for term in terms if not term.verb]
        found = _holding(terms, facts)
    sweeping = _SWEEPING.found_in(folded(subject))
    if not (sweeping and not any(term.topic for term in terms)):
        found = _own_first(terms, found)
    if len(terms) == 1 and terms[0].is_being:
        return _about_a_being(subject, found, facts, sweeping)
    if len(found) < 2 or sweeping:
        return Match(tuple(found))
    if same := [fact for fact in found if set(stems(without_user(fact.text))) <= set(stems(subject))]:
        return Match(tuple(same))
    broad = _BROAD.found_in(folded(subject)) or all(term.topic or term.proper for term in terms)
    return Match(tuple(found)) if broad else Match(possible=tuple(found))


def _holding(terms: Sequence[RequestTerm], facts: Sequence[Fact]) -> list[Fact]:
    return [fact for fact in facts if terms and all(term.is_in(fact.text) for term in terms)]


def _own_first(terms: Sequence[RequestTerm], facts: Sequence[Fact]) -> list[Fact]:
    meant = set(about_the_named(terms, [fact.text for fact in facts]))
    return [fact for fact in facts if fact.text in meant]


def _about_a_being(subject: str, found: Sequence[Fact], facts: Sequence[Fact], sweeping: bool) -> Match:
    """Facts that use only the name belong to its bearer too. "My dog" is unclear to someone who has two."""
    names = {name_in(fact.text) for fact in found} - {""}
    several = sweeping or re.search(r"(?:s|children|family|kinder|eltern|famili?l?[ea])\W*$", subject, re.IGNORECASE)
    if len(names) > 1 and not several:
        return Match(possible=tuple(found))
    # "The user's friend Sam" is someone else than the partner Sam.
    by_name = [fact for fact in facts if (names - {name_in(fact.text)}) & set(re.findall(r"\w+", fact.text))]
    return Match(tuple(fact for fact in facts if fact in found or fact in by_name))


def _by_model(terms: Sequence[RequestTerm], likelihoods: dict[Fact, float]) -> Match:
    ranked = sorted(likelihoods, key=lambda fact: -likelihoods[fact])
    best, runner_up = [*(likelihoods[fact] for fact in ranked), 0.0][:2]
    # The lexicon may not know a rare drug or job. But a fact that lacks a name, a person or one topic among several
    # terms is another fact, however alike the two sound.
    needed = [term for term in terms if term.proper or term.is_being or (term.topic and len(terms) > 1)]
    contradicted = not all(term.is_in(ranked[0].text) for term in needed)
    if best >= _SURE and best - runner_up >= _LEAD and not contradicted:
        return Match((ranked[0],))
    return Match(possible=tuple(fact for fact in ranked[:3] if likelihoods[fact] >= _CONCEIVABLE))


def _likelihood(subject: str, fact: Fact, model: LocalEngine, work: Work | None) -> float:
    prompt = _prompt()
    turns = [Turn("system", prompt["system"])]
    for topic, note, answer in prompt["examples"]:
        turns += [Turn("user", prompt["question"].format(subject=topic, fact=note)), Turn("assistant", answer)]
    turns.append(Turn("user", prompt["question"].format(subject=subject[:200], fact=fact.text[:300])))
    return model.choose(Request(turns, "command", Priority.CHAT), ["Yes", "No"], work)[0]


@cache
def _prompt() -> dict[str, Any]:
    return tomllib.loads(resource("prompts", "commands-about.toml").read_text(encoding="utf-8"))
