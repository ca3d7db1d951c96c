import pytest

from inglenook.assistant import Profile
from tests.conftest import PASSPHRASE
from tests.support import ScriptedEngine, ScriptedRuntime
from tests.ui.settings.surroundings import ring  # noqa: F401


class Owner:
    """Someone with one real profile, whose model's replies are scripted."""

    def __init__(self, folder, keychain=False):
        self.engine = ScriptedEngine()
        self.profile = Profile(folder, ScriptedRuntime(self.engine))
        self.folder = self.profile.folder
        self.assistant, self.code = self.profile.create(PASSPHRASE, keychain)
        self.key = self.assistant._key

    def restore(self, path, secret=None):
        ready = self.assistant.backups.restorer().prepare(path, secret)
        self.assistant.close()
        self.assistant = self.profile.open(ready.finish())

    def facts(self):
        return [fact.text for fact in self.assistant.facts.listed("active")]


@pytest.fixture
def owner():
    made = Owner(None)
    yield made
    made.assistant.close()


@pytest.fixture
def copy(tmp_path):
    return tmp_path / "Zoë’s copy.inglenook"
