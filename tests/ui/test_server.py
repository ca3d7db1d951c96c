"""A server from the window, with a mock on loopback."""

from inglenook.ui.projects.editor import ProjectEditor
from inglenook.ui.settings import SettingsDialog
from tests.mock_server import Stream
from tests.ui.settings.hands import Hands


def open_models(user):
    user.page.page_requested.emit("models")
    user.wait(lambda: user.window.findChild(SettingsDialog))
    hands = Hands(user.window.findChild(SettingsDialog))
    hands.settle()
    return hands


def choose(user, server, agreed=True):
    user.assistant.servers.use(server.address)
    if agreed:
        user.assistant.servers.agree(server.address)
    user.wait(lambda: user.sees(f"This chat goes to {server.host}"))


def test_a_server_is_tested_chosen_used_and_removed(user, server):
    server.key = "sk-plover-7"
    hands = open_models(user)
    hands.click("Use a server…")
    hands.type("Address", "desk.example:8080")
    assert hands.sees("plain HTTP")
    hands.type("Address", server.host)
    assert not hands.sees("plain HTTP") and not server.received
    hands.click("Test")
    assert hands.sees("needs a key")
    hands.type("Key", server.key)
    hands.click("Test")
    assert hands.sees("forgetting cannot reach") and not user.assistant.servers.in_use()
    hands.pick("Model", "wren")
    hands.pick("Context size", "16,384")
    hands.click("Use this server")
    assert hands.sees("context 16,384") and hands.sees("In use")
    hands.dialog.reject()
    server.replies = ["From afar."]
    user.say("Hello")
    assert user.messages() == ["Hello", "From afar."] and server.chats[0]["model"] == "wren"
    assert user.sees(f"This chat goes to {server.host}") and "wren" in user.page.header.models.button.text()
    hands = open_models(user)
    hands.click("Remove the server")
    hands.click("Remove")
    user.wait(lambda: not user.sees("This chat goes to"))
    assert not user.assistant.servers.saved()


def test_the_first_message_waits_for_consent(user, server):
    choose(user, server, agreed=False)
    user.say("Hello")
    assert user.sees("forgetting cannot reach")
    user.question().reject()
    user.settle()
    assert user.editor.toPlainText() == "Hello" and not server.chats and not user.messages()
    user.say("")
    user.agree()
    assert user.messages() == ["Hello", "Very well."] and not user.editor.toPlainText()


def test_a_fault_keeps_the_partial_reply_and_offers_retry_and_the_local_model(user, server):
    choose(user, server)
    server.replies = [Stream(["Once upon"], "cut"), Stream(["Twice upon"], "cut")]
    user.say("A story")
    assert user.messages() == ["A story", "Once upon"] and user.sees("was cut")
    user.click("Retry")
    assert user.messages() == ["A story", "Twice upon"]
    user.engine.replies.append("From here.")
    user.click("Use the local model")
    assert user.messages() == ["A story", "From here."] and not user.sees("This chat goes to")
    user.page.header.models.button.click()
    user.choose("heron (server)")
    user.wait(lambda: user.sees("This chat goes to"))


def test_a_project_can_stay_on_this_computer(user, server):
    choose(user, server)
    editor = ProjectEditor(user.window, user.assistant.projects, None)
    editor.name.setText("Clinic")
    editor.on_device.click()
    user.agree()
    user.click_row("Clinic")
    user.say("Hello", "From here.")
    assert user.messages() == ["Hello", "From here."] and not server.chats
    assert user.sees("On this computer only") and not user.sees("This chat goes to")
    assert "server" not in user.page.header.models.button.text()


def test_a_server_that_is_off_is_told_of_before_anything_is_typed(user, server):
    choose(user, server)
    server.stop()
    user.assistant.start()
    user.wait(lambda: user.sees("could not be reached"))
    user.click("Use the local model")
    user.wait(lambda: not (user.sees("could not be reached") or user.sees("This chat goes to")))
