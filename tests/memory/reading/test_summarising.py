"""Outlining over a scripted digester."""

import re

import pytest

from inglenook.memory.reading import protocol
from inglenook.memory.reading.reader import Outline
from inglenook.memory.reading.summarising import outline_with
from inglenook.work import Work

BEES = "how do i feed my bees in wintr"


class Digester:
    """`whole` is its answer to a chat, and `reports` its summary of each message alone that is worth telling."""

    def __init__(self, whole, reports=(), fluency=1.0):
        self.whole, self.reports, self.fluency = whole, dict(reports), fluency

    def weigh(self, question, words, work):
        return [float(word == "Bees" or (word == protocol.MORE and bool(self._report(question)))) for word in words]

    def write(self, question, max_tokens, work):
        text = f"{self._report(question)} | none" if question.opening else self.whole
        text = " in winter | Asked about bees | none" if question.opening == "Bees" else text
        return [(piece, self.fluency) for piece in [*re.findall(r" ?[^ ]+", text), ""]]

    def _report(self, question):
        for message, report in self.reports.items():
            if question.text in (protocol.ask_digest([message]), protocol.ask_digest([protocol.LATER, message])):
                return report
        return ""


@pytest.mark.parametrize(
    ("written", "outline"),
    [
        ("Bee care | Asked about bees | bees, honey", Outline("Bee care", "Asked about bees", ("bees", "honey"))),
        ("Bee care | Asked about bees | none", Outline("Bee care", "Asked about bees")),
        ("Bees and no more", Outline()),
        ("a | b | c | d", Outline()),
    ],
)
def test_an_outline_has_three_fields_or_is_empty(written, outline):
    assert outline_with(Digester(written), [BEES], Work()) == outline


@pytest.mark.parametrize(("title", "fluency"), [(protocol.MORE, 1.0), ("Wasp care", 0.5), ("Winter winter", 1.0)])
def test_a_doubtful_title_is_begun_again_with_one_of_the_users_words(title, fluency):
    digester = Digester(f"{title} | Asked about bees | none", fluency=fluency)
    assert outline_with(digester, [BEES], Work()).title == "Bees in winter"


def test_what_the_digester_is_unsure_of_is_left_out():
    assert outline_with(Digester("Bee care | Asked about bees | bees", fluency=0.1), [BEES], Work()) == Outline()


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        ("Asked for advice on feeding their bees in winter", "Asked for advice on feeding their bees in winter"),
        ("Asked how to feed their bees, and whether sugar is safe", "Asked how to feed their bees"),
        ("Asked how to feed bees and how to feed bees", "Asked how to feed bees"),
        ("Asked how to poison their wasps", ""),
    ],
    ids=["own words", "invented clause", "repeated clause", "invented"],
)
def test_a_summary_is_cut_back_to_what_the_message_says(written, kept):
    assert outline_with(Digester(f"Bees | {written} | none"), [BEES], Work()).summary == kept


def test_a_chat_that_it_cannot_name_is_named_after_its_first_subject():
    class Muddled(Digester):
        def write(self, question, max_tokens, work):
            return [] if "syrup" in question.text else super().write(question, max_tokens, work)

    digester = Muddled("Feeding bees | Asked about bees | bees")
    assert outline_with(digester, ["hello", BEES, "is syrup ok"], Work()).title == "Feeding bees"


def test_a_summary_that_the_digester_was_not_sure_of_stops_at_its_first_claim():
    digester = Digester("Bees | Asked how to feed bees, and about winter | none", fluency=0.75)
    assert outline_with(digester, [BEES], Work()).summary == "Asked how to feed bees"


def test_each_message_is_told_alone_without_the_greeting_and_the_asides():
    reports = {
        BEES: "Asked how to feed their bees",
        "is syrup ok": "Asked whether fondant and candy are ok",
        "does it freeze": "Asked whether it freezes",
    }
    digester = Digester("Feeding bees | Asked whether bees freeze | bees", reports)
    outline = outline_with(digester, ["heya can you help", BEES, "is syrup ok", "thanks", "does it freeze"], Work())
    assert outline == Outline("Feeding bees", "Asked how to feed their bees", ("bees",), ("Asked whether it freezes",))


def test_requests_are_told_before_remarks_and_in_the_order_of_the_chat():
    reports = {
        BEES: "Asked how to feed their bees",
        "the hive is cedar": "Said the hive is cedar",
        "the queen is old and slow": "Said the queen is old and slow",
        "does it freeze": "Asked whether it freezes",
    }
    outline = outline_with(Digester("Bees | Asked about bees | bees", reports), list(reports), Work())
    assert outline.later == ("Said the hive is cedar", "Asked whether it freezes")


def test_the_turns_of_a_game_are_not_told_as_the_users_life():
    reports = {"be a pirate": "Asked the assistant to be a pirate", "i own a fast ship": "Said they own a fast ship"}
    outline = outline_with(Digester("Pirates | Played a pirate | role-play", reports), list(reports), Work())
    assert (outline.summary, outline.later) == ("Played a pirate", ())
