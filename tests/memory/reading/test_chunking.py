import random

import pytest

from inglenook.memory.reading.chunking import parts_of, quote_for

PIECES = [
    "I keep bees.",
    "word",
    "Dr. Who",
    "\n",
    "\t",
    "?",
    "…",
    "我养蜜蜂。",
    "x" * 300,
    "```",
    "3.5",
    "\xa0",
    "\u2003" * 50,
]


@pytest.mark.parametrize(
    ("message", "parts"),
    [(" I keep bees. ", ["I keep bees."]), (" \n", []), ("```\nI = 1\n```", []), ("Fix it ```I = 1", ["Fix it"])],
)
def test_a_short_message_is_one_part_without_its_code(message, parts):
    assert parts_of(message) == parts


def test_each_part_of_a_long_message_shows_how_it_opens_and_ends():
    lines = [f"Line number {i} says little." for i in range(50)]
    parts = parts_of(" ".join(["Proofread this.", *lines, "Is it good?"]))
    assert len(parts) > 1
    assert all(part.startswith("Proofread this.") and part.endswith("Is it good?") for part in parts)
    assert all(any(line in part for part in parts) for line in lines)


def test_a_huge_message_costs_little_and_both_its_ends_are_read():
    parts = parts_of("I keep bees. " + "The log goes on and on. " * 100_000 + "I row.")
    assert sum(map(len, parts)) < 6000
    assert parts[0].startswith("I keep bees.") and parts[-1].endswith("I row.")


def test_the_quote_is_the_sentence_that_says_it_or_else_the_opening():
    assert quote_for("The user keeps bees.", "Hello there. I keep bees. Any tips?") == "I keep bees."
    assert quote_for("The user keeps bees.", "Padding here. " * 5000 + "I keep bees.") == "I keep bees."
    assert quote_for("The user keeps bees.", "Hola. Tengo abejas.") == "Hola. Tengo abejas."


@pytest.mark.parametrize("seed", range(4))
def test_parts_and_quotes_of_any_message_are_few_short_and_the_users_own(seed):
    chance = random.Random(seed)
    for _ in range(25):
        message = chance.choice(["", " "]).join(chance.choices(PIECES, k=chance.randrange(150)))
        parts, quote = parts_of(message), quote_for("The user keeps bees.", message)
        assert len(parts) <= 14
        assert all(0 < len(part) < 800 for part in parts)
        assert len(quote) < 300
        assert "".join(quote.rstrip("…").split()) in "".join(message.split())
