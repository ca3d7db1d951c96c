"""Every window test runs with the theme applied, and leaves no background call behind."""

import pytest

from inglenook.ui.kit import tasks
from inglenook.ui.kit.theme import theme


@pytest.fixture(autouse=True)
def themed(qtbot):
    theme().choose("light")
    yield
    tasks.finish()
    qtbot.waitUntil(tasks.idle)
