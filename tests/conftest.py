"""Every test gets a home of its own, no keychain, and an off-screen display."""

import compileall
import gc
import os
import shutil
from pathlib import Path

import pytest

from inglenook.models.machine import usable_cores
from inglenook.vault.vault import Vault
from tests.kept_models import KEPT_MODELS
from tests.mock_server import MockServer
from tests.quick_vaults import copy_or_migrate, quick_vaults  # noqa: F401

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["PYTHON_KEYRING_BACKEND"] = "keyring.backends.fail.Keyring"

PASSPHRASE = "heron under the bridge"
KEY = bytes(range(32))


def pytest_xdist_auto_num_workers(config):
    """Files and tests that are named run in this process, which starts sooner and can show their output."""
    if usable_cores() == 1 or not any(Path(name).is_dir() for name in config.args):
        return 0
    return usable_cores()


def pytest_configure(config):
    # Where Python is told to write no bytecode, each process that a test starts would compile the app again.
    compileall.compile_dir(config.rootpath / "app", quiet=2)
    # The spare threads of llama.cpp and NumPy spin, so a worker keeps to its share of the cores.
    if workers := os.environ.get("PYTEST_XDIST_WORKER_COUNT"):
        share = str(max(1, usable_cores() // int(workers)))
        os.environ.update(OMP_THREAD_LIMIT=share, OPENBLAS_NUM_THREADS=share)
    gc.disable()


def pytest_runtest_setup():
    """Garbage is collected only here, since destroying a Qt object on another thread can crash. The app does alike."""
    gc.collect(1)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("INGLENOOK_HOME", str(tmp_path / "home"))
    for name in ("INGLENOOK_MODELS", "INGLENOOK_MODEL", "INGLENOOK_PASSPHRASE", "INGLENOOK_SERVER_KEY"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / "home"


def kept_model(model_id):
    from inglenook.models.library import ModelLibrary

    return ModelLibrary(KEPT_MODELS).fetch(model_id)


@pytest.fixture(scope="session")
def small_model():
    """The path of the real 135M chat model, downloaded once and kept between runs."""
    return kept_model("smollm2-135m")


@pytest.fixture(scope="session")
def embedding_model():
    return kept_model("e5-small")


@pytest.fixture(scope="session")
def ranker(embedding_model):
    """The real ranker, in the process of its `host`, the real embedder."""
    from inglenook.engine.client import ProcessEmbedder, ProcessRanker

    host = ProcessEmbedder(embedding_model)
    yield ProcessRanker(kept_model("ranker"), host)
    host.close()


@pytest.fixture
def server():
    yield (made := MockServer())
    made.stop()


@pytest.fixture
def other_server():
    yield (made := MockServer())
    made.stop()


@pytest.fixture
def vault(tmp_path):
    opened = Vault.open(tmp_path / "profile", KEY)
    yield opened
    opened.close()


@pytest.fixture
def bundle(tmp_path, monkeypatch):
    """Makes this an offline edition as far as models go. Call it with an id and a file; it returns the bundled copy."""
    from release.project import checksum_line

    folder = tmp_path / "Программы (x64)" / "models"
    folder.mkdir(parents=True)
    monkeypatch.setattr("inglenook.models.bundled.installation", lambda: folder.parent)

    def bundle(model_id, source):
        path = shutil.copy(source, folder / f"{model_id}.gguf")
        path.with_suffix(".sha256").write_text(checksum_line(path))
        return path

    return bundle
