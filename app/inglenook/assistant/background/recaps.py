"""Sums up the part of a long chat that has left the model's window."""

import time
from contextlib import suppress

from inglenook.assistant.background.warming import Warmer
from inglenook.assistant.chat.assemblers import Assemblers
from inglenook.assistant.common.activity import Activity
from inglenook.assistant.common.vaults import Vaults
from inglenook.assistant.models.chat_model import AnyChatModel
from inglenook.assistant.models.router import ModelRouter
from inglenook.assistant.models.server_routing import ServerRouting
from inglenook.engine.server.faults import ServerFailed
from inglenook.errors import InglenookError
from inglenook.memory.prompt.layers.recap import fold_into_recap
from inglenook.vault.vault import Vault
from inglenook.work import Work

_RETRY_SECONDS = 120


class RecapWriter:
    def __init__(
        self,
        vaults: Vaults,
        activity: Activity,
        router: ModelRouter,
        server_routing: ServerRouting,
        assemblers: Assemblers,
        warmer: Warmer,
    ) -> None:
        self._vaults, self._activity, self._router = vaults, activity, router
        self._server_routing, self._assemblers, self._warmer = server_routing, assemblers, warmer
        self._retry_server_at = 0.0

    def step(self, work: Work) -> bool:
        """Add to one recap that is due. False if none could be added to."""
        if "recap" in self._vaults.saved.settings.get().layers_off:
            return False
        for home in (self._vaults.unsaved, self._vaults.saved):
            for chat_id in home.digests.recaps_due():
                if not (model := self._model_for_recap(home, chat_id)):
                    continue
                try:
                    budget = self._assemblers.for_model(model).budgets.recap
                    fold_into_recap(home, chat_id, model.engine, budget, model.count, work)
                except ServerFailed:
                    self._retry_server_at = time.monotonic() + _RETRY_SECONDS  # It must not hold up learning.
                    continue
                if chat_id == self._activity.chat_id and chat_id not in home.digests.recaps_due():
                    self._warmer.warm()
                return True
        return False

    def _model_for_recap(self, home: Vault, chat_id: int) -> AnyChatModel | None:
        """A server sums up only a chat whose last reply it wrote. Choosing a server sends no old chat there."""
        routing, chat = self._server_routing, home.chats.get(chat_id)
        with suppress(InglenookError):
            served, last = routing.model_for(chat.project_id), home.messages.find(chat.tip_id or 0)
            if served and last and last.model == served.name and routing.is_agreed(served.choice):
                return served if time.monotonic() >= self._retry_server_at else None
            return self._router.local_model()
        return None
