from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.memory.recall.history import WordEmbedder, index
from tests.support import add_chat


def search(user, text):
    user.sidebar.search.clear()
    user.sidebar.search.setFocus()
    QTest.keyClicks(user.sidebar.search, text)
    user.wait(lambda: user.sidebar._searched == text)
    user.settle()
    return user.listed()


def test_the_sidebar_says_why_each_chat_was_found_and_opens_it(user):
    recall, embedder = user.assistant._parts.vaults.recall_in(user.vault), WordEmbedder()
    recall._embedder = lambda: embedder
    add_chat(user.vault, "Is a hound a good pet?", title="Pets", when=1e9)
    add_chat(user.vault, "We met a greyhound", title="Racing")
    add_chat(user.vault, "A beagle is a beagle to me", title="Tuppence")
    index(recall)
    assert search(user, "hound") == ["Pets", "Racing", "Near in meaning", "Tuppence"]
    assert not user.sees("No chat holds")
    user.click_row("Tuppence")
    assert user.messages() == ["A beagle is a beagle to me"]
    assert search(user, "greyhuond") == ["Spelled almost the same", "Racing"]
    user.press(Qt.Key.Key_Return)
    user.settle()
    assert user.messages() == ["We met a greyhound"]
    assert search(user, "volcano") == [] and user.sees("No chat holds")
