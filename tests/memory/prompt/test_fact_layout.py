"""In an app that stays open, a change of facts leaves the cached layers as they are until it is idle."""

import time

import pytest

from inglenook.memory.prompt.assembler import Outgoing
from inglenook.vault.records import FactSource, NewFact
from tests.memory.prompt.test_assembler import LAYERS, after, assembler_for, texts
from tests.memory.prompt.test_summary_layout import chat_about, opened
from tests.support import add_chat

BEES = "The user keeps bees."


@pytest.fixture(params=[5, 150], ids=["roomy", "full"])
def facts(request, vault):
    for number in range(15):
        chat_about(vault, number)
    return [vault.facts.add(NewFact(f"The user restored loom{number}x.", "hand")) for number in range(request.param)]


def patient(vault):
    return assembler_for(vault, 4096, idle_time_comes=lambda: True)


def lasting(prompt):
    return prompt.turns[0].text[: prompt.stable[-1]]


def test_a_new_fact_stands_after_the_summaries_until_the_tidied_layout_is_kept(vault, facts):
    assembler = patient(vault)
    before = opened(assembler, vault)
    fact = vault.facts.add(NewFact(BEES, "hand"))
    text, _, layout = assembler.lasting_layers(tidy=True)
    prompt = opened(assembler, vault)
    assert lasting(prompt) == lasting(before)
    assert prompt.turns[0].text.count(BEES) == texts(prompt)["facts"].count(BEES) == 1
    assert fact.id in prompt.record.fact_ids
    assert list(texts(prompt)) == LAYERS
    assembler.stable.keep(layout)
    for prompt in (opened(assembler, vault), opened(patient(vault), vault), opened(assembler_for(vault, 4096), vault)):
        assert lasting(prompt) == text
        assert prompt.turns[0].text.count(BEES) == text.count(BEES) == 1


def test_where_no_idle_time_comes_a_new_fact_joins_its_layer_at_once(vault, facts):
    assembler = assembler_for(vault, 4096)
    opened(assembler, vault)
    vault.facts.add(NewFact(BEES, "hand"))
    assert BEES in lasting(opened(assembler, vault))


def test_many_new_facts_do_not_wait(vault, facts):
    assembler = patient(vault)
    opened(assembler, vault)
    for number in range(30):
        vault.facts.add(NewFact(f"The user sold kiln{number}x.", "hand"))
    prompt = opened(assembler, vault)
    assert lasting(prompt).count("kiln") == prompt.turns[0].text.count("kiln") == 30
    assert prompt.record.tokens["facts"] <= assembler.budgets.facts


def test_a_forgotten_fact_goes_at_once_and_those_before_it_stay_where_they_are(vault, facts):
    assembler = patient(vault)
    before = opened(assembler, vault).turns[0].text
    vault.facts.delete([facts[-2].id])
    vault.counters.raise_generation()
    text = opened(assembler, vault).turns[0].text
    assert facts[-2].text not in text
    assert text.startswith(before[: before.index(facts[-2].text)])


def test_a_replaced_fact_waits_only_in_the_chat_that_told_of_the_change(vault, facts):
    assembler = patient(vault)
    here, elsewhere = add_chat(vault, "I keep bees now.", "Good"), add_chat(vault, "Hello", "Hello")
    before = lasting(assembler.assemble(after(vault, here)))
    assembler.assemble(after(vault, elsewhere))
    new = vault.facts.add(NewFact(BEES, "learned"))
    vault.facts.add_source(new.id, FactSource(here[0].chat_id, here[0].id))
    vault.facts.update(facts[-1].id, status="superseded", superseded_by=new.id)
    prompt = assembler.assemble(after(vault, here))
    assert (lasting(prompt), prompt.recall) == (before, "I keep bees.")
    assert assembler.refreeze(after(vault, here))
    for outgoing in (after(vault, here), after(vault, elsewhere), Outgoing(vault, "Hello", "12:00")):
        text = assembler.assemble(outgoing).turns[0].text
        assert (BEES in text, facts[-1].text in text) == (True, False)


def test_a_replaced_fact_goes_when_a_long_message_leaves_no_room_for_its_successor(vault, facts):
    assembler, here = patient(vault), add_chat(vault, "I keep bees now.", "Good")
    room = assembler.room_beside(after(vault, here, "a"))
    new = vault.facts.add(NewFact(BEES, "learned"))
    vault.facts.add_source(new.id, FactSource(here[0].chat_id, here[0].id))
    vault.facts.update(facts[-1].id, status="superseded", superseded_by=new.id)
    text = assembler.assemble(after(vault, here, "a " * (room - 20))).turns[0].text
    assert (BEES in text, facts[-1].text in text) == (True, False)


def test_a_chat_that_stays_open_overnight_is_told_the_new_date(vault, monkeypatch):
    assembler, chat, now = patient(vault), add_chat(vault, "Hello", "Hello"), time.time()
    assembler.assemble(after(vault, chat))
    monkeypatch.setattr(time, "time", lambda: now + 86400)
    assert time.strftime("%A", time.localtime(now + 86400)) in texts(assembler.assemble(after(vault, chat)))["session"]
