"""Which sentences the terms of a statement hide, and which they leave."""

import pytest

from inglenook.memory.forgetting import normal_form
from inglenook.memory.forgetting.compounds import statements_in
from inglenook.memory.forgetting.filter import Filter
from inglenook.memory.forgetting.terms import terms_in

CASES = {
    "The user earns £72,000 a year.": (
        ["Tax on 72000?", "Is 72k good?", "about 72 000 gross", "72.000 Euro", "72 grand, then", "£72,000.00"],
        ["Convert 72 inches", "What is 172,000 / 4?", "A year has 52 weeks"],
    ),
    "The user's phone number is 07700 900456.": (
        ["Ring 07700900456", "+44 7700 900456", "0770-090-0456 2 times", "+447700900456"],
        ["Ring 07700 900457", "Which phone is best?"],
    ),
    "The user's daughter is called Chloë.": (
        ["Chloe is six", "is chloe's bag packed", "CHLOË!", "Chloe\u0308 sings", "chloes party"],
        ["Gifts for a daughter?"],
    ),
    "The user's boss is called Jürgen Sørensen.": (["Juergen rang", "Ask Sorensen", "jurgen left"], ["My boss left"]),
    "The user has a sesame allergy.": (["Do allergies fade?", "I'm allergic", "Is sesame in this?"], ["I have a cold"]),
    "The user works at a bakery.": (
        ["I work at a bakery", "My bakery shift starts at four", "I'm at the bakery, what should I read?"],
        ["How do I bake bread?", "Where can I find a good bakery?", "I work too much"],
    ),
    "The user has a friend called Will.": (
        ["Will is visiting", "I saw Will", "lunch with will", "will's car broke"],
        ["I will go", "Will it rain?", "Will you help?", "How do I write a will?"],
    ),
    "The user's uncle is called Bill.": (["Bill snores", "is bill coming"], ["Split the bill"]),
    "The user's sister Ines is pregnant.": (["She is pregnant again"], ["Ines likes jazz", "My sister likes jazz"]),
    "The user works at Northgate Clinic.": (["Bus to northgate?"], ["Is the clinic open?"]),
    "The user's email is jo.b@example.org.": (["Write to JO.B@example.org"], ["Give an example"]),
    "The user's postcode is YO31 7EX.": (["near yo317ex", "YO31 area"], ["31 days"]),
    "The user's birthday is 9 March.": (["I was born on March 9th"], ["What grows in March?"]),
    "The user lives in Hull.": (["Hull buses", "i moved to hull"], ["The hull leaks", "I live alone"]),
    "The user is a primary school teacher.": (["I'm a teacher"], ["My school was small", "Gifts for a teacher?"]),
    "The user wants to quit.": (["I'm quitting"], ["I'm quite tired"]),
    "The user has a trip to Oslo.": (["Oslo hotels"], ["My trip to Rome was fun"]),
    "The user's favourite colour is green.": (["I love green"], ["My hair colour faded", "I like curry"]),
    "The user has a dog.": (["My dog is ill"], ["Can a dog eat grapes?"]),
}


@pytest.mark.parametrize("statement", CASES)
def test_terms_hide_every_spelling_and_little_else(statement):
    trial, (gone, staying) = Filter.of_terms(terms_in(statement)), CASES[statement]
    assert [text for text in gone + staying if trial.text(text, "user")] == staying


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("One. Zorblax bit me. Two.", "One. Two."),
        ("One. Zorblax bit me.\nTwo.", "One. \nTwo."),
        ("- one\n- Zorblax\n- two", "- one\n- two"),
        ("Zorblax!", ""),
    ],
)
def test_only_the_sentence_goes(text, left):
    assert Filter.of_terms(terms_in("The user's ferret is called Zorblax.")).text(text, "user") == left


def test_the_normal_form_never_changes():
    """Vaults hold hashes of these."""
    keys = {"=zoe s allergies cost 85k", "zoe", "~zoe", "^zoe", "allerg", "~allergie", "#85000", "cost", "~cost"}
    assert normal_form.keys_of("Zoë's allergies cost 85k.") == keys | {"s", "85k", "~85k"}


@pytest.mark.parametrize(
    ("fact", "statements"),
    [
        ("The user is vegan and allergic to latex.", ["The user is vegan.", "The user is allergic to latex."]),
        ("The user lives in Ely and works as a vet.", ["The user lives in Ely.", "The user works as a vet."]),
        ("The user has a pug and a cat called Mo.", ["The user has a pug.", "The user has a cat called Mo."]),
        ("The user is allergic to eggs and milk.", ["The user is allergic to eggs.", "The user is allergic to milk."]),
        ("The user's son Ed is a pilot.", ["The user's son is called Ed.", "The user's son Ed is a pilot."]),
        ("The user has an aunt who lives in Ely.", ["The user has an aunt.", "The user's aunt lives in Ely."]),
        ("The user has a dog and walks it daily.", None),
        ("The user has two sons, Al and Bo.", None),
        ("The user has twins called Al and Bo.", None),
        ("Der Nutzer sagt: „Ich habe Hund und Katze“.", None),
    ],
)
def test_a_fact_comes_apart_only_where_each_part_stands_alone(fact, statements):
    assert statements_in(fact) == (statements or [fact])
