import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inglenook.memory.learning.claims import LONGEST_FACT
from inglenook.memory.learning.gate import candidates
from inglenook.memory.learning.own_words import own_words


def claims(text):
    return candidates(text, own_words(text))


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        ("I'm vegan", ["The user is vegan."]),
        ("I don't drink, so what do I bring to a tasting?", ["The user does not drink."]),
        ("moved to Porto, where's good to eat", ["The user moved to Porto."]),
        ("My brother lives in Osaka. When can I ring?", ["The user's brother lives in Osaka."]),
        ("Any books for my 8 year old daughter?", ["The user has an 8 year old daughter."]),
        ("As someone who works nights, when should I eat?", ["The user works nights."]),
        ("Left-handed guitarist here. Which strings?", ["The user is a left-handed guitarist."]),
        ("I keep bees and I sing tenor.", ["The user keeps bees.", "The user sings tenor."]),
        ("From now on use metric units", ["The user wants the assistant to use metric units."]),
        ("Any good walks near Perth? My aunt lives there.", ["The user's aunt lives in Perth."]),
        ("I traded the Ford for a Dacia", ["The user now has a Dacia."]),
        ("I no longer work at Boots, I'm at Lidl now.", ["The user works at Lidl now."]),
        ("I teach maths. Shorten this:\nI am a chef.", ["The user teaches maths."]),
        ("Ich arbeite als Hebamme. Welche Schuhe sind gut?", ["Der Nutzer arbeitet als Hebamme."]),
        ("Ho due gatti. Quali piante sono sicure?", ["L'utente dice: «Ho due gatti»."]),
    ],
)
def test_claims_are_worded_as_facts(text, facts):
    assert [claim.text for claim in claims(text)] == facts


@pytest.mark.parametrize(
    "text",
    [
        "How do magnets work?",
        "I'm curious why the sky is blue",
        "I'm so tired today",
        "What will cars look like in the future?",
        "It crashes every time",
        "Contrast the tax rules of the US and Peru.",
        "Perched above the bay, the town draws painters.",
        "I will provide you with a list.",
        "Translate into German: I live in Munich.",
        "Can you tidy this up?\n\nI am a teacher. I live in Bath.",
        'My colleague wrote "I have three dogs to rehome". What do I say?',
        "I own a blender. Five stars.\n\nIs that review fake?",
        "```\nI live in Bath\n```\n> I am a chef",
        "Let's roleplay. I'm a pirate captain.",
        "Suppose I have a dog. I live in a studio. Is that cruel?",
        "If I had kids, I'd homeschool them.",
        "A friend of mine is a sommelier.",
        "My password is Otter77 and I use it everywhere",
        "My password is just three fat otters.",
        "My bank PIN is four eight two one.",
        "My Visa is 5555  5555  5555  4444",
        "Mijn wachtwoord is otter77",
        "我的密码是otter77",
    ],
)
def test_the_model_is_not_even_asked_about(text):
    assert claims(text) == []


PIECES = [
    "I",
    "I'm",
    "my",
    "dog",
    "live in",
    "Bath",
    "and",
    "not",
    "so",
    ",",
    ".",
    "?",
    ":",
    '"',
    "\n",
    "sold",
    "now",
    "我",
]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=25).map(" ".join))
def test_every_claim_is_short_and_quotes_the_message(text):
    for claim in claims(text):
        assert claim.quote
        assert claim.quote in text
        assert len(claim.text) <= LONGEST_FACT


def test_a_quote_never_spans_a_secret():
    found = claims("I left Boots. PIN is 4821. I now work at Lidl.")
    assert found and not any("4821" in claim.quote for claim in found)


def test_a_password_manager_is_no_secret():
    assert claims("My password manager is Bitwarden.")
