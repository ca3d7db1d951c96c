"""The menu bar, and the list of shortcuts that is made from it."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtGui import QAction, QActionGroup, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu

from inglenook.ui.appearance import Appearance
from inglenook.ui.chat.page import ChatPage
from inglenook.ui.chat_actions import ChatActions
from inglenook.ui.kit.dialogs import tell
from inglenook.ui.kit.forms import Form
from inglenook.ui.kit.text import tr
from inglenook.ui.kit.theme import theme
from inglenook.ui.kit.widgets import STRETCH, Action, label, row
from inglenook.ui.safety.idleness import LOCK_KEYS
from inglenook.ui.safety.window_closer import WindowCloser


@dataclass(frozen=True)
class MenuTargets:
    """What the menus act on."""

    window: QMainWindow
    page: ChatPage
    chat_actions: ChatActions
    appearance: Appearance
    closer: WindowCloser
    show_settings: Callable[[str], None]
    show_import: Action
    export_everything: Action
    begin_search: Action
    step_chat: Callable[[int], None]
    toggle_sidebar: Action
    toggle_full_screen: Action


def add_menus(targets: MenuTargets) -> None:
    for title, fill in (
        (tr("&File"), _file),
        (tr("&Edit"), _edit),
        (tr("&Chat"), _chat),
        (tr("&View"), _view),
        (tr("&Help"), _help),
    ):
        menu = QMenu(title, targets.window)
        fill(menu, targets)
        targets.window.menuBar().addMenu(menu)


def _add(menu: QMenu, text: str, action: Action, *keys: str) -> QAction:
    added = QAction(text, menu)
    added.setShortcuts([QKeySequence(key) for key in keys])
    added.setMenuRole(QAction.MenuRole.NoRole)
    added.triggered.connect(lambda: action())
    menu.addAction(added)
    return added


def _file(menu: QMenu, targets: MenuTargets) -> None:
    conversation = targets.page.conversation
    _add(menu, tr("New chat"), partial(conversation.open, None), "Ctrl+N", "Ctrl+Shift+O")
    _add(menu, tr("New temporary chat"), partial(conversation.open, None, True), "Ctrl+Shift+N")
    _add(menu, tr("Attach a document…"), targets.page.files.choose, "Ctrl+O", "Ctrl+U")
    menu.addSeparator()
    _add(menu, tr("Import chats…"), targets.show_import)
    _add(menu, tr("Export everything…"), targets.export_everything)
    menu.addSeparator()
    _add(menu, tr("Memory…"), partial(targets.show_settings, "memory"), "Ctrl+Shift+M")
    settings = _add(menu, tr("Settings…"), partial(targets.show_settings, "general"), "Ctrl+,")
    settings.setMenuRole(QAction.MenuRole.PreferencesRole)
    menu.addSeparator()
    _add(menu, tr("Profiles…"), targets.closer.choose_profile)
    _add(menu, tr("Lock"), targets.closer.lock, LOCK_KEYS)
    _add(menu, tr("Quit"), targets.window.close, "Ctrl+Q", "Ctrl+W").setMenuRole(QAction.MenuRole.QuitRole)


def _edit(menu: QMenu, targets: MenuTargets) -> None:
    for text, method, key in (
        (tr("Undo"), "undo", "Ctrl+Z"),
        (tr("Redo"), "redo", "Ctrl+Shift+Z"),
        (tr("Cut"), "cut", "Ctrl+X"),
        (tr("Copy"), "copy", "Ctrl+C"),
        (tr("Paste"), "paste", "Ctrl+V"),
        (tr("Select all"), "selectAll", "Ctrl+A"),
    ):
        _add(menu, text, partial(_call_on_focus, method), key)
    menu.addSeparator()
    _add(menu, tr("Find in this chat"), targets.page.begin_find, "Ctrl+F")
    _add(menu, tr("Search all chats"), targets.begin_search, "Ctrl+K", "Ctrl+Shift+F")


def _chat(menu: QMenu, targets: MenuTargets) -> None:
    conversation, chats = targets.page.conversation, targets.chat_actions

    def on_open_chat(call: Callable[[int], object]) -> None:
        if conversation.chat_id is not None:
            call(conversation.chat_id)

    def on_last_reply(call: Callable[[int, str], object]) -> None:
        if replies := [entry.message for entry in conversation.entries if entry.message.role == "assistant"]:
            call(replies[-1].id, replies[-1].text)

    def enable(enabled: bool) -> None:
        for action in needing_a_chat:
            action.setEnabled(enabled)

    regenerate = partial(on_last_reply, lambda reply_id, _: conversation.regenerate(reply_id))
    copy = partial(on_last_reply, lambda _, text: QGuiApplication.clipboard().setText(text))
    _add(menu, tr("Go to the message box"), targets.page.composer.setFocus, "Shift+Esc")
    _add(menu, tr("Previous chat"), partial(targets.step_chat, -1), "Ctrl+PgUp", "Ctrl+Shift+Tab")
    _add(menu, tr("Next chat"), partial(targets.step_chat, 1), "Ctrl+PgDown", "Ctrl+Tab")
    menu.addSeparator()
    needing_a_chat = [
        _add(menu, tr("Stop the reply"), conversation.stop, "Ctrl+."),
        _add(menu, tr("Regenerate the last reply"), regenerate, "Ctrl+R"),
        _add(menu, tr("Copy the last reply"), copy, "Ctrl+Shift+C"),
        menu.addSeparator(),
        _add(menu, tr("Rename this chat…"), partial(on_open_chat, chats.rename)),
        _add(menu, tr("Export this chat…"), partial(on_open_chat, chats.export)),
        _add(menu, tr("Delete this chat…"), partial(on_open_chat, chats.delete), "Ctrl+Shift+Backspace"),
    ]
    conversation.changed.connect(lambda: enable(not conversation.is_new))


def _view(menu: QMenu, targets: MenuTargets) -> None:
    appearance = targets.appearance
    _add(menu, tr("Show or hide the sidebar"), targets.toggle_sidebar, "Ctrl+Shift+S", "Ctrl+B")
    menu.addSeparator()
    _add(menu, tr("Larger text"), partial(appearance.step_zoom, 1), "Ctrl++", "Ctrl+=")
    _add(menu, tr("Smaller text"), partial(appearance.step_zoom, -1), "Ctrl+-")
    _add(menu, tr("Usual text size"), partial(appearance.step_zoom, 0), "Ctrl+0")
    menu.addSeparator()
    names = {"system": tr("Follow the system"), "light": tr("Light"), "dark": tr("Dark")}
    modes = {mode: _add(menu, text, partial(appearance.save, theme=mode)) for mode, text in names.items()}
    group = QActionGroup(menu)
    for action in modes.values():
        action.setCheckable(True)
        group.addAction(action)
    menu.aboutToShow.connect(lambda: modes[theme().mode].setChecked(True))
    menu.addSeparator()
    _add(menu, tr("Full screen"), targets.toggle_full_screen, "Ctrl+Meta+F" if sys.platform == "darwin" else "F11")
    _add(menu, tr("Minimise"), targets.window.showMinimized, "Ctrl+M")


def _help(menu: QMenu, targets: MenuTargets) -> None:
    _add(menu, tr("Keyboard shortcuts"), partial(_show_shortcuts, targets.window), "Ctrl+/")
    about = _add(menu, tr("About Inglenook"), partial(targets.show_settings, "about"))
    about.setMenuRole(QAction.MenuRole.AboutRole)


def _call_on_focus(method: str) -> None:
    if call := getattr(QApplication.focusWidget(), method, None):
        call()


def shortcut_groups(window: QMainWindow) -> dict[str, dict[str, QKeySequence]]:
    typing = {
        tr("Send"): "Return",
        tr("New line"): "Shift+Return",
        tr("Stop the reply"): "Esc",
        tr("Edit your last message"): "Up",
        tr("Scroll the chat"): "PgUp, PgDown",
    }
    groups = {tr("Message box"): {name: QKeySequence(key) for name, key in typing.items()}}
    for heading in window.menuBar().actions():
        if isinstance(menu := heading.menu(), QMenu):
            keyed = {each.text().rstrip("…"): each.shortcut() for each in menu.actions() if each.shortcuts()}
            groups[heading.text().replace("&", "")] = keyed
    return groups


def _show_shortcuts(window: QMainWindow) -> None:
    form = Form(margins=(0, 0, 12, 0))
    for title, shortcuts in shortcut_groups(window).items():
        form.add_group(title)
        for name, keys in shortcuts.items():
            shown = label(keys.toString(QKeySequence.SequenceFormat.NativeText), "muted", wrap=False)
            form.add(row(label(name, wrap=False), STRETCH, shown, margins=(0, 2, 0, 2)))
    tell(window, tr("Keyboard shortcuts"), "", form).resize(480, 540)
