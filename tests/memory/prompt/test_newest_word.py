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
def opening(vault, ranker):
    add_chat(vault, "I live in Ludlow. Which market is the best?", "Try the square.", when=ago(400))
    add_chat(vault, "my dog Bramble hates baths", "Use warm water.", when=ago(300))
    vault.facts.add(NewFact("The user lives in Perth.", "learned", as_of=ago(30)))
    vault.facts.add(NewFact("The user has a beagle called Otto.", "learned", as_of=ago(30)))
    recall = Recall(vault, lambda: None, lambda: ranker)
    assembler = Assembler(vault, word_model(), 8192, lambda *_: [], lambda home: recall)

    def opening(question, *earlier):
        place = [(last := add_chat(vault, *earlier)[-1]).chat_id, last.id] if earlier else []
        answer = assembler.assemble(Outgoing(vault, question, "12:00", *place)).answer
        return answer and answer.text

    return opening


def test_a_newer_fact_begins_the_reply(opening):
    assert opening("Where do I live?") == "You live in Perth"
    assert opening("whats my dog called") == "You have a beagle called Otto"
    assert opening("whats my dog called and where do i live") == "You have a beagle called Otto. You live in Perth"


def test_a_newer_chat_wins(opening, vault):
    add_chat(vault, "I live in Truro now.", "Enjoy it.", when=ago(3))
    assert opening("Where do I live?") == UPDATED.text


@pytest.mark.parametrize(
    "question", ["Where did I live before?", "Where have I lived?", "What was my dog called?", "What dogs do I have?"]
)
def test_the_past_and_lists_are_left_to_the_model(opening, question):
    assert opening(question) is None


def test_so_is_what_this_chat_has_spoken_of(opening):
    assert opening("Where do I live?", "we moved to Hull today", "Well done.") is None
    assert opening("Where do I live?", "What is my dog called?", "Otto.") == "You live in Perth"


def test_so_is_a_game(opening):
    assert opening("Where do I live?", "Pretend to be my innkeeper", "Aye.") is None


def test_a_new_allergy_does_not_stand_for_an_old_one(opening, vault):
    add_chat(vault, "I am allergic to wasps. What should I carry?", "Ask your doctor.", when=ago(300))
    vault.facts.add(NewFact("The user is allergic to kiwi.", "learned", category="health", as_of=ago(30)))
    assert opening("What am I allergic to?") is None


def test_a_fact_that_only_names_the_thing_is_no_answer(opening, vault):
    add_chat(vault, "My salary is 28000. Is that fair?", "It depends.", when=ago(300))
    vault.facts.add(NewFact("The user spends their salary on books.", "learned", as_of=ago(30)))
    assert opening("What is my salary?") is None
