"""Someone who set Inglenook up with an earlier version is offered the recommended model once."""

import pytest

from inglenook.assistant import get_model
from inglenook.models.catalog import RECOMMENDED, STARTER
from inglenook.ui.kit.text import size_text
from tests.ui.driver import User
from tests.ui.settings.surroundings import source  # noqa: F401

OFFER = "SmolLM3 3B is now the recommended model"


@pytest.fixture
def user(tmp_path, source, monkeypatch):  # noqa: F811
    monkeypatch.setattr("inglenook.models.memory_fit.total_memory", lambda: 7.6 * 2**30)
    get_model(STARTER)
    made = User(tmp_path / "profile")
    made.assistant.change_settings(first_run_done=True, model=STARTER)
    made.accept = f"Download and use it ({size_text(len(source.data))})"
    yield made
    made.quit()


def test_it_is_offered_in_one_sitting_only(user):
    user.restart()
    assert user.sees(OFFER) and user.sees("more capable than SmolLM2 1.7B")
    user.restart()
    assert not user.sees(OFFER)


@pytest.mark.parametrize("answer", ["No thanks", "Dismiss"])
def test_declining_changes_nothing(user, answer):
    user.restart()
    user.click(answer)
    assert user.page.better_model.isHidden() and user.assistant.settings().model == STARTER


def test_accepting_downloads_and_uses_it_and_a_failure_is_retried(user, source):  # noqa: F811
    user.restart()
    source.status[RECOMMENDED] = 503
    user.click(user.accept)
    assert user.sees("could not be downloaded") and user.assistant.settings().model == STARTER
    source.status.clear()
    user.click("Retry")
    assert user.assistant.settings().model == RECOMMENDED and user.page.better_model.isHidden()


def test_it_is_not_offered_to_a_small_computer_or_to_someone_who_has_it(user, monkeypatch):
    with monkeypatch.context() as small:
        small.setattr("inglenook.models.memory_fit.total_memory", lambda: 5.7 * 2**30)
        user.restart()
        assert not user.sees(OFFER)
    user.assistant.models.get(RECOMMENDED)
    user.restart()
    assert not user.sees(OFFER)
