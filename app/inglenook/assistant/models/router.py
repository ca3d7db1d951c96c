"""Decides which model does a job. It asks afresh each time, so a change of model or server takes effect at once."""

from inglenook.assistant.models.chat_model import AnyChatModel
from inglenook.assistant.models.runtime import ChatModel, Runtime
from inglenook.assistant.models.server_routing import ServerRouting
from inglenook.engine.interface import LocalEngine
from inglenook.errors import InglenookError
from inglenook.memory.reading.reader import Reader
from inglenook.memory.reading.translating import TranslatingReader
from inglenook.models.errors import ModelMissing
from inglenook.vault.vault import Vault


class ModelRouter:
    def __init__(self, vault: Vault, runtime: Runtime, server_routing: ServerRouting) -> None:
        self._vault, self._runtime, self._server_routing = vault, runtime, server_routing

    def local_model(self) -> ChatModel:
        """The one on this computer, whatever server is chosen. What answers a chat is `model_for`."""
        return self._runtime.model(self._vault.settings.get())

    def model_for(self, project_id: int | None) -> AnyChatModel:
        """The one that answers chats in this project."""
        if served := self._server_routing.model_for(project_id):
            return served
        if not self._local_choice() and self._server_routing.choice_for(None):
            raise ModelMissing(
                "This project stays on this computer, which has no model yet. "
                "Download one in Settings, or run: inglenook models get"
            )
        return self.local_model()

    def is_local(self, project_id: int | None) -> bool:
        """Whether a model on this computer answers chats in this project. No server is asked."""
        return not self._server_routing.choice_for(project_id) and bool(self._local_choice())

    def has_choice_for(self, project_id: int | None) -> bool:
        """Whether a model or a server is chosen for this project, working or not."""
        return bool(self._server_routing.choice_for(project_id) or self._local_choice())

    def engine_if_any(self) -> LocalEngine | None:
        try:
            return self.local_model().engine
        except InglenookError:
            return None

    def reader(self) -> Reader:
        """Raises `ModelMissing` while it is not on this computer."""
        chat_model = self._local_choice()
        try:
            self._runtime.library.locate(chat_model)
        except InglenookError:
            chat_model = ""  # So the name changes when it arrives, and what could not be translated is read again.
        return TranslatingReader(self._runtime.reader(), lambda: self.local_model().engine, chat_model)

    def _local_choice(self) -> str:
        return self._runtime.choice(self._vault.settings.get())
