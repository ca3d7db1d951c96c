"""Forgetting through the assistant: what it reaches, what it spares, what it says, and that it lasts."""

import time
from pathlib import Path

import pytest

from inglenook import assistant as api
from inglenook.assistant import File, InglenookError, NotFound
from inglenook.memory.forgetting.filter import filter_of
from inglenook.vault.forgetting import ForgettingStore
from inglenook.vault.records import FactSource, NewFact
from tests.conftest import KEY
from tests.support import add_chat, decrypted_pages, prompt_text
from tests.transfer.exports import conversation, remembering, saved


def prompts(assistant, question="What have I told you?"):
    chats = [None, *(chat.id for chat in assistant.chats.listed())]
    return "\n".join(assistant.context(question, chat).prompt for chat in chats).lower()


def facts(assistant):
    return [fact.text for fact in assistant.facts.listed("active")]


def test_a_name_in_many_chats_goes_and_the_rest_of_each_message_stays(assistant, vault):
    assistant.facts.add("The user's ex is called Ned.", "Ned owes the user money.")
    for number in range(9):
        add_chat(vault, f"I met Ned again. Recipe {number} needs saffron.", "I see.", title="Ned again")
    notice = assistant.send("forget about ned").notices[0]
    assert notice.text == "Forgot 2 memories and hid 9 mentions in 9 chats"
    assert {each.text for each in notice.forgetting.mentions} == {"I met Ned again."}
    seen = prompts(assistant, "Who did I meet?")
    assert (" ned" in seen, "recipe 4 needs saffron" in seen) == (False, True)
    assert {chat.title for chat in assistant.chats.listed()} == {"Ned again", "A request to forget"}
    assert assistant.chats.transcript(notice.forgetting.mentions[0].chat_id)[0].holds_forgotten


def test_a_topic_needs_no_fact_and_no_model(assistant, engine, vault):
    assistant.facts.add("The user has a trip to Rome in May.")
    add_chat(vault, "Hotels in Tromsø?", "Tromso has many.")
    add_chat(vault, "The school trip costs a lot.")
    assert assistant.send("forget my tromso trip").notices[0].text == "Hid 2 mentions in 1 chat"
    assert ("troms" in prompts(assistant), "school trip" in prompts(assistant)) == (False, True)
    assert (len(facts(assistant)), engine.requests) == (1, [])


def test_a_request_with_no_match_says_so_and_lists_nothing(assistant, vault):
    add_chat(vault, "Tide tables for Whitby")
    reply = assistant.send("Forget about my unicycle")
    assert ("couldn't find" in reply.text, reply.notices, ForgettingStore(vault.db).terms()) == (True, (), [])
    with pytest.raises(NotFound, match="nothing was forgotten"):
        assistant.facts.forget_about("my unicycle")


@pytest.mark.parametrize(
    ("fact", "request_text", "kept", "gone"),
    [
        ("The user is vegan and allergic to latex.", "Forget my latex allergy", "The user is vegan.", "latex"),
        ("The user lives in Ely and works as a vet.", "Forget where I live", "The user works as a vet.", " ely"),
        (
            "The user's sister Ines is pregnant.",
            "Forget that Ines is pregnant",
            "The user's sister is called Ines.",
            "pregn",
        ),
    ],
)
def test_the_other_half_of_a_fact_stays_until_undo(assistant, fact, request_text, kept, gone):
    assistant.facts.add(fact)
    notice = assistant.send(request_text).notices[0]
    assert (facts(assistant), gone in prompts(assistant)) == ([kept], False)
    assistant.undo(notice.undo)
    assert facts(assistant) == [fact]


def test_a_name_that_another_fact_holds_stays(assistant, vault):
    home, _ = assistant.facts.add("The user lives in Bergen.", "The user's aunt teaches in Bergen.")
    add_chat(vault, "I live in Bergen. Bergen has seven hills.")
    assert [each.text for each in assistant.facts.forget(home.id).forgetting.mentions] == ["I live in Bergen."]


def test_the_sentence_that_a_fact_was_learned_from_goes_however_it_was_worded(assistant, vault):
    (said,) = add_chat(vault, "They let me go on Friday. Any soup ideas?")
    source = FactSource(said.chat_id, said.id, "They let me go on Friday.")
    assistant.facts.forget(vault.facts.add(NewFact("The user is unemployed.", "learned"), source).id)
    assert ("let me go" in prompts(assistant), "soup" in prompts(assistant)) == (False, True)


