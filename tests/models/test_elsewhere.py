import json

import platformdirs
import pytest

from inglenook.models.elsewhere import find_models
from tests.models.tiny import tiny_model


@pytest.fixture
def user_folder(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    for name in ("XDG_DATA_HOME", "OLLAMA_MODELS"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path


def put(path, content=None):
    path.parent.mkdir(parents=True, exist_ok=True)
    tiny_model(path) if content is None else path.write_text(content)
    return path


def test_other_apps_models_are_found_where_they_lie(user_folder):
    put(user_folder / ".lmstudio-home-pointer", json.dumps(str(user_folder / "moved")))
    studio = put(user_folder / "moved/models/maker/Reed-GGUF/reed-Q4.gguf")
    put(studio.with_name("half-downloaded.gguf"), "GGUF")
    jan = put(
        platformdirs.user_data_path("Jan", appauthor=False, roaming=True) / "data/llamacpp/models/Rush/model.gguf"
    )
    blob = put(user_folder / f".ollama/models/blobs/sha256-{'a' * 64}")
    layers = [{"mediaType": "application/vnd.ollama.image.model", "digest": f"sha256:{'a' * 64}"}]
    manifest = put(user_folder / ".ollama/models/manifests/host/library/sedge/2b", json.dumps({"layers": layers}))
    put(manifest.with_name("broken"), "{")
    own = put(user_folder / "own.gguf")
    found = find_models([str(own), str(user_folder / "gone.gguf")])
    assert [(each.holder, each.name, each.path) for each in found if each.path.is_relative_to(user_folder)] == [
        ("", "Tiny", own),
        ("LM Studio", "reed-Q4", studio),
        ("Jan", "Rush", jan),
        ("Ollama", "sedge:2b", blob),
    ]
