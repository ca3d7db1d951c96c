"""Every window test runs with the theme applied, and leaves no background call behind."""

from functools import partial

import pytest

from inglenook.ui.kit import tasks
from inglenook.ui.kit.theme import theme
from tests.support import PATIENCE


@pytest.fixture
def qtbot(qtbot):
    qtbot.waitUntil = partial(qtbot.waitUntil, timeout=PATIENCE * 1000)
    return qtbot


@pytest.fixture(autouse=True)
def themed(qtbot):
    theme().choose("light")
    yield
    tasks.finish()
    qtbot.waitUntil(tasks.idle)


@pytest.fixture(scope="session")
def small_chat_model(small_model):
    from inglenook.assistant.models.runtime import Runtime

    return Runtime().open(str(small_model), 2048)


@pytest.fixture
def user(tmp_path, small_chat_model):
    """Someone at the real window, over a real vault, whose model's replies are scripted."""
    from tests.ui.driver import ScriptedRuntime, User

    made = User(tmp_path / "profile", ScriptedRuntime(small_chat_model))
    yield made
    made.quit()