def test_a_document_loses_only_its_sentence_and_its_name(assistant, engine):
    (fact,) = assistant.facts.add("The user's ferret is called Zorblax.")
    short = File.from_bytes("zorblax.txt", b"Patient: Zorblax.\nTotal: 40 pounds.")
    long = File.from_bytes("diary.txt", b"Zorblax slept. The rain fell on the roof all day.\n" * 900)
    chat = assistant.send("Keep these", files=[short, long]).chat_id
    assistant.facts.forget(fact.id)
    engine.requests.clear()
    assistant.send("Summarise diary.txt", chat)
    assistant.send("Who slept while the rain fell?", chat)
    seen = "\n".join(map(prompt_text, engine.requests)).lower()
    assert ("zorblax" in seen, "40 pounds" in seen, "rain fell on the roof" in seen) == (False, True, True)


@pytest.mark.parametrize("clock", [0, -400 * 86400])
def test_what_is_said_afterwards_is_new_whatever_the_clock_says(assistant, reader, vault, monkeypatch, clock):
    chat = assistant.send("Zorblax bit the postman").chat_id
    real = time.time
    monkeypatch.setattr(time, "time", lambda: real() + clock)
    assistant.facts.forget_about("Zorblax")
    assistant.send(reader.learns("Zorblax is my ferret", "The user's ferret is called Zorblax."), chat)
    assistant.learning.run("facts")
    seen = prompts(assistant)
    assert ("postman" in seen, "zorblax is my ferret" in seen, len(facts(assistant))) == (False, True, 1)


def test_a_forgetting_while_the_reader_reads_wins(assistant, reader):
    said = "Zorblax is my ferret. I row."
    assistant.send(said)
    reader.notes[said] = lambda: assistant.facts.forget_about("Zorblax") and ["The user's ferret is called Zorblax."]
    reader.notes["I row."] = ["The user rows."]
    assistant.learning.run("facts")
    assert facts(assistant) == ["The user rows."]


@pytest.mark.parametrize(("answer", "goes"), [("yes", True), ("No thanks", False), ("What is a leek?", False)])
def test_a_very_wide_request_asks_first(assistant, vault, answer, goes):
    assistant.expect_answers()
    for number in range(30):
        add_chat(vault, f"Quillon problem {number}")
    question = assistant.send("Forget about Quillon")
    assert ("Chats: 30" in question.text, question.notices) == (True, ())
    assert assistant.chats.transcript(question.chat_id)[-1].asks_to_confirm
    assistant.send(answer, question.chat_id)
    assert ("quillon" not in assistant.context("Hello").prompt.lower()) == goes


def test_with_nobody_to_ask_a_wide_request_acts_at_once(assistant, vault):
    for number in range(30):
        add_chat(vault, f"Quillon problem {number}")
    with pytest.raises(api.Cancelled):
        assistant.facts.forget_about("Quillon", confirm=lambda warning: "30 chats" not in warning)
    assert assistant.send("Forget about Quillon").notices[0].text == "Hid 30 mentions in 30 chats"


def test_review_offers_what_is_near_and_undo_covers_what_it_hid(assistant, vault):
    (fact,) = assistant.facts.add("The user's ex is called Ned.")
    add_chat(vault, "Ned rang. He wants the piano back.")
    notice = assistant.facts.forget(fact.id)
    assert [each.text for each in notice.forgetting.near()] == ["He wants the piano back."]
    notice.forgetting.hide(notice.forgetting.near())
    assert ("piano" in prompts(assistant), len(notice.forgetting.mentions)) == (False, 2)
    assistant.undo(notice.undo)
    assert "ned rang. he wants the piano back" in prompts(assistant)
    with pytest.raises(InglenookError, match="undone"):
        notice.forgetting.hide([])


@pytest.mark.model
def test_review_finds_a_paraphrase_by_its_meaning(assistant, vault, embedding_model):
    from inglenook.models.library import ModelLibrary

    assistant._parts.runtime.library = ModelLibrary(embedding_model.parent)
    paraphrase = "My wife and I are splitting up and the lawyers are drawing up the papers."
    for text in ("How long do I boil an egg?", paraphrase, "Sort a list in Python", "Trains from York to Leeds"):
        add_chat(vault, text)
    (fact,) = assistant.facts.add("The user is getting a divorce.")
    assistant.learning.run("index")
    assert [each.text for each in assistant.facts.forget(fact.id).forgetting.near()] == [paraphrase]


