"""The summaries grow at their end, so that what is cached of them holds."""

import random
import time
from dataclasses import replace
from itertools import pairwise

import pytest

from inglenook.memory.prompt.assembler import Outgoing
from inglenook.memory.prompt.layers.summary_layout import MOST_CHATS
from tests.memory.prompt.test_assembler import after, assembler_for, texts
from tests.support import add_chat


def chat_about(vault, number, words=12):
    return add_chat(vault, f"Topic{number}x" + " word" * words, "Yes", when=time.time() - 1000 + number)


def opened(assembler, vault):
    return assembler.assemble(Outgoing(vault, "Hello", "12:00"), recall=False)


def layer(assembler, vault):
    return texts(opened(assembler, vault))["summaries"]


@pytest.mark.parametrize("limit", [4096, 8192])
@pytest.mark.parametrize("most_words", [1, 14, 60])
def test_the_newest_fifteen_are_always_there_within_the_budget_and_mostly_nothing_moves(vault, limit, most_words):
    assembler, lengths, chats, layers = assembler_for(vault, limit), random.Random(1), [], []
    for number in range(45):
        chats.append(chat_about(vault, number, lengths.randint(0, most_words))[0].chat_id)
        prompt = opened(assembler, vault)
        shown = list(prompt.record.summary_chat_ids)
        assert shown == chats[-len(shown) :]
        assert min(len(chats), 15) <= len(shown) <= MOST_CHATS
        assert prompt.record.tokens["summaries"] <= assembler.budgets.summaries
        layers.append(texts(prompt)["summaries"])
    moves = [not later.startswith(earlier) for earlier, later in pairwise(layers[14:])]
    assert 0 < sum(moves) <= len(moves) / (2 if most_words == 60 else 3)


def test_what_was_just_said_is_there_in_full_though_older_lines_are_cut(vault):
    old = [chat_about(vault, number, 30) for number in range(15)][3]
    assembler = assembler_for(vault, 4096)
    layer(assembler, vault)
    said = "I keep bees on the roof of a disused mill by the canal, and I sell their honey on Saturdays."
    vault.messages.add(old[0].chat_id, old[-1].id, "user", said)
    lines = layer(assembler, vault).splitlines()
    assert said in lines[-1]
    assert sum("Topic3x" in line for line in lines) == 1


def test_another_process_goes_on_from_the_layout_that_was_kept_until_a_forgetting(vault):
    first = assembler_for(vault)
    for number in range(17):
        chat_about(vault, number, 1)
        before = layer(first, vault)
    first.stable.keep(first.lasting_layers()[2])
    chat_about(vault, 17, 1)
    assert layer(assembler_for(vault), vault).startswith(before)
    vault.counters.raise_generation()
    assert len(opened(assembler_for(vault), vault).record.summary_chat_ids) == 15
    assert layer(first, vault).startswith(before)


def test_idle_time_makes_room_but_chats_see_it_only_once_it_is_kept(vault):
    assembler = assembler_for(vault)
    for number in range(MOST_CHATS):
        chat_about(vault, number, 1)
        before = layer(assembler, vault)
    text, _, layout = assembler.lasting_layers(tidy=True)
    assert len(layout.summaries) == 15
    assert layer(assembler, vault) == before
    assembler.stable.keep(layout)
    assert opened(assembler, vault).turns[0].text.startswith(text)


@pytest.fixture
def returned(vault):
    """An old chat that has been taken up again, and its assembler."""
    old = add_chat(vault, "Hello there", "Hello", "I keep bees.", "Good", when=time.time() - 2000)
    chat_about(vault, 1)
    assembler = assembler_for(vault)
    new = layer(assembler, vault)
    assembler.room_beside(after(vault, old))
    assert "bees" in new == texts(assembler.assemble(after(vault, old)))["summaries"]
    return old, assembler


def test_an_old_chat_shares_a_new_ones_summaries_as_it_goes_on(vault, returned):
    old, assembler = returned
    before = assembler.assemble(after(vault, old)).turns[0]
    more = vault.messages.add(old[0].chat_id, old[-1].id, "user", "I row too.")
    assert assembler.assemble(after(vault, [more])).turns[0] == before


@pytest.mark.parametrize("kept", [0, 2])
def test_its_own_line_goes_when_an_earlier_message_is_answered_again(vault, returned, kept):
    old, assembler = returned
    again = replace(after(vault, old), parent_id=old[kept - 1].id if kept else None)
    assert "bees" not in texts(assembler.assemble(again))["summaries"]


def test_its_own_line_goes_when_its_branch_is_left(vault, returned):
    old, assembler = returned
    other = vault.messages.add(old[0].chat_id, old[1].id, "user", "I keep hens.")
    assert "bees" not in texts(assembler.assemble(after(vault, [other])))["summaries"]
