import pytest

from inglenook.assistant import Assistant, File, InglenookError, MessageTooLong, Options, ReplyFailed, Work
from inglenook.engine.interface import EngineError, PromptTooLong
from tests.conftest import KEY
from tests.support import ScriptedRuntime, add_chat, prompt_text


def transcript(assistant, chat_id):
    return [message.text for message in assistant.chats.messages(chat_id)]


def test_a_past_turn_is_rendered_exactly_as_it_was_sent(assistant, engine):
    chat = assistant.send("First", typed_at=1_700_000_000).chat_id
    assistant.send("Second", chat)
    first, second = engine.requests
    assert second.turns[:2] == first.turns


def test_a_remembered_fact_survives_a_restart(assistant, engine, folder):
    reply = assistant.send("Remember that my kayak is called Sorrel")
    assert [notice.text for notice in reply.notices] == ["Memory updated"]
    assistant.close()
    with Assistant(folder, KEY, ScriptedRuntime(engine)) as again:
        layers = {layer.name: layer.text for layer in again.context("What is my kayak called?").layers}
    assert "kayak is called Sorrel" in layers["facts"]


def test_undoing_a_change_brings_back_what_it_replaced(assistant, reader):
    reader.learns("The user lives in Leeds.", ends="The user lives in York.")
    assistant.facts.add("The user lives in York.")
    reply = assistant.send("Remember that I live in Leeds")
    assert [fact.status for fact in assistant.facts.listed()] == ["superseded", "active"]
    assistant.undo(reply.notices[0].undo)
    assert [(fact.text, fact.status) for fact in assistant.facts.listed()] == [("The user lives in York.", "active")]


def test_a_password_is_not_remembered_and_the_reply_does_not_say_it_is(assistant):
    reply = assistant.send("Remember that my bank password is tr0ub4dor&3")
    assert (assistant.facts.listed(), reply.notices) == ([], ())
    assert "tr0ub4dor" not in assistant.context("What is my bank password?").prompt


def test_the_model_cannot_claim_a_save_that_did_not_happen(assistant, engine):
    engine.replies = ["I've saved that to my memory. Herons are tall."]
    reply = assistant.send("Herons, then")
    assert "I've saved" not in reply.text
    assert "Herons are tall." in reply.text


def test_what_do_you_know_lists_the_facts(assistant, engine):
    assistant.facts.add("The user keeps bees.")
    assert "bees" in assistant.send("What do you know about me?").text
    assert engine.requests == []


@pytest.mark.parametrize("text", ["", " \n\t", "\0"])
def test_an_empty_message_is_refused(assistant, text):
    with pytest.raises(InglenookError, match="empty"):
        assistant.send(text)
    assert assistant.chats.listed() == []


def test_a_failed_reply_keeps_the_message_and_can_be_retried(assistant, engine):
    engine.replies = [EngineError("Out of memory."), "Here now."]
    with pytest.raises(ReplyFailed, match="Out of memory") as failure:
        assistant.send("Are you there?")
    assistant.regenerate(failure.value.message_id)
    assert transcript(assistant, failure.value.chat_id) == ["Are you there?", "Here now."]


def test_stop_keeps_what_was_written_and_continue_goes_on_from_it(assistant, engine):
    engine.replies, work = ["One two three", ", four"], Work()
    stopped = assistant.send("Count", options=Options(on_piece=lambda piece: work.cancel()), work=work).message
    assert (stopped.text, stopped.status) == ("One", "stopped")
    assert assistant.continue_reply(stopped.id).text == "One, four"
    assert engine.requests[-1].opening == "One"


def test_continue_keeps_the_thinking_and_does_not_think_again(assistant, engine, vault):
    assistant.change_settings(think=True)
    cut = assistant.send("Why?").message
    assert engine.requests[-1].think
    vault.messages.update(cut.id, text="", reasoning="Hm", status="stopped")
    continued = assistant.continue_reply(cut.id).message
    assert (continued.text, continued.reasoning, engine.requests[-1].think) == ("Very well.", "Hm", False)
    assert not assistant.regenerate(cut.id).message.reasoning and engine.requests[-1].think


def test_thinking_is_off_at_first_and_then_has_room_beside_the_replys(assistant, engine, monkeypatch):
    monkeypatch.setattr("inglenook.engine.template.ChatTemplate.can_think", True)
    assistant.send("Why?")
    plain, reserve = engine.requests[-1], assistant.context("Why?").reserve
    assistant.change_settings(think=True)
    assistant.send("Why?")
    assert not plain.think and engine.requests[-1].max_tokens == plain.max_tokens
    assert assistant.context("Why?").reserve == 2 * reserve