def test_an_import_brings_back_no_mention_and_no_reworded_fact(assistant, tmp_path):
    export = saved(tmp_path, [conversation("a", "Zorblax bit me. Is tea bad?", "No.", title="Zorblax's bite")])
    first = assistant.transfer.import_from(export)
    assistant.facts.forget_about("Zorblax")
    assistant.transfer.undo(first.import_id)
    assistant.transfer.import_from(export, bring_back=True)
    report = assistant.transfer.import_from(saved(tmp_path, [remembering("b", "Has a ferret named Zorblax.")]))
    seen = prompts(assistant)
    assert ("zorblax" in seen, "is tea bad" in seen, report.forgotten_here) == (False, True, 1)


def test_a_message_that_was_withheld_whole_stays_so_through_an_undone_import(assistant, vault, tmp_path):
    """Format 1 forgot in this way, and left no terms."""
    export = saved(tmp_path, [conversation("a", "Zorblax bit me", "Oh.")])
    first = assistant.transfer.import_from(export)
    ForgettingStore(vault.db).withhold([vault.messages.branch(vault.chats.listed()[0].id)[0].id])
    assistant.transfer.undo(first.import_id)
    assistant.transfer.import_from(export)
    assert (assistant.chats.count(), "zorblax" in prompts(assistant)) == (1, False)


def test_an_export_carries_the_forgetting_to_another_vault(assistant, vault, tmp_path):
    add_chat(vault, "Zorblax bit me. Is tea bad?", "No.", "And coffee?", title="Zorblax bit me.")
    assistant.facts.forget_about("Zorblax")
    assistant.transfer.export_to(str(tmp_path / "out.zip"))
    with api.Assistant(str(tmp_path / "other"), bytes(32), assistant._parts.runtime) as other:
        assert isinstance(other.transfer.import_from(str(tmp_path / "out.zip")), api.ImportReport)
        assert ("zorblax" in prompts(other), "coffee" in prompts(other)) == (False, True)


def test_the_list_holds_no_text_and_differs_with_the_key(assistant, vault, folder, tmp_path):
    with api.Assistant(tmp_path / "other", bytes(32)) as other:
        for each in (assistant, other):
            each.facts.forget(each.facts.add("The user's ferret is called Zorblax.")[0].id)
        theirs = ForgettingStore(other._parts.vault.db).terms()
    assert filter_of(vault).text("Zorblax", "user") == ""
    assert not {term.hashes for term in theirs} & {term.hashes for term in ForgettingStore(vault.db).terms()}
    assert b"orbla" not in decrypted_pages(folder, KEY)


def test_a_listener_that_raises_cuts_nothing_short(assistant, folder, caplog):
    (fact,) = assistant.facts.add("The user's ferret is called Zorblax.")
    assistant.subscribe(lambda event: {}["Zorblax"])
    assert assistant.facts.forget([fact.id]).undo
    assert b"orbla" not in decrypted_pages(folder, KEY)
    assert ("KeyError" in caplog.text, "Zorblax" in caplog.text) == (True, False)


@pytest.mark.parametrize("given", ["12", 12, ["12"], [12]])
def test_an_id_given_as_text_is_one_id(assistant, given):
    assistant.facts.add(*(f"Fact {number}" for number in range(1, 13)))
    assert [fact.id for fact in assistant.facts.forget(given).facts] == [12]


@pytest.mark.parametrize("given", ["my dog", "1,2", b"1", [None], [1.5]])
def test_what_is_no_id_forgets_nothing(assistant, given):
    assistant.facts.add("One", "Two")
    with pytest.raises(InglenookError, match="not the id"):
        assistant.facts.forget(given)
    assert facts(assistant) == ["One", "Two"]


