import threading

import pytest
from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QPushButton, QWidget
from shiboken6 import delete

from inglenook.errors import InglenookError
from inglenook.ui.kit import tasks
from inglenook.ui.kit.banner import Banner
from inglenook.ui.kit.dialogs import ask_text
from inglenook.ui.kit.events import EventBridge
from inglenook.ui.kit.forms import Form
from inglenook.ui.kit.progress import ProgressRow
from inglenook.ui.kit.theme import read_theme, theme
from inglenook.ui.kit.widgets import Switch, icon_button

SURFACES = ("page", "sidebar", "card", "hover", "selected", "bubble", "code", "accent_wash", "danger_wash")
PAIRS = [(ink, surface) for ink in ("text", "muted", "accent_text", "danger") for surface in SURFACES]
PAIRS += [("on_accent", "accent"), ("on_accent", "accent_hover"), ("on_accent", "danger_fill"), ("text", "selection")]


def contrast(first, second):
    def luminance(color):
        channels = [int(color[i : i + 2], 16) / 255 for i in (1, 3, 5)]
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    darker, lighter = sorted([luminance(first), luminance(second)])
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("name", ["light", "dark"])
def test_text_meets_wcag_aa_on_every_surface(name):
    colors = read_theme(name)["colors"]
    assert [pair for pair in PAIRS if contrast(colors[pair[0]], colors[pair[1]]) < 4.5] == []


def test_the_theme_follows_the_system_unless_one_is_chosen(monkeypatch):
    hints = QGuiApplication.styleHints()
    theme().choose("system")
    monkeypatch.setattr(hints, "colorScheme", lambda: Qt.ColorScheme.Dark)
    hints.colorSchemeChanged.emit(Qt.ColorScheme.Dark)
    assert theme().dark
    theme().choose("light")
    hints.colorSchemeChanged.emit(Qt.ColorScheme.Dark)
    assert not theme().dark


def test_icons_change_colour_with_the_theme():
    copy = icon_button("copy", "Copy")
    light = copy.icon().pixmap(18).toImage()
    theme().choose("dark")
    assert copy.icon().pixmap(18).toImage() != light


def test_short_calls_run_in_order_off_the_ui_thread(qtbot):
    owner, seen = QObject(), []
    for i in range(20):
        tasks.run(owner, lambda i=i: (i, threading.current_thread() is threading.main_thread()), seen.append)
    qtbot.waitUntil(tasks.idle)
    assert seen == [(i, False) for i in range(20)]


def test_nothing_is_answered_once_the_owner_has_gone(qtbot):
    owner, seen = QObject(), []
    tasks.run(owner, lambda: 1, seen.append)
    delete(owner)
    qtbot.waitUntil(tasks.idle)
    assert seen == []


def test_an_error_is_shown_in_place_with_its_remedy(qtbot):
    def fail():
        raise InglenookError("The disk is <b>full</b>.")

    banner, retried = Banner(), []
    qtbot.addWidget(banner)
    tasks.run(banner, fail, on_error=lambda error: banner.show_error(error, ("Retry", lambda: retried.append(1))))
    qtbot.waitUntil(banner.isVisible)
    assert banner.text() == "The disk is <b>full</b>."
    banner.findChild(QPushButton).click()
    assert retried and not banner.isVisible()


def test_a_long_job_can_be_cancelled(qtbot):
    def endless(work):
        while not threading.Event().wait(0.005):
            work.report("Working", 1, 2)
            work.check()

    progress, seen = ProgressRow(), []
    qtbot.addWidget(progress)
    progress.start("Starting", endless, seen.append, seen.append, lambda: seen.append("cancelled"))
    progress.cancel_button.click()
    qtbot.waitUntil(tasks.idle)
    assert seen == ["cancelled"] and not progress.isVisible()


def test_events_cross_to_the_ui_thread_until_the_owner_goes(qtbot):
    listeners, seen = [], []

    class Publisher:
        def subscribe(self, listener):
            listeners.append(listener)
            return listeners.clear

    owner = QObject()
    EventBridge(Publisher(), owner).received.connect(lambda event: seen.append((event, threading.current_thread())))
    threading.Thread(target=listeners[0], args=["changed"]).start()
    qtbot.waitUntil(lambda: seen == [("changed", threading.main_thread())])
    delete(owner)
    assert listeners == []


def test_a_switch_reports_only_the_users_changes(qtbot):
    form, seen = Form("General"), []
    qtbot.addWidget(form)
    switch = Switch("Recall", on_change=seen.append)
    form.add_row("Recall", "Looks through old chats.", switch)
    switch.setChecked(True)
    switch.click()
    assert seen == [False] and not form.grab().isNull()


def test_a_question_hands_back_the_typed_text(qtbot):
    parent, seen = QWidget(), []
    qtbot.addWidget(parent)
    ask_text(parent, "Rename", "", "Save", seen.append, " Trip ").accept_button.click()
    assert seen == ["Trip"]
