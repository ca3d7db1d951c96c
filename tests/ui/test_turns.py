import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QApplication, QLineEdit

from inglenook.engine.interface import EngineError
from tests.support import add_chat, prompt_text
from tests.ui.driver import User


@pytest.mark.model
def test_a_real_model_answers_and_a_memory_outlives_a_restart(tmp_path, small_model, monkeypatch):
    monkeypatch.setenv("INGLENOOK_MODEL", str(small_model))
    user = User(tmp_path / "profile")
    user.say("Remember that my kayak is called Sorrel")
    assert user.sees("Memory updated")
    user.restart()
    user.assistant.start()
    user.send("What is my kayak called?")
    user.wait(lambda: user.page.conversation.turn is None or user.page.conversation.turn.live.view.text)
    user.page.conversation.stop()
    user.settle()
    reply = user.transcript.entries[-1].message
    assert reply.role == "assistant" and user.messages()[-1]
    assert "Sorrel" in user.assistant.given_to(reply.id).facts[0].text
    assert user.window.windowTitle() == "Inglenook"
    user.quit()


def test_with_no_model_it_says_what_to_do_and_keeps_the_message(tmp_path):
    user = User(tmp_path / "profile")
    user.say("Hello there")
    assert user.buttons("Choose a model") and user.sees("No model is installed")
    assert user.editor.toPlainText() == "Hello there" and user.page.welcome.isVisible()
    user.quit()


def test_a_reply_streams_stops_and_continues(user):
    user.engine.hold = "Once upon a time. "
    user.send("Tell me a story")
    user.wait(lambda: "Once upon" in user.page.conversation.turn.live.view.toPlainText())
    user.click("Stop")
    assert user.messages() == ["Tell me a story", "Once upon a time."]
    user.engine.replies.append("The end.")
    user.click("Continue")
    assert user.messages()[1].startswith("Once upon a time.") and user.messages()[1].endswith("The end.")


def test_a_reply_goes_on_while_another_chat_is_read(user):
    other = add_chat(user.vault, "Other question", "Other answer")[0]
    user.engine.hold = "Slow words. "
    user.send("Take your time")
    user.wait(lambda: user.page.conversation.chat_id)
    chat_id = user.page.conversation.chat_id
    user.page.open_message(other.chat_id)
    user.wait(lambda: user.messages() == ["Other question", "Other answer"])
    assert not user.buttons("Stop")
    user.page.open_message(chat_id)
    assert user.buttons("Stop")
    user.engine.released.set()
    user.settle()
    assert user.messages() == ["Take your time", "Slow words."]


def test_regenerate_and_edit_make_branches(user):
    user.say("Name a tree", "Oak.")
    user.engine.replies += ["Ash.", "Wren."]
    user.click("Regenerate")
    assert user.messages() == ["Name a tree", "Ash."] and user.sees("2/2")
    user.click("Previous version")
    assert user.messages() == ["Name a tree", "Oak."]
    user.choose("Go to the message box")
    user.press(Qt.Key.Key_Up)
    user.window.focusWidget().setPlainText("Name a bird")
    user.press(Qt.Key.Key_Return)
    user.settle()
    assert user.messages() == ["Name a bird", "Wren."]
    user.click("Previous version")
    assert user.messages()[0] == "Name a tree"


def test_an_engine_failure_keeps_the_message_and_offers_retry(user):
    user.say("Hello", EngineError("The model ran out of memory. Close other apps."))
    assert user.messages() == ["Hello"] and user.sees("ran out of memory")
    user.engine.replies.append("Hi.")
    user.click("Retry")
    assert user.messages() == ["Hello", "Hi."] and not user.sees("ran out of memory")


def test_a_message_that_is_too_long_gets_a_choice(user):
    text = "The heron stood in the weir. " * 600
    user.say(text)
    assert user.sees("too long") and user.editor.toPlainText() == text and not user.engine.requests
    user.click("Send as a document")
    assert user.sees("Long message.txt") and len(user.messages()) == 2


