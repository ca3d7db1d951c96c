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