def test_a_path_may_be_text_and_its_errors_are_exported(tmp_path):
    (tmp_path / "note.txt").write_text("Hello")
    with api.Profile(str(tmp_path / "p")).create("some words")[0] as assistant:
        assistant.backups.move_to(str(tmp_path / "disk"))
        copy = assistant.backups.save_to(str(tmp_path / "copy"))
        assistant.backups.restorer().prepare(str(copy)).abandon()
        with pytest.raises(api.BadBackup):
            assistant.backups.restorer().prepare(str(tmp_path / "note.txt"))
        with pytest.raises(api.TransferError):
            assistant.transfer.preview(str(tmp_path / "note.txt"))
    assert (File.from_path(str(tmp_path / "note.txt")).name, isinstance(copy, Path)) == ("note.txt", True)


@pytest.mark.parametrize("question", ["Did I mention the postman?", "What did I say about Zorblax and the postman?"])
def test_recall_quotes_only_what_is_left(assistant, vault, question):
    add_chat(vault, "Zorblax bit the postman. I gave the postman a cake.")
    assistant.change_settings(layers_off=["summaries"])
    assistant.facts.forget_about("Zorblax")
    (recall,) = (layer.text for layer in assistant.context(question).layers if layer.name == "recall")
    assert ("Zorblax" in recall, "a cake" in recall) == (False, True)


def test_a_tool_reads_a_table_without_its_forgotten_rows(assistant, engine):
    table = File.from_bytes("loans.csv", b"Name,Amount\nZorblax,900\nAda,20\nBen,30\n")
    chat = assistant.send("Keep this", files=[table]).chat_id
    assistant.facts.forget_about("Zorblax")
    (working,) = assistant.send("Which name has the highest amount?", chat).notices
    assert ("Ben" in working.text, "Zorblax" in working.text + prompt_text(engine.requests[-1])) == (True, False)


def test_a_total_says_that_it_leaves_rows_out_and_takes_them_whole(assistant):
    table = File.from_bytes("loans.csv", b"Note,Amount\nPaid Zorblax. Thanks,900\nAda,20\nBen,30\n")
    chat = assistant.send("Keep this", files=[table]).chat_id
    assert "leaves out" not in assistant.send("What is the total amount?", chat).notices[0].text
    assistant.facts.forget_about("Zorblax")
    (working,) = assistant.send("What is the total amount?", chat).notices
    assert "is 50.\nThis leaves out 1 row" in working.text


@pytest.mark.parametrize(
    ("saved_facts", "request_text", "goes", "stays"),
    [
        (["The user's aunt is called Ines."], "Forget about my aunt", "My aunt is moving.", "An aunt is a relative."),
        (["The user has two cats."], "Forget that I have two cats", "My cats are fat.", "Why do cats purr?"),
        ([], "Forget about my mortgage", "Mortgage rates?", "My rent is due."),
        (["The user rows."], "Forget that I row and my mortgage", "Our mortgage is dear.", "My rent is due."),
        ([], "Olvida mi viaje a Sevilla", "Hoteles en Sevilla.", "Mi viaje a Roma."),
        (["The user's boss is called Dr. Stone."], "Forget my boss", "Ask Dr. Stone.", "Dr. Who is on."),
        (["The user's number is +44 7911 123456."], "Forget my number", "Ring 07911123456.", "Ring 07911999999."),
    ],
)
def test_a_request_reaches_this_far(assistant, vault, saved_facts, request_text, goes, stays):
    assistant.facts.add(*saved_facts)
    add_chat(vault, goes)
    add_chat(vault, stays)
    assert [each.text for each in assistant.send(request_text).notices[0].forgetting.mentions] == [goes]


def test_a_namesake_is_someone_else(assistant):
    assistant.facts.add("The user's partner is called Sam.", "Sam is a pilot.", "The user's friend Sam lives in Hull.")
    assistant.send("Forget about my partner")
    assert facts(assistant) == ["The user's friend Sam lives in Hull."]


def test_a_name_that_only_a_title_holds_is_found(assistant, vault):
    add_chat(vault, "Best heat lamp?", title="Zorblax's lamp", titled_by="user")
    assert assistant.send("Forget Zorblax").notices[0].text == "Hid 1 mention in 1 chat"
    assert ("zorblax" in prompts(assistant), "heat lamp" in prompts(assistant)) == (False, True)


def test_a_name_typed_in_lower_case_reaches_every_fact_about_it(assistant):
    assistant.facts.add(*(f"The user lent Ned book {number}." for number in range(9)), "The user rows.")
    assistant.send("forget ned")
    assert facts(assistant) == ["The user rows."]