def test_an_empty_message_is_not_sent(user):
    user.say("  ")
    assert user.sees("The message is empty") and user.assistant.chats.count() == 0


def test_enter_does_not_send_with_shift_or_while_composing(user):
    user.type("one")
    user.press(Qt.Key.Key_Return, Qt.KeyboardModifier.ShiftModifier)
    QApplication.sendEvent(user.editor, QInputMethodEvent("にほ", []))
    user.press(Qt.Key.Key_Return)
    assert user.editor.toPlainText() == "one\n" and user.page.conversation.is_new


def test_thumbs_down_takes_a_reason(user):
    user.say("Two and two?", "Five.")
    user.click("Bad reply")
    user.question().findChild(QLineEdit).setText("It is four")
    user.agree()
    reply = user.assistant.chats.messages(user.page.conversation.chat_id)[-1]
    assert (reply.rating, reply.rating_note) == (-1, "It is four")


def test_saving_and_forgetting_can_each_be_undone(user):
    user.say("Remember that my kayak is called Sorrel")
    assert user.sees("Memory updated")
    user.click("Undo")
    assert user.assistant.facts.listed("active") == []
    user.say("Remember that my canoe is called Tansy")
    user.say("Forget that my canoe is called Tansy")
    assert user.assistant.facts.listed("active") == [] and not user.sees("Memory updated")
    user.click("Undo")
    assert "Tansy" in user.assistant.facts.listed("active")[0].text


@pytest.mark.parametrize(("choice", "left"), [("Forget: Plays the oboe", 1), ("None of these", 2)])
def test_an_unclear_forget_asks_which(user, choice, left):
    user.assistant.facts.add("Keeps bees", "Plays the oboe")
    user.say("Forget that")
    user.click(choice)
    assert [fact.text for fact in user.assistant.facts.listed("active")] == ["Keeps bees", "Plays the oboe"][:left]
    assert not user.buttons(choice) and not user.engine.requests


def test_a_temporary_chat_reads_no_memory_and_leaves_nothing(user):
    user.assistant.facts.add("Keeps bees")
    user.type("A secret")
    user.page.drafts.save()
    user.click("Temporary chat")
    user.say("", "Safe with me.")
    assert user.messages() == ["A secret", "Safe with me."] and "bees" not in prompt_text(user.engine.requests[-1])
    user.type("Half a thought")
    user.restart()
    assert user.assistant.chats.count() == 0 and user.editor.toPlainText() == ""


def test_each_chat_keeps_its_draft_over_a_restart(user):
    first = add_chat(user.vault, "Hello", "Hi")[0]
    user.type("for a new chat")
    user.open(first)
    assert user.editor.toPlainText() == ""
    user.type("for the old chat")
    user.restart()
    assert user.editor.toPlainText() == "for a new chat"
    user.open(first)
    assert user.editor.toPlainText() == "for the old chat"


def test_a_dropped_document_is_sent_and_a_bad_one_is_explained(user, tmp_path):
    (tmp_path / "tides.txt").write_text("High water is at 06:40.", encoding="utf-8")
    (tmp_path / "broken.pdf").write_bytes(b"%PDF-1.7 nothing more")
    user.drop(tmp_path / "tides.txt", tmp_path / "broken.pdf")
    assert user.sees("“broken.pdf” is damaged") and user.buttons("Remove tides.txt")
    user.say("When is high water?", "At 06:40.")
    assert "06:40" in prompt_text(user.engine.requests[-1]) and user.sees("“tides.txt” was read whole")
    assert not user.buttons("Remove tides.txt")


def test_the_meter_fills_as_the_user_types(user):
    user.type("word " * 3000)
    user.wait(lambda: user.page.composer.meter.share > 1)
    assert user.page.composer.meter.isVisible()


def test_the_model_reads_a_draft_while_it_is_typed(user):
    user.assistant.start()
    user.wait(lambda: user.page.drafts.reads_ahead)
    user.type("Tell me about the herons on the weir, please")
    user.wait(lambda: any("the herons" in prompt_text(request) for request in user.engine.requests))
    assert user.assistant.chats.count() == 0
