"""Real assistants with no model, which importing and exporting never need."""

import pytest

from inglenook.assistant import Assistant
from tests.conftest import KEY
from tests.transfer.exports import saved


@pytest.fixture
def open_assistant(tmp_path):
    opened = []

    def make(name):
        opened.append(Assistant(tmp_path / name, KEY))
        return opened[-1]

    yield make
    for each in opened:
        each.close()


@pytest.fixture
def assistant(open_assistant):
    """It shares its database with the `vault` fixture."""
    return open_assistant("profile")


@pytest.fixture
def bring(assistant, tmp_path):
    """Saves an export and imports it."""

    def run(content, name="export.json", **options):
        return assistant.transfer.import_from(saved(tmp_path, content, name), **options)

    return run
