"""Keeps a prompt assembler for each model in use, since one remembers what its model has cached."""

import time

from inglenook.assistant.common.activity import Activity
from inglenook.assistant.common.scrubber import Scrubber
from inglenook.assistant.common.vaults import Vaults
from inglenook.assistant.models.chat_model import AnyChatModel
from inglenook.assistant.models.router import ModelRouter
from inglenook.assistant.models.runtime import ChatModel
from inglenook.memory.prompt.assembler import Assembler
from inglenook.memory.prompt.layers.session import SessionField, read_session
from inglenook.memory.relevant_facts.subjects import Tagger
from inglenook.vault.settings import Settings


class Assemblers:
    def __init__(
        self, vaults: Vaults, activity: Activity, scrubber: Scrubber, router: ModelRouter, tagger: Tagger
    ) -> None:
        self._vaults, self._activity, self._scrubber = vaults, activity, scrubber
        self._router, self._tagger = router, tagger
        self._kept: list[tuple[AnyChatModel, Assembler]] = []

    def for_project(self, project_id: int | None) -> Assembler:
        return self.for_model(self._router.model_for(project_id))

    def for_model(self, model: AnyChatModel) -> Assembler:
        """Two are kept, since a server may be in use beside the model on this computer."""
        self._scrubber.catch_up()
        if known := next((assembler for made_for, assembler in self._kept if made_for is model), None):
            return known
        vault = self._vaults.saved

        def session(settings: Settings, with_usage: bool) -> list[SessionField]:
            return read_session(vault, settings, self._activity.display, model.name, time.time(), with_usage)

        def idle_time_comes() -> bool:
            return self._activity.learns_in_background and isinstance(model, ChatModel)

        recall_in = self._vaults.recall_in
        made = Assembler(
            vault, model, model.limit, session, recall_in, model.thinking_room, self._tagger, idle_time_comes
        )
        self._kept = [*self._kept[-1:], (model, made)]
        return made

    def drop_caches(self) -> None:
        for _, assembler in self._kept:
            assembler.drop_caches()

    def drop_tags(self) -> None:
        """All but those of the facts that are still there, which would take a second to make again."""
        self._tagger.keep_only({fact.text for fact in self._vaults.saved.facts.listed("active")})
