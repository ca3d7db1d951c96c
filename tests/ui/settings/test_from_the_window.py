from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from inglenook.ui.kit.theme import theme
from inglenook.ui.settings import SettingsDialog
from tests.ui.settings.hands import Hands


def open_settings(user, page):
    user.window.show_settings(page)
    hands = Hands(user.window.findChild(SettingsDialog))
    hands.settle()
    return hands


def test_a_remembered_fact_leads_back_to_its_message(user):
    user.say("Remember that my canoe is called Bramble")
    user.click("New chat")
    assert not user.messages()
    hands = open_settings(user, "facts")
    hands.click_row(hands.rows()[1])
    hands.click(f"Open “{user.assistant.chats.listed()[0].title}”", settle=False)
    user.wait(user.messages)
    assert user.messages()[0] == "Remember that my canoe is called Bramble"


def test_the_window_follows_the_theme_and_instructions_outlast_the_dialog(user):
    hands = open_settings(user, "general")
    hands.pick("Theme", "Dark")
    assert theme().dark
    hands.type("How should Inglenook reply?", "In verse.")
    QTest.keyClick(hands.dialog, Qt.Key.Key_Escape)
    user.wait(lambda: user.window.findChild(SettingsDialog) is None)
    user.settle()
    assert user.assistant.settings().instructions == "In verse."
