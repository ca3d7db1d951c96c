"""A fact stands beside a message that names whom it is about, in whatever words."""

import pytest

from inglenook.memory.relevant_facts.choosing import relevant_to
from inglenook.memory.relevant_facts.subjects import Tagger
from inglenook.vault.records import NewFact

BEAGLE, HUSBAND, TWINS = "The user has a beagle called Otis.", "The user's husband is a baker.", "The user has twins."


@pytest.mark.parametrize(
    ("message", "wanted"),
    [
        ("whats my dog called", {BEAGLE}),
        ("A present for my partner?", {HUSBAND}),
        ("Can our kids walk my dog alone?", {BEAGLE, TWINS}),
        ("How old does a dog get?", set()),
        ("My cat is asleep.", set()),
    ],
)
def test_a_person_or_pet_is_known_by_a_wider_word(vault, message, wanted):
    facts = [vault.facts.add(NewFact(text, "hand")) for text in (BEAGLE, HUSBAND, TWINS)]
    assert {fact.text for fact in relevant_to(message, [], facts, Tagger(lambda: None)).facts} == wanted


def test_a_wider_word_names_only_people_and_pets_and_hides_no_exact_match(vault):
    exact = vault.facts.add(NewFact("The user's dog is deaf.", "hand", category="pets"))
    others = [vault.facts.add(NewFact(f"The user has beagle {n}.", "hand", category="pets")) for n in range(4)]
    pie = vault.facts.add(NewFact("The user likes shepherd's pie.", "hand", category="preferences"))
    assert relevant_to("my dog", [], [exact, pie], Tagger(lambda: None)).facts == (exact,)
    assert exact in relevant_to("my dog", [], [exact, *others], Tagger(lambda: None)).facts
