from datetime import date, timedelta

import pytest

from inglenook.memory.recall import Recall
from inglenook.memory.recall.terms import terms_of
from inglenook.memory.recall.timeline.dating import dated
from inglenook.memory.recall.timeline.questions import read_asked
from tests.memory.recall.history import NOW, ask
from tests.support import add_chat

WEDNESDAY = date(2025, 9, 17)
TOLD = {
    40: "Any tips for new boots? By the way, I climbed Ben Lomond yesterday.",
    30: "I sold my piano today, and the room looks bare. What could go there?",
    20: "I need a hat. I planted the hedge last month and I painted the shed last month too.",
    12: "I'm looking for a case for my camera. I got it on 2 August.",
    9: "I started reading Kidnapped today.",
    3: "I finished Kidnapped last night! What next?",
    2: "I joined the choir at some point, and I love it.",
}


@pytest.fixture
def recall(vault):
    for days, text in TOLD.items():
        add_chat(vault, text, "I see.", when=NOW - days * 86400)
    return Recall(vault, lambda: None)


@pytest.mark.parametrize(
    ("text", "days", "is_exact"),
    [
        ("I sold the boat yesterday.", -1, True),
        ("I sold the boat the day before yesterday.", -2, True),
        ("I sold the boat last Saturday.", -4, True),
        ("I sold the boat last Wednesday.", -7, True),
        ("I sold the boat on Friday, 5 September.", -12, True),
        ("I sold the boat on 8/30.", -18, True),
        ("I sold the boat on December 17th.", -274, True),
        ("I will sell the boat on October 1st.", 14, True),
        ("I sold the boat about three weeks ago.", -21, False),
        ("I've had the boat for two weeks now.", -14, False),
        ("I just sold the boat.", 0, False),
        ("I got a bike yesterday, and I sold the boat last Monday.", -2, True),
    ],
)
def test_an_event_is_dated_from_its_words(text, days, is_exact):
    found = dated(text, terms_of("sold the boat"), WEDNESDAY)
    assert (found.day, not found.slack) == (WEDNESDAY + timedelta(days), is_exact)


@pytest.mark.parametrize(
    "text",
    [
        "I sold the boat.",
        "I recently sold the boat, on 3/4.",
        "I just remembered that I sold the boat on New Year's Day.",
        "I sold the boat. It is raining today.",
        "I sold the boat on 31 February.",
    ],
)
def test_no_day_is_guessed(text):
    assert dated(text, terms_of("sold the boat"), WEDNESDAY) is None


@pytest.mark.parametrize(
    ("text", "kind", "events"),
    [
        ("How many weeks have passed since I moved?", "ago", ("I moved",)),
        (
            "How long was it between the day I met Al and Bo and the day I left?",
            "between",
            ("I met Al and Bo", "I left"),
        ),
        ("How many days before the fair did I buy the van?", "between", ("the fair", "I buy the van")),
        (
            "How long did it take for my desk to come after I ordered it?",
            "between",
            ("I ordered my desk", "my desk to come"),
        ),
        (
            "Hello. Which did I get most recently, the van, the bike or the boat?",
            "last",
            ("the van", "the bike", "the boat"),
        ),
    ],
)
def test_the_events_of_a_question(text, kind, events):
    assert (read_asked(text).kind, read_asked(text).events) == (kind, events)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("How many days ago did I climb Ben Lomond?", "That was 41 days ago, on 7 August."),
        ("How many weeks ago did I sell my piano?", "That was about 4 weeks (30 days) ago, on 18 August."),
        (
            "How many days passed between climbing Ben Lomond and selling my piano?",
            "It was 11 days, from 7 August to 18 August.",
        ),
        ("How many days did it take me to finish Kidnapped?", "It was 5 days, from 8 September to 13 September."),
        ("Which came first, selling my piano or getting my camera?", "Getting your camera came first, on 2 August."),
    ],
)
def test_code_gives_the_answer_with_its_working(recall, question, answer):
    recalled = ask(recall, question)
    assert recalled.answer.text == answer and recalled.answer.whole
    assert recalled.answer.steps.count("you wrote") == len(recalled.references)


@pytest.mark.parametrize(
    "question",
    [
        "How many days ago did I join the choir?",
        "How many days passed between planting the hedge and painting my shed?",
        "Which did I do first, plant the hedge or paint the shed?",
        "How many days ago did I climb Ben Nevis?",
        "How many days ago did I sell my violin?",
    ],
)
def test_no_figure_is_given_for_what_is_unknown_or_too_vague(recall, question):
    assert ask(recall, question).answer is None


def test_an_event_that_was_never_told_is_named(recall):
    assert ask(recall, "Which came first, selling my piano or my trip to Oslo?").untold == ("my trip to Oslo",)


def test_a_question_about_the_world_is_left_alone(recall):
    recalled = ask(recall, "Which came first, the piano or the violin?")
    assert not (recalled.text or recalled.answer or recalled.untold)


@pytest.mark.parametrize(
    "question",
    [
        "how long ago was the cold war",
        "Which came first, Jaws or Alien?",
        "what do i watch first, jaws or alien",
        "how long between my first and second jab",
        "how many years ago did we leave the EU",
    ],
)
def test_the_day_that_the_user_met_with_a_thing_is_not_its_date(vault, recall, question):
    told = ("I read about the cold war today.", "i watched jaws last night", "I loved Alien yesterday.")
    for days, text in enumerate(told, 2):
        add_chat(vault, text, when=NOW - 3 * days * 86400)
    recalled = ask(recall, question)
    assert not (recalled.answer or recalled.untold)


def test_an_event_of_the_open_chat_counts_but_the_question_itself_does_not(vault, recall):
    question = "How many days ago did I buy the canoe?"
    first, *_ = add_chat(vault, "I bought a canoe last Friday.", "Nice.", question, when=NOW)
    assert ask(recall, question, chat_id=first.chat_id).answer.text == "That was 5 days ago, on 12 September."
