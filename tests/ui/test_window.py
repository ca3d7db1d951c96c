import time

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QLineEdit, QTextEdit

from inglenook.assistant import ModelState, Progress
from inglenook.ui.chat.model_picker import ModelPicker
from inglenook.ui.crash import details
from inglenook.ui.kit.theme import theme
from inglenook.ui.settings import SettingsDialog
from inglenook.ui.settings.reply_context import ReplyContextDialog
from inglenook.ui.single_instance import SingleInstance
from inglenook.ui.transcript.live_reply import LiveReply
from inglenook.ui.transfer import ImportDialog
from inglenook.vault.records import NewFact
from tests.support import add_chat


def titled(user, title, days_ago=0):
    chat_id = add_chat(user.vault, f"About {title}", "Yes", when=time.time() - days_ago * 86400)[0].chat_id
    user.assistant.chats.rename(chat_id, title)
    return chat_id


def from_chat_menu(user, text):
    user.click("Chat options")
    user.choose(text)


def test_a_long_read_shows_how_far_it_is(user):
    status = user.window.findChild(ModelPicker).status
    user.assistant._parts.events.tell(ModelState("loading", progress=Progress("Reading", 300, 1200)))
    user.wait(status.isVisible)
    assert status.text() == "Getting ready… 25%"
    user.assistant._parts.events.tell(ModelState("ready"))
    user.wait(status.isHidden)


@pytest.mark.parametrize(("tokens", "said"), [(40, "Reading"), (1200, "Reading this chat and its memories of you")])
def test_a_reply_that_waits_says_what_is_being_read(qtbot, tokens, said):
    qtbot.addWidget(reply := LiveReply())
    reply.show_progress(Progress("Reading", tokens // 4, tokens))
    assert reply.status.text() == f"{said}… 25%"


def test_chats_are_grouped_renamed_pinned_and_archived(user):
    titled(user, "Bees")
    titled(user, "Tides", days_ago=3)
    user.wait(lambda: user.listed() == ["Today", "Bees", "Previous 7 days", "Tides"])
    user.click_row("Tides")
    from_chat_menu(user, "Rename…")
    user.question().findChild(QLineEdit).setText("<b>Neaps</b> & springs")
    user.agree()
    from_chat_menu(user, "Pin")
    user.wait(lambda: user.listed() == ["Pinned", "<b>Neaps</b> & springs", "Today", "Bees"])
    user.click_row("Bees")
    from_chat_menu(user, "Archive")
    user.wait(lambda: "Bees" not in user.listed())
    user.click("Archived chats")
    user.wait(lambda: user.listed() == ["Today", "Bees"])


def test_the_list_grows_as_it_is_scrolled(user):
    with user.vault.db.transaction():
        for _ in range(250):
            user.vault.chats.create()
    user.restart()
    assert len(user.listed()) < 250

    def all_listed():
        user.sidebar.chats.scrollToBottom()
        return len(user.listed()) == 251

    user.wait(all_listed)


def test_deleting_names_the_memories_that_go_and_can_be_undone(user):
    user.say("Remember that my kayak is called Sorrel")
    from_chat_menu(user, "Delete…")
    assert user.sees("go with it:\n•") and user.assistant.chats.count() == 1
    user.agree()
    assert user.page.welcome.isVisible() and user.assistant.facts.listed("active") == []
    user.click("Undo")
    assert user.assistant.chats.count() == len(user.assistant.facts.listed("active")) == 1


def test_privacy_modes_are_shown(user):
    user.say("Hello")
    from_chat_menu(user, "Don’t remember this chat…")
    user.agree()
    assert user.sees("Not remembered")
    user.assistant.change_settings(history="off")
    user.click("New chat")
    user.say("Hello again")
    assert user.sees("History is off") and user.assistant.chats.count() == 1


def test_waiting_proposals_and_the_recovery_code_are_brought_up(user):
    user.vault.facts.add(NewFact("Keeps bees", "learned", "proposed"))
    user.restart()
    assert user.buttons("1 memories to review") and user.sees("recovery code")
    user.assistant.change_settings(recovery_code_saved=True)
    user.wait(lambda: not user.sees("recovery code"))


def test_theme_zoom_and_size_survive_a_restart(user):
    user.window.resize(760, 560)
    user.choose("Dark")
    user.choose("Larger text")
    user.quit()
    theme().choose("light")
    user.start()
    assert (theme().dark, theme().zoom, user.window.size().toTuple()) == (True, 1.1, (760, 560))


def test_everything_fits_800_by_600_and_has_a_name(user):
    user.window.resize(800, 600)
    user.say("Remember that my kayak is called Sorrel")
    user.say("Show code", "```python\nprint(1)\n```")
    assert user.window.centralWidget().minimumSizeHint().width() <= 800
    kinds = (QAbstractButton, QLineEdit, QTextEdit, QAbstractItemView)
    controls = [each for kind in kinds for each in user.window.centralWidget().findChildren(kind) if each.isVisible()]
    focusable = [each for each in controls if each.focusPolicy() != Qt.FocusPolicy.NoFocus]
    assert len(focusable) > 20 and [each for each in focusable if not each.accessibleName()] == []


def test_the_shortcuts_are_listed_and_work(user):
    user.press(Qt.Key.Key_K, Qt.KeyboardModifier.ControlModifier)
    assert user.sidebar.search.hasFocus()
    user.choose("Keyboard shortcuts")
    assert user.sees("Search all chats")


def test_a_dropped_export_opens_the_import(user, tmp_path):
    (tmp_path / "conversations.json").write_text("[]", encoding="utf-8")
    user.drop(tmp_path / "conversations.json")
    assert user.window.findChild(ImportDialog).isVisible()


def test_a_second_launch_summons_the_first(qtbot):
    first, second = SingleInstance(), SingleInstance()
    assert first.claim()
    with qtbot.waitSignal(first.summoned):
        assert not second.claim()
    first.release()
    assert second.claim()
    second.release()


def test_an_unexpected_errors_details_hold_no_chat_text():
    said = "my kayak is called Sorrel"
    try:
        int(said)
    except ValueError as error:
        report = details(error)
    assert "ValueError" in report and "test_window.py" in report and "Sorrel" not in report


def test_the_window_leads_to_the_memory_pane_and_to_what_a_reply_was_given(user):
    user.assistant.facts.add("Keeps bees")
    user.say("Hello")
    for button, kind in (("Memory", SettingsDialog), ("What this reply was given", ReplyContextDialog)):
        user.click(button)
        dialog = user.window.findChild(kind)
        assert dialog.isVisible()
        dialog.close()
        user.settle()
