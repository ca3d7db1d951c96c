"""Getting and choosing models."""

from collections.abc import Callable
from dataclasses import dataclass

from inglenook.assistant.common.events import Events, Notice
from inglenook.assistant.models.router import ModelRouter
from inglenook.assistant.models.runtime import Runtime
from inglenook.assistant.models.servers import Servers
from inglenook.engine.load_check import loadable
from inglenook.engine.server.endpoint import is_address
from inglenook.errors import Cancelled, InglenookError
from inglenook.models.catalog import EMBEDDER, RANKER, READER, STARTER, catalog
from inglenook.models.errors import SourceRefused
from inglenook.models.library import ModelLibrary, ModelOffer
from inglenook.models.memory_fit import download_warning
from inglenook.models.other_apps import FoundModel, find_models
from inglenook.paths import models_folder
from inglenook.vault.vault import Vault
from inglenook.work import Work

_HELPERS = {
    EMBEDDER: "old chats are recalled by their words alone",
    RANKER: "old chats are recalled less exactly",
    READER: "only what you ask it to remember is saved",
}


@dataclass(frozen=True)
class ActiveModel:
    """`choice` is a catalog id, the path of the user's own file, or a server's address."""

    choice: str
    name: str
    context_size: int
    trained_context: int


def model_offers() -> list[ModelOffer]:
    return ModelLibrary(models_folder()).offers()


def get_model(model_id: str | None = None, work: Work | None = None, warn: Callable[[str], None] | None = None) -> str:
    """Download a chat model and the three small ones of memory, with no vault. Returns the id of the first.

    With no id that is an installed one, or else the one recommended for this machine. If its source refuses, `warn`
    is told and the starter is fetched instead. It is also told, beforehand, if the model is too large for the machine.
    """
    library, warn = ModelLibrary(models_folder()), warn or (lambda _: None)
    model_id = model_id or library.usual().id
    if model_id in catalog() and not library.installed(model_id) and (text := download_warning(catalog()[model_id])):
        warn(text)
    try:
        library.fetch(model_id, work, warn)
    except SourceRefused as error:
        if model_id == STARTER or catalog()[model_id].role != "chat":
            raise
        warn(f"{error} Getting {catalog()[STARTER].name} instead.")
        library.fetch(model_id := STARTER, work)
    for helper, without_it in _HELPERS.items():
        try:
            library.fetch(helper, work)
        except Cancelled:
            raise
        except InglenookError as error:
            warn(f"{error} Until then, {without_it}.")
    return model_id


class Models:
    def __init__(self, vault: Vault, events: Events, runtime: Runtime, router: ModelRouter, servers: Servers) -> None:
        self._vault, self._events, self._runtime = vault, events, runtime
        self._router, self._servers = router, servers

    def offers(self) -> list[ModelOffer]:
        return self._runtime.library.offers()

    def found(self) -> list[FoundModel]:
        """Files that the user added, and those that LM Studio, Jan or Ollama hold. Reads each file's header."""
        return find_models(self._vault.settings.get().model_files, loadable)

    def active(self, project_id: int | None = None) -> ActiveModel | None:
        """The one that answers in this project. None when there is none; raises if it is missing or damaged."""
        if not self._router.has_choice_for(project_id):
            return None
        model = self._router.model_for(project_id)
        return ActiveModel(model.choice, model.name, model.limit, model.trained_context)

    def has_embedder(self) -> bool:
        return self._runtime.library.installed(EMBEDDER)

    def has_ranker(self) -> bool:
        return self._runtime.library.installed(RANKER)

    def has_reader(self) -> bool:
        return self._runtime.library.installed(READER)

    def reader_download_size(self) -> int:
        """The bytes that `get_reader` downloads."""
        return sum(catalog()[each].download_size for each in self._with_reader())

    def get(self, model_id: str | None = None, work: Work | None = None) -> str:
        """Download a model and use it. A refusing source gives a warning notice, and the starter."""
        obtained = get_model(model_id, work, lambda text: self._events.tell(Notice("warning", text)))
        if obtained in _HELPERS:
            self._runtime.drop_reader()
            self._changed()
        else:
            self.use(obtained)
        return obtained

    def get_embedder(self, work: Work | None = None) -> None:
        """And the ranker, which runs beside it."""
        try:
            for each in (EMBEDDER, RANKER):
                self._runtime.library.fetch(each, work)
        finally:
            self._changed()

    def get_reader(self, work: Work | None = None, afresh: bool = False) -> None:
        """`afresh` first deletes the downloaded one, whose damage may not show in its file."""
        runtime = self._runtime
        runtime.drop_reader()
        if afresh and not runtime.library.is_bundled(READER):
            runtime.library.remove(READER)
        try:
            for each in self._with_reader():
                runtime.library.fetch(each, work)
        finally:
            runtime.drop_reader()
            self._changed()

    def use(self, id_or_path: str) -> None:
        """The choice is kept only if the file is a chat model. A server's address does as `servers.use` does."""
        if is_address(id_or_path):
            self._servers.use(id_or_path)
            return
        runtime = self._runtime
        path = runtime.open(id_or_path, None).info.path
        settings = self._vault.settings
        if id_or_path in catalog():
            settings.update(model=id_or_path)
        else:
            settings.update(model=str(path), model_files=tuple(dict.fromkeys([*settings.get().model_files, str(path)])))
        self._vault.server.update(in_use=False)
        runtime.for_this_run = runtime.address_for_this_run = ""
        self._changed()

    def remove(self, model_id: str) -> None:
        """Delete a downloaded model. The user's own files are never deleted."""
        runtime, settings = self._runtime, self._vault.settings
        if in_use := runtime.choice(settings.get()) == model_id:
            runtime.close()
        if model_id == READER:
            runtime.drop_reader()
        runtime.library.remove(model_id)
        if in_use:
            settings.update(model="")
        self._changed()

    def _with_reader(self) -> list[str]:
        """The first release fetched the embedder alone, so an upgrade gets the other two in one download."""
        return [READER, RANKER] if self.has_embedder() and not self.has_ranker() else [READER]

    def _changed(self) -> None:
        self._runtime.fetched()
        self._events.changed("models", "settings")
        self._events.wake()