def test_edit_and_regenerate_make_branches(assistant, engine):
    engine.replies = ["A", "B", "C"]
    first = assistant.send("Question").message
    second = assistant.regenerate(first.id).message
    assert assistant.chats.transcript(first.chat_id)[-1].versions == (first.id, second.id)
    assistant.edit(first.parent_id, "Better question")
    assert transcript(assistant, first.chat_id) == ["Better question", "C"]
    assistant.chats.show_branch(first.id)
    assert transcript(assistant, first.chat_id) == ["Question", "A"]


def test_the_engines_count_has_the_last_word(assistant, engine, vault):
    chat = add_chat(vault, *["word " * 100] * 40)[0].chat_id
    engine.replies = [PromptTooLong(3500), "Fits."]
    assistant.change_settings(context_size=8192)
    assert assistant.send("Go on", chat).text == "Fits."
    assert len(engine.requests[1].turns) < len(engine.requests[0].turns)


def test_a_message_too_long_is_a_choice_and_never_cut(assistant, engine):
    text = "".join(f"Line {i} is about gravel. " for i in range(3000)) + "The gate code word is marzipan. What now?"
    with pytest.raises(MessageTooLong, match="document"):
        assistant.send(text)
    assert assistant.chats.listed() == []
    chat = assistant.send(text, long_text_as_document=True).chat_id
    assert assistant.chats.attachment_text(assistant.chats.attachments(chat)[0].id) == text


def test_turns_that_leave_are_folded_into_a_recap_and_send_does_not_wait(assistant, engine, vault):
    assistant.change_settings(context_size=2048)
    messages = add_chat(vault, *[f"Step {i}. " + "word " * 60 for i in range(40)])
    for message in messages:
        vault.messages.update(message.id, learned=True)
    chat = assistant.send("Next", messages[0].chat_id).chat_id
    assert len(engine.requests) == 1
    assert "Step 0." not in prompt_text(engine.requests[0])
    engine.generate = lambda request, on_piece=None, work=None, real=engine.generate: (
        engine.replies.append(" laid a patio.") or real(request, on_piece, work)
    )
    assistant.learning.run("facts")
    assert "Step 0." in "".join(prompt_text(each) for each in engine.requests if each.slot == "recap")
    assert "The user laid a patio." in assistant.context("More", chat).prompt
    assert len(assistant.chats.messages(chat)) == 42


def test_a_small_file_goes_in_whole_and_stays(assistant, engine):
    reply = assistant.send("When?", files=[File.from_bytes("note.txt", b"The boiler is due in May.")])
    assert "read whole" in reply.notices[0].text
    assistant.send("Sure?", reply.chat_id)
    assert all("due in May" in prompt_text(request) for request in engine.requests)


def long_file():
    lines = [f"Clause {i} concerns the upkeep of hedges and ditches." for i in range(900)]
    lines[700] = "The deposit is held by Thornbury Escrow."
    return File.from_bytes("lease.txt", "\n\n".join(lines).encode())


@pytest.mark.parametrize("temporary", [False, True])
def test_a_large_file_is_recalled_in_passages(assistant, engine, temporary):
    reply = assistant.send("Who holds the deposit?", files=[long_file()], temporary=temporary)
    assert "looked up" in reply.notices[0].text
    assert "Thornbury Escrow" in prompt_text(engine.requests[-1])
    assert assistant.chats.transcript(reply.chat_id)[-1].recalled[0].title == "lease.txt"


def test_a_summary_reads_every_part_with_progress(assistant, engine):
    steps = []
    assistant.send("Summarise this", files=[long_file()], work=Work(steps.append))
    read = "".join(prompt_text(request) for request in engine.requests if request.slot == "document")
    assert all(f"Clause {i} " in read.replace("\n", " ") or f" {i} concerns" in read for i in range(700))
    assert "Clause 899" in read
    assert steps[-1].done + 1 == steps[-1].total > 3
    assert "part by part" in prompt_text(engine.requests[-1])


def test_memory_follows_the_current_branch(assistant, reader):
    reader.learns("The user lives in Leeds.", ends="The user lives in York.")
    assistant.facts.add("The user lives in York.")
    moved = assistant.send("Remember that I live in Leeds").message
    assistant.edit(moved.parent_id, "Hello")
    assert "York" in assistant.context("Where?").prompt
    assert "Leeds" not in assistant.context("Where?").prompt
    assistant.chats.show_branch(moved.id)
    assert "York" not in assistant.context("Where?").prompt


@pytest.mark.parametrize(
    ("text", "denied"),
    [("What is my kayak called?", False), ("What is a good oar?", True), ("What a day, my kayak sank", True)],
)
def test_a_save_that_did_happen_is_not_denied(assistant, engine, text, denied):
    first = assistant.send("Remember that my kayak is called Sorrel")
    engine.replies = [first.text]
    assert (assistant.send(text, first.chat_id).text != first.text) == denied
