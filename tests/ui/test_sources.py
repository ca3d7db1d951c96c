import time

from tests.support import add_chat


def test_a_chat_that_a_reply_drew_on_is_one_click_away(user):
    told, _ = add_chat(user.vault, "I sold my piano today.", "I see.", when=time.time() - 9 * 86400, title="Bare room")
    user.say("How many days ago did I sell my piano?")
    assert user.messages()[-1].startswith("That was 9 days ago") and user.sees("you wrote “today”")
    user.click("Recalled 1 passage")
    assert len(user.buttons("Bare room")) == 1
    user.click("Recalled 1 passage")
    user.click("Bare room")
    assert user.transcript.entries[0].message.id == told.id
