"""What the tools work out reaches the model, the user and the vault."""

import pytest

from inglenook.assistant import Assistant, File
from inglenook.engine.interface import Priority
from inglenook.work import Work
from tests.conftest import KEY
from tests.documents.samples import docx, table, xlsx
from tests.support import ScriptedEngine, ScriptedRuntime, prompt_text


def worked(reply):
    return [notice.text for notice in reply.notices if notice.kind == "working"]


def costs(rows=2):
    return File.from_bytes("costs.csv", ("Item,Cost\n" + "Rent,900\nFood,80.50\n" * (rows // 2)).encode())


def test_the_result_stands_right_before_the_message_and_is_kept_with_the_reply(assistant, engine):
    reply = assistant.send("What's 17.5% of 2340?")
    assert engine.requests[-1].turns[-1].text.endswith("17.5% of 2,340 = 409.5\n\nWhat's 17.5% of 2340?")
    assert worked(reply) == [reply.message.working] == ["17.5% of 2,340 = 409.5\n\n0.175 × 2,340 = 409.5"]
    assert assistant.chats.messages(reply.chat_id)[0].text == "What's 17.5% of 2340?"
    assert assistant.regenerate(reply.message.id).message.working == reply.message.working
    assert "= 409.5" in assistant.context("17.5% of 2340").prompt

    after = assistant.send("Thanks, that helps", reply.chat_id)
    assert not worked(after) and not after.message.working
    assert prompt_text(engine.requests[-1]).count("409.5") == 1


def test_the_reply_opens_with_the_figure_and_the_model_goes_on_from_there(assistant, engine):
    engine.replies = [" So there.", " And more."]
    reply = assistant.send("6 * 7")
    assert engine.requests[-1].opening == "6 × 7 = 42." and reply.text == "6 × 7 = 42. So there."
    assert assistant.continue_reply(reply.message.id).text == "6 × 7 = 42. So there. And more."


def test_the_model_is_asked_for_a_call_in_the_side_pool_and_sees_the_last_result(assistant, engine):
    engine.replies = ['calculate(expression="7 * 19")', " Paint.", 'calculate(expression="133 / 2")']
    steps = []
    reply = assistant.send("Paint is 19 a tin and I need 7. How much?", work=Work(steps.append))
    call = engine.requests[0]
    assert call.priority == Priority.BACKGROUND and call.grammar and not call.slot.startswith("chat:")
    assert "Seeing what to work out" in [each.step for each in steps]
    assert worked(reply)[0].startswith("7 × 19 = 133\n\nThe model chose")
    assert worked(assistant.send("how much is that each for the 2 of us", reply.chat_id))[0].startswith(
        "133 ÷ 2 = 66.5"
    )
    assert engine.requests[2].turns[:-1] == call.turns[:-1]


def test_stop_ends_the_call_and_no_reply_is_written(assistant, engine):
    work = Work()
    engine.replies = [lambda request: work.cancel() or 'calculate(expression="7 * 19")']
    reply = assistant.send("Paint is 19 a tin and I need 7. How much?", work=work)
    assert reply.message is None and not worked(reply) and len(engine.requests) == 1


def test_a_cell_is_not_turned_into_markup(assistant):
    file = File.from_bytes("a.csv", b"Item,Cost\n[Rent](here),900\nFood,80\n")
    reply = assistant.send("highest cost", files=[file])
    assert "[Rent](here)" in worked(reply)[0] and reply.text == "Very well."


def test_a_preview_asks_no_model(assistant, engine):
    assistant.context("Paint is 19 a tin and I need 7. How much?")
    assert not engine.requests


def test_bad_input_is_said_and_still_answered(assistant):
    reply = assistant.send("9^9^9")
    assert "too large" in worked(reply)[0] and reply.text.startswith("9 ^ 9 ^ 9 is too large")


def test_the_result_follows_a_file_that_is_read_whole(assistant, engine):
    assistant.send("total cost?", files=[costs()])
    text = engine.requests[-1].turns[-1].text
    assert text.index("Food,80.50") < text.index("The total Cost is 980.50.")


@pytest.mark.parametrize("temporary", [False, True])
def test_a_table_too_long_for_the_model_is_added_up_whole_in_a_later_message(assistant, temporary):
    chat_id = assistant.send("Keep this handy", files=[costs(6000)], temporary=temporary).chat_id
    assert not assistant.chats.attachments(chat_id)[0].whole
    assert worked(assistant.send("total by item", chat_id))[0].startswith(
        "The total Cost by Item:\nRent: 2,700,000.00\nFood: 241,500.00\n"
    )
    assert "241,500.00" in worked(assistant.send("how much on food?", chat_id))[0]


def test_real_office_files(assistant):
    rows = [["Item", "Cost"], ["Rent", 900], ["Food", 80.5], ["Total", 980.5]]
    for name, data in (
        ("a.xlsx", xlsx(May=[["Budget"], *rows])),
        ("a.docx", docx(table(*(map(str, r) for r in rows)))),
    ):
        reply = assistant.send("What is the total cost?", files=[File.from_bytes(name, data)])
        assert worked(reply)[0].startswith("The total Cost is 980.5.")


def test_a_file_of_another_chat_or_branch_or_a_withheld_one_is_not_read(assistant, vault):
    first = assistant.send("Hello")
    sent = assistant.send("Here are my costs", first.chat_id, files=[costs()])
    assert worked(assistant.send("total cost", first.chat_id))
    assert not worked(assistant.send("total cost"))
    vault.messages.update(sent.message.parent_id, withheld=True)
    assert not worked(assistant.send("total cost", first.chat_id))
    vault.messages.update(sent.message.parent_id, withheld=False)
    assert not worked(assistant.edit(first.message.parent_id, "total cost"))


def test_a_long_result_is_cut_for_the_model_between_lines(assistant, engine):
    assistant.change_settings(context_size=2048)
    rows = "".join(f"The shop on corner number {at},{at}00\n" for at in range(1, 31))
    reply = assistant.send("total by shop", files=[File.from_bytes("a.csv", f"Shop,Cost\n{rows}".encode())])
    assert "number 30: 3,000" in worked(reply)[0]
    assert engine.requests[-1].turns[-1].text.endswith("00\nand more\n\ntotal by shop")


def test_it_survives_an_export(assistant, tmp_path):
    reply = assistant.send("6 * 7")
    assistant.transfer.export_to(tmp_path / "out.zip")
    with Assistant(tmp_path / "other", KEY, ScriptedRuntime(ScriptedEngine())) as other:
        other.transfer.import_from(tmp_path / "out.zip")
        assert other.chats.messages(other.chats.listed()[0].id)[-1].working == reply.message.working == "6 × 7 = 42"
