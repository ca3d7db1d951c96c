from functools import cache

import pytest

from inglenook.models.info import read_model_info
from tests.engine.stepping import Engine
from tests.models.tiny import CHATML, tiny_model


@pytest.fixture(scope="module")
def info_of(tmp_path_factory):
    @cache
    def info_of(architecture="llama", template=CHATML):
        return read_model_info(tiny_model(tmp_path_factory.mktemp("m") / "m.gguf", architecture, template=template))

    return info_of


@pytest.fixture(autouse=True)
def one_thread(monkeypatch):
    """Only the engine's own process bounds how long threads spin, and on a busy machine they would crawl."""
    monkeypatch.setattr("inglenook.engine.native.usable_cores", lambda: 1)


@pytest.fixture
def engine(info_of):
    return Engine(info_of())
