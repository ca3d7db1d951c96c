"""What an upgraded install is offered in the window."""

import pytest

from inglenook.ui.kit.text import size_text
from inglenook.vault.records import NewFact
from tests.support import ScriptedReader
from tests.ui.settings.surroundings import source  # noqa: F401
from tests.ui.settings.test_from_the_window import open_settings

READER, REREADING = "needs one more download", "An earlier version wrote"


@pytest.fixture
def upgraded(user, source):  # noqa: F811
    user.runtime.scripted_reader = None
    user.restart()
    user.download = f"Download ({size_text(user.assistant.models.reader_download_size())})"
    return user


def hold_an_old_fact(user):
    fact = user.vault.facts.add(NewFact("Is a bit of a", "learned"))
    user.vault.db.insert("facts_to_reread", fact_id=fact.id)
    user.restart()


def test_the_reader_is_offered_first_and_a_failure_is_retried(upgraded, source):  # noqa: F811
    user = upgraded
    hold_an_old_fact(user)
    assert user.sees(READER) and not user.sees(REREADING)
    source.status["reader"] = 503
    user.click(user.download)
    assert not user.assistant.models.has_reader()
    source.status.clear()
    user.runtime.scripted_reader = ScriptedReader()
    user.click("Retry")
    assert user.assistant.models.has_reader() and not user.sees(READER) and not user.buttons("Retry")
    assert user.sees(REREADING)


def test_a_declined_reader_is_offered_only_in_the_pane(upgraded):
    user = upgraded
    user.click("Dismiss")
    user.restart()
    assert not user.sees(READER)
    assert open_settings(user, "memory").all(user.download)


def test_the_reader_is_not_offered_before_there_is_a_chat_model(upgraded, monkeypatch):
    monkeypatch.setattr(upgraded.runtime, "choice", lambda settings: "")
    upgraded.restart()
    assert not upgraded.sees(READER)


def test_rereading_is_offered_once_in_the_window_and_stays_in_the_pane(user):
    hold_an_old_fact(user)
    assert user.sees(f"{REREADING} 1 of your memories")
    user.restart()
    assert not user.sees(REREADING)
    hands = open_settings(user, "learning")
    hands.click("Read them again")
    assert not hands.sees(REREADING) and hands.sees("1 saved fact to check")


@pytest.mark.parametrize(("answer", "waiting"), [("Read them again", 1), ("No thanks", 0)])
def test_rereading_is_answered_in_the_window(user, answer, waiting):
    hold_an_old_fact(user)
    user.click(answer)
    queue = user.assistant.learning.queue()
    assert (queue.facts_to_reread, queue.facts) == (0, waiting) and not user.sees(REREADING)


def test_an_answer_in_the_pane_takes_the_offer_from_the_window(user):
    hold_an_old_fact(user)
    open_settings(user, "memory").click("No thanks")
    user.settle()
    assert user.page.offers.isHidden()


def test_an_upgrade_gets_the_ranker_with_the_reader(upgraded, source):  # noqa: F811
    upgraded.runtime.library.fetch("e5-small")
    upgraded.restart()
    upgraded.click(f"Download ({size_text(2 * len(source.data))})")
    assert upgraded.assistant.models.has_reader() and upgraded.assistant.models.has_ranker()
