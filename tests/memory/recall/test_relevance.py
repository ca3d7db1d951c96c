"""Recall with the real embedder and the real ranker."""

from contextlib import closing

import pytest

from inglenook.engine.client import ProcessEmbedder, ProcessRanker
from inglenook.memory.recall import Recall
from inglenook.vault.vault import Vault
from tests.memory.recall.history import NOW, ask, fill, index
from tests.support import add_chat

pytestmark = pytest.mark.model

TOLD = (
    "By the way, I paid 340 pounds for my new bicycle, at the shop by the station. What goes well with rye bread?",
    "I went to a pottery workshop on Sunday and made a jug.",
    "I need a bigger bag. The bookbinding workshop that I went to was wonderful.",
    "My hands hurt from the blacksmithing workshop. Any stretches?",
    "I'm up to 31 houseplants now, so I need another shelf.",
    "I have 24 houseplants, and no room for a desk.",
    "I spent $45 on a new filter for my aquarium.",
    "The heater for my aquarium cost me $30.50.",
    "I want to see Peru next year, and my budget is $3000.",
    "Ich habe eine Schildkröte, sie heißt Frieda.",
)


@pytest.fixture(scope="module")
def vault(ranker):
    opened = Vault.in_memory()
    fill(opened)
    for days, text in enumerate(TOLD, 20):
        add_chat(opened, text, "I see.", when=NOW - days * 86400)
    index(Recall(opened, lambda: ranker.host))
    yield opened
    opened.close()


@pytest.fixture
def recall(vault, ranker):
    return Recall(vault, lambda: ranker.host, lambda: ranker)


def test_scores_are_the_publishers(ranker):
    """As the model card's example scores in PyTorch. With the wrong token types they are far out."""
    question = "How many people live in Berlin?"
    passages = [
        "Berlin had a population of 3,520,031 registered inhabitants in an area of 891.82 square kilometers.",
        "Berlin is well known for its museums.",
    ]
    assert ranker.scores([(question, each) for each in passages]) == pytest.approx([8.61, -4.32], abs=0.2)


def test_any_text_can_be_scored(ranker):
    assert len(ranker.scores([("", ""), ("why " * 9000, "[SEP] \0 我 " * 9000)])) == 2


def test_only_the_sentences_that_bear_on_the_question_are_quoted(recall):
    (line,) = ask(recall, "How much did I pay for my bike?").text.splitlines()
    assert "340 pounds" in line and "rye bread" not in line


def test_nothing_is_quoted_when_nothing_bears(recall):
    assert ask(recall, "What is my shoe size?").text == ""


def test_a_count_gathers_from_several_chats(recall):
    text = ask(recall, "How many workshops have I been to?").text
    assert all(each in text for each in ("pottery", "bookbinding", "blacksmithing")) and "lamb" not in text


@pytest.mark.parametrize(
    ("question", "is_updated"),
    [
        ("How many houseplants do I have?", True),
        ("How many houseplants did I have before?", False),
        ("How many workshops have I been to?", False),
    ],
)
def test_a_newer_statement_replaces_an_older_one_unless_both_are_wanted(recall, question, is_updated):
    assert ("most recently" in str(ask(recall, question).opening)) == is_updated


def test_amounts_from_several_chats_are_added_by_code(recall):
    opening = ask(recall, "How much have I spent on my aquarium in total?").opening
    assert opening.text == "What I found adds up to $75.50 (30.50 + 45)." and "“$45”" in opening.steps


@pytest.mark.parametrize(
    "question", ["How much did I spend on Peru in total?", "How many houseplants do I put in a pot?"]
)
def test_no_figure_is_made_of_what_was_not_asked_about(recall, question):
    opening = ask(recall, question).opening
    assert not opening or not (opening.steps or "recently" in opening.text)


def test_a_difference_is_worked_out_too(recall):
    opening = ask(recall, "How much more did I spend on the aquarium filter than on the heater?").opening
    assert opening.text == "The difference is $14.50 (45 − 30.50)."


def test_another_language_is_recalled_without_the_ranker(recall):
    assert "Frieda" in ask(recall, "Wie heißt meine Schildkröte?").text


def test_a_damaged_ranker_leaves_recall_working(vault, embedding_model, tmp_path):
    (path := tmp_path / "damaged.gguf").write_bytes(b"GGUF\x03\0\0\0")
    with closing(ProcessEmbedder(embedding_model)) as host:
        recall = Recall(vault, lambda: host, lambda: ProcessRanker(path, host))
        assert "340 pounds" in ask(recall, "How much did I pay for my bicycle?").text
