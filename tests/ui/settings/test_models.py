import pytest

from inglenook.assistant import Assistant
from inglenook.paths import models_folder
from inglenook.ui.kit import tasks
from inglenook.ui.kit.text import size_text
from tests.conftest import KEY
from tests.models.tiny import tiny_model
from tests.ui.settings.hands import Hands, answer_file_dialog, wait

STARTER = "SmolLM2 1.7B"


@pytest.fixture
def assistant(tmp_path, source):
    with Assistant(tmp_path / "profile", KEY) as opened:
        yield opened


def test_models_are_downloaded_switched_and_removed(settings, assistant):
    user = settings("models")
    assert user.sees("There is no model yet")
    user.click(f"Download {STARTER}")
    user.click("Download Gemma 4 E2B")
    assert assistant.models.active().name == "Gemma 4 E2B"
    assert not user.sees("Better recall")
    user.click(f"Use {STARTER}")
    assert assistant.models.active().name == STARTER
    user.click("Remove Gemma 4 E2B")
    user.click("Remove")
    assert not (models_folder() / "gemma-4-e2b.gguf").exists()
    assert user.all("Download Gemma 4 E2B")


def test_a_download_survives_closing_and_resumes_where_it_paused(settings, assistant, source):
    source.flowing.clear()
    user = settings("models")
    user.click(f"Download {STARTER}", settle=False)
    wait(lambda: any(file.stat().st_size for file in models_folder().glob("*.download/*")))
    user.dialog.close()
    user.dialog.deleteLater()

    user = settings("models", settle=False)
    wait(lambda: user.sees(f"Downloading {STARTER}"))
    user.click("Pause", settle=False)
    source.flowing.set()
    user.settle()
    assert user.sees("paused")
    user.click("Resume")
    assert assistant.models.active().name == STARTER
    assert source.starts[1] > 0


def test_a_failed_download_is_retried(settings, assistant, source):
    source.status["smollm2-1.7b"] = 503
    user = settings("models")
    user.click(f"Download {STARTER}")
    assert assistant.models.active() is None
    source.status.clear()
    user.click("Retry")
    assert assistant.models.active().name == STARTER


def test_a_download_that_fails_after_closing_is_told(settings, source, window):
    source.status["smollm2-1.7b"] = 503
    user = settings("models")
    user.click(f"Download {STARTER}", settle=False)
    user.dialog.close()
    wait(tasks.idle)
    assert Hands(window).sees("The download stopped")


def test_the_embedding_model_is_offered_while_it_is_missing(settings, assistant):
    user = settings("models")
    user.click("Download")
    assert assistant.models.has_embedder() and assistant.models.has_ranker()
    assert not user.sees("Better recall")


def test_a_file_is_used_only_if_it_is_a_chat_model(settings, assistant, tmp_path, monkeypatch):
    (wrong := tmp_path / "notes.gguf").write_text("Not a model at all, only some notes.")
    user = settings("models")
    answer_file_dialog(monkeypatch, wrong)
    user.click("Add a file…")
    assert user.sees("GGUF")
    assert assistant.settings().model == ""
    answer_file_dialog(monkeypatch, tmp_path / "tiny.gguf")
    user.click("Add a file…")
    assert user.sees("In use")
    assert assistant.models.active().name == "Tiny"


def test_a_model_that_another_app_holds_is_used_in_place(settings, assistant, held):
    user = settings("models")
    assert user.sees("From LM Studio")
    user.find("Use reed").setFocus()
    user.click("Use reed")
    assert user.sees("In use") and user.sees("From LM Studio")
    assert user.dialog.focusWidget().accessibleName().startswith("Download ")
    assert assistant.settings().model == str(held)


def test_advanced_settings_are_saved(settings, assistant):
    user = settings("models")
    user.enter("Temperature", "1")
    user.pick("Context size", "4,096")
    user.click("Think before replying")
    chosen = assistant.settings()
    assert (chosen.temperature, chosen.context_size, chosen.think) == (1, 4096, True)
    user.pick("Context size", "Automatic")
    assert assistant.settings().context_size is None


def test_the_memory_pane_works_without_a_model(settings):
    assert settings("more").sees("once there is a model")
    assert settings("session").all("Date")


def test_a_bundled_model_has_no_bin_and_a_damaged_one_can_be_downloaded(settings, assistant, bundle, tmp_path):
    path = bundle("smollm2-1.7b", tiny_model(tmp_path / "m.gguf"))
    user = settings("models")
    assert user.sees("In use") and not user.all(f"Remove {STARTER}")
    user.dialog.close()
    path.write_bytes(b"")
    assistant.change_settings(use_gpu=False)
    user = settings("models")
    assert user.sees("which came with Inglenook, is damaged")
    user.click(f"Download {STARTER}")
    assert assistant.models.active().name == STARTER and not user.sees("is damaged")


def test_too_little_memory_is_said_before_a_download(settings, source, monkeypatch):
    monkeypatch.setattr("inglenook.models.memory_fit.total_memory", lambda: 2**31)
    source.flowing.clear()
    user = settings("models")
    assert user.sees("Needs more memory than this computer has")
    user.click(f"Download {STARTER}", settle=False)
    wait(lambda: user.sees("wants a computer with 4 GB of memory, and this one has 2.0 GB"))
    source.flowing.set()


def test_the_graphics_card_can_be_switched_off(settings, assistant):
    settings("models").click("Use the graphics card")
    assert not assistant.settings().use_gpu
    assert settings("about").sees("Switched off in Settings")


def test_sizes_count_the_reader_until_it_is_here(settings, source):
    one, four = (size_text(len(source.data) * models) for models in (1, 4))
    user = settings("models")
    assert user.sees(f"{four} · ") and user.sees("the reader that learns")
    user.click(f"Download {STARTER}")
    assert user.sees(f"{one} · ") and not user.sees(f"{four} · ") and not user.sees("the reader that learns")
