import pytest

from inglenook.memory.guards.voice import Addresser


def streamed(message, reply, size):
    voice = Addresser(message)
    return "".join(voice.feed(reply[at : at + size]) for at in range(0, len(reply), size)) + voice.finish()


@pytest.mark.parametrize("size", [1, 4, 100])
@pytest.mark.parametrize(
    ("message", "reply", "shown"),
    [
        ("What is my boat called?", "The user's boat is called Tern.", "Your boat is called Tern."),
        ("where do i live", "The user lives in Ely.\nThe user said so.", "You live in Ely.\nThe user said so."),
        ("whats my cats name", "My cat's name is Moth. My pleasure!", "Your cat's name is Moth. My pleasure!"),
        ("What is my cat called?", "My apologies, I do not know.", None),
        ("What is my cat called?", "The name is Moth.", None),
        ("What is my cat called?", "My", None),
        ("whats my name", "My name is Inglenook.", None),
        ("whats my job", "My job is to help you.", None),
        ("what is my car", "My careful guess is a Polo.", None),
        ("whats my username", "The user name is jo42.", None),
        ("Write a diary entry about my cat", "My cat slept all day.", None),
        ("Describe how a login works", "The user types a password.", None),
    ],
)
def test_only_an_answer_about_the_user_is_turned_towards_them(message, reply, shown, size):
    assert streamed(message, reply, size) == (shown or reply)


def test_other_replies_are_not_held_back():
    assert Addresser("Where do I live?").feed("You") == "You"
    assert Addresser("Tell me a joke").feed("The") == "The"
