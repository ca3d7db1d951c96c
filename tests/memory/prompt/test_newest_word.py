import time

import pytest

from inglenook.memory.prompt.assembler import Assembler, Outgoing
from inglenook.memory.recall import Recall
from inglenook.memory.recall.newer_statements import UPDATED
from inglenook.vault.records import NewFact
from tests.support import add_chat, word_model

pytestmark = pytest.mark.model


def ago(days):
    return time.time() - days * 86400


@pytest.fixture
def prompt(vault, ranker):
    add_chat(vault, "I live in Ludlow. Which market is the best?", "Try the square.", when=ago(400))
    add_chat(vault, "my dog Bramble hates baths", "Use warm water.", when=ago(300))
    vault.facts.add(NewFact("The user lives in Perth.", "learned", as_of=ago(30)))
    vault.facts.add(NewFact("The user has a beagle called Otto.", "learned", as_of=ago(30)))
    recall = Recall(vault, lambda: None, lambda: ranker)
    assembler = Assembler(vault, word_model(), 8192, lambda *_: [], lambda home: recall)

    def prompt(question, *earlier):
        place = [(last := add_chat(vault, *earlier)[-1]).chat_id, last.id] if earlier else []
        return assembler.assemble(Outgoing(vault, question, "12:00", *place))

    return prompt


@pytest.fixture
def opening(prompt):
    def opening(*said):
        answer = prompt(*said).answer
        return answer and answer.text

    return opening


def test_a_newer_fact_begins_the_reply(opening):
    assert opening("Where do I live?") == "You live in Perth"
    assert opening("whats my dog called") == "You have a beagle called Otto"
    assert opening("whats my dog called and where do i live") == "You have a beagle called Otto. You live in Perth"


def test_a_newer_chat_wins_and_the_fact_is_not_repeated(prompt, vault):
    add_chat(vault, "My dog is called Fern now.", "A good name.", when=ago(3))
    assert "Otto" in prompt("Write a poem about my dog").recall
    asked = prompt("What is my dog called?")
    assert asked.answer == UPDATED and "Fern" in asked.recall and "Otto" not in asked.recall


def test_a_newer_chat_that_may_tell_of_a_change_is_left_to_the_model(opening, vault):
    add_chat(vault, "My sister lives in Wick.", "That is far.", when=ago(3))
    assert opening("Where do I live?") == "You live in Perth"
    add_chat(vault, "We had to give my dog away.", "I am sorry.", when=ago(3))
    assert opening("What is my dog called?") is None


@pytest.mark.parametrize(
    "question", ["Where did I live before?", "Where have I lived?", "What was my dog called?", "What dogs do I have?"]
)
def test_the_past_and_lists_are_left_to_the_model(opening, question):
    assert opening(question) is None


def test_so_is_what_this_chat_has_spoken_of(opening):
    assert opening("Where do I live?", "no thats wrong, its Hull now", "Sorry.") is None
    assert opening("Where do I live?", "What is my dog called?", "Otto.") == "You live in Perth"


def test_so_is_a_game(opening):
    assert opening("Where do I live?", "Pretend to be my innkeeper", "Aye.") is None
