import pytest

from inglenook.memory.prompt.answering_fact import answering_fact
from inglenook.vault.records import NewFact

pytestmark = pytest.mark.model


@pytest.fixture
def answer(vault, ranker):
    def answer(question, *texts, **details):
        facts = [vault.facts.add(NewFact(text, "learned", **details)) for text in texts]
        found = answering_fact(question, facts, lambda asked, each: ranker.scores([(asked, text) for text in each]))
        return found and found.text

    return answer


@pytest.mark.parametrize(
    ("question", "fact"),
    [
        ("where do i live", "The user lives in Ely."),
        ("Where does my sister live", "The user's sister Ida lives in Bergen."),
        ("whats my favourite film", "The user's favourite film is Up."),
        ("what language am i learning", "The user is learning Welsh."),
        ("what do i do for work", "The user is a dental nurse."),
        ("what is my cat called", "The user has a grey tabby called Moth."),
        ("what car do i drive", "The user has a Kia Picanto."),
    ],
)
def test_a_plain_statement_of_what_is_asked(answer, question, fact):
    assert answer(question, "The user keeps bees.", fact) == fact


@pytest.mark.parametrize(
    ("question", "fact"),
    [
        ("where do i live", "The user wants to live in Spain."),
        ("where do i live", "The user used to live in Cardiff."),
        ("where do i live", "The user's ex lives in Bergen."),
        ("where do i live", "James lives in Bergen."),
        ("where do i live", "The user lives in Ely (said on 2026-09-22; this may have changed since)."),
        ("where did i live", "The user lives in Ely."),
        ("where does my mum live", "The user's mum lives near the sea."),
        ("where do i work", "The user has a friend who works at Aldi."),
        ("what do i do for work", "The user has a van for work."),
        ("what car do i have", "The user has a car loan."),
        ("what breed is my dog", "The user has a dog called Rex."),
        ("where is my dog", "The user has a dog called Rex."),
        ("what team do i support", "The user supports their elderly father."),
        ("who is my boss", "The user's boss is not Anya."),
        ("what instruments do i play", "The user plays the flute."),
    ],
)
def test_sharing_its_subject_is_not_enough(answer, question, fact):
    assert answer(question, fact) is None


def test_neither_of_two_answers_is_the_one(answer):
    assert answer("where do i live", "The user lives in Ely.", "The user lives in Hull.") is None


def test_health_is_left_out(answer):
    assert answer("what medication do i take", "The user takes metformin.", category="health") is None
