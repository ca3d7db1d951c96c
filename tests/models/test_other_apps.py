import hashlib
import json
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import numpy as np
import platformdirs
import pytest

from inglenook.assistant import Assistant, InglenookError
from inglenook.models import other_app_folders
from inglenook.models.other_apps import find_models
from tests.conftest import KEY
from tests.models.tiny import tiny_model


@pytest.fixture
def user_folder(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.delenv("OLLAMA_MODELS", raising=False)
    monkeypatch.setattr(platformdirs, "user_data_path", lambda name="", **_: tmp_path / "data" / name)
    monkeypatch.setattr(platformdirs, "user_config_path", lambda name="", **_: tmp_path / "config" / name)
    monkeypatch.setattr(other_app_folders, "_SERVICES", tmp_path / "services")
    monkeypatch.setattr(other_app_folders, "_OLLAMA_SERVICE_HOME", tmp_path / "service home")
    return tmp_path


def put(path, content=None, **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    if content is None:
        return tiny_model(path, **options)
    path.write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")
    return path


def blob(folder, name, content=None, **options):
    digest = hashlib.sha256(name.encode()).hexdigest()
    return f"sha256:{digest}", put(folder / "blobs" / f"sha256-{digest}", content, **options)


def manifest(digest):
    return {"layers": [{"mediaType": "application/vnd.ollama.image.model", "digest": digest}]}


def pull(folder, name, tree="manifests", **options):
    digest, path = blob(folder, name, **options)
    put(folder / tree / "host/library" / name / "2b", manifest(digest))
    return path


def found(*added):
    return [(each.holder, each.name, each.path) for each in find_models(map(str, added), set)]


def test_other_apps_models_are_found_where_they_lie(user_folder):
    put(user_folder / ".lmstudio-home-pointer", json.dumps(str(user_folder / "moved")))
    studio = put(user_folder / "moved/models/maker/Reed-GGUF/reed-Q4.gguf")
    put(studio.with_name("half-downloaded.gguf"), "GGUF")
    jan = put(user_folder / "data/Jan/data/llamacpp/models/Rush/model.gguf")
    ollama = pull(user_folder / ".ollama/models", "sedge")
    for number, broken in enumerate(["{", [], {"layers": 1}, {"manifests": [1]}, manifest("../../own.gguf")]):
        put(user_folder / f".ollama/models/manifests/host/library/broken/{number}", broken)
    own = put(user_folder / "own.gguf")
    assert found(own, user_folder / "gone.gguf") == [
        ("", "Tiny", own),
        ("LM Studio", "reed-Q4", studio),
        ("Jan", "Rush", jan),
        ("Ollama", "sedge:2b", ollama),
    ]


@pytest.mark.parametrize("jans_settings", ["data/Jan", "config/Jan", "data/jan.ai.app"])
def test_folders_that_were_moved_in_an_apps_settings_are_followed(user_folder, jans_settings):
    disk = user_folder / "Диск [2]"
    put(user_folder / ".lmstudio/settings.json", {"downloadsFolder": str(disk / "studio")})
    put(user_folder / jans_settings / "settings.json", {"data_folder": str(disk / "jan")})
    wanted = [put(disk / "studio/maker/Reed/reed.gguf"), put(disk / "jan/llamacpp/models/Rush/model.gguf")]
    assert [path for *_, path in found()] == wanted


@pytest.mark.parametrize("settings", ["{", [], {"downloadsFolder": 3}, {"downloadsFolder": "/no\0where"}])
def test_settings_that_make_no_sense_leave_the_usual_folder(user_folder, settings):
    put(user_folder / ".lmstudio/settings.json", settings)
    usual = put(user_folder / ".lmstudio/models/maker/Reed/reed.gguf")
    assert found() == [("LM Studio", "reed", usual)]


def test_ollamas_saved_location_is_read_whether_it_runs_or_not_and_nothing_is_left_behind(user_folder):
    wanted = [("Ollama", "sedge:2b", pull(moved := user_folder / "second disk", "sedge"))]
    (folder := user_folder / "data/Ollama").mkdir(parents=True)
    with closing(sqlite3.connect(folder / "db.sqlite", isolation_level=None)) as running:
        running.executescript("PRAGMA journal_mode = WAL; CREATE TABLE settings (models TEXT)")
        running.execute("INSERT INTO settings VALUES (?)", [str(moved)])
        assert found() == wanted
    assert found() == wanted
    assert [path.name for path in folder.iterdir()] == ["db.sqlite"]


@pytest.mark.skipif(sys.platform != "linux", reason="systemd")
def test_the_folder_of_ollamas_service_is_followed(user_folder):
    path = pull(moved := user_folder / "second disk", "sedge")
    put(user_folder / "services/ollama.service.d/override.conf", f'[Service]\nEnvironment=A=1 "OLLAMA_MODELS={moved}"')
    assert found() == [("Ollama", "sedge:2b", path)]


def test_a_folder_that_may_not_be_read_hides_no_other(user_folder, monkeypatch):
    def glob(folder, pattern, real=Path.glob):
        if "service home" in folder.parts:
            raise PermissionError
        return real(folder, pattern)

    monkeypatch.setattr(Path, "glob", glob)
    path = pull(user_folder / ".ollama/models", "sedge")
    assert found() == [("Ollama", "sedge:2b", path)]


def test_ollamas_newer_manifests_go_first_and_lead_to_the_file_for_llama_cpp(user_folder):
    folder = user_folder / ".ollama/models"
    pull(folder, "sedge")
    (old, _), (new, converted) = blob(folder, "sedge"), blob(folder, "converted")
    children = [
        {"runner": "mlx", "digest": f"sha256:{'0' * 64}"},
        {"runner": "ggml", **manifest(old)},
        {"runner": "llamacpp", "digest": blob(folder, "child", manifest(new))[0]},
    ]
    put(folder / "manifests-v2/ollama.com/library/sedge/2b", {"manifests": children})
    plain = pull(folder, "rush", "manifests-v2")
    assert found() == [("Ollama", "sedge:2b", converted), ("Ollama", "rush:2b", plain)]


def test_a_file_that_only_ollama_can_load_is_not_offered_and_is_asked_about_once(user_folder, monkeypatch):
    def with_vision(writer):
        writer.add_tensor("v.patch_embd.weight", np.zeros(32, np.float32))

    folder = user_folder / ".ollama/models"
    sound, seeing = pull(folder, "sound"), pull(folder, "seeing", extra=with_vision)
    pull(folder, "renamed", architecture="gptoss")
    with Assistant(user_folder / "profile", KEY) as assistant:
        assert [each.path for each in assistant.models.found()] == [sound]
        monkeypatch.setattr("inglenook.engine.load_check.ChildProcess", lambda: pytest.fail("It asked again."))
        assert [each.path for each in assistant.models.found()] == [sound]
        assistant.models.use(str(seeing))
        with pytest.raises(InglenookError, match="laid out for another program"):
            assistant.send("Hello")
