"""The prompts that the user may send next, as far as they are known before anything is typed."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from inglenook.assistant.chat.assemblers import Assemblers
from inglenook.assistant.chat.outgoing import outgoing_in
from inglenook.assistant.chat.replying import chat_request
from inglenook.assistant.common.activity import Activity
from inglenook.assistant.common.vaults import Vaults
from inglenook.assistant.models.router import ModelRouter
from inglenook.assistant.models.runtime import Runtime
from inglenook.engine.interface import Request
from inglenook.errors import InglenookError
from inglenook.memory.prompt.assembler import Outgoing, Prompt

# With a word in place of an empty draft, all that stands before the word can be read.
_FIRST_WORD = "…"


class Upcoming:
    def __init__(
        self, vaults: Vaults, activity: Activity, runtime: Runtime, router: ModelRouter, assemblers: Assemblers
    ) -> None:
        self._vaults, self._activity, self._runtime = vaults, activity, runtime
        self._router, self._assemblers = router, assemblers

    def open_project(self) -> int | None:
        chat_id = self._activity.chat_id
        return self._vaults.home_of(chat_id).projects.of_chat(chat_id) if chat_id else self._activity.project_id

    def in_open_chat(self, draft: str = "") -> Outgoing:
        activity = self._activity
        chat_id = activity.chat_id
        temporary, project_id = (False, None) if chat_id else (activity.temporary, activity.project_id)
        return outgoing_in(self._vaults, chat_id, draft, temporary, project_id=project_id)

    def in_chat(self, chat_id: int | None, project_id: int | None = None) -> Outgoing:
        return outgoing_in(self._vaults, chat_id, "", temporary=False, project_id=project_id)

    def prompt(self, outgoing: Outgoing, recall: bool = False) -> Prompt:
        worded = replace(outgoing, text=outgoing.text or _FIRST_WORD)
        return self._assemblers.for_project(outgoing.project_id).assemble(worded, recall)

    def request(self, prompt: Prompt, outgoing: Outgoing) -> Request:
        return chat_request(self._vaults.saved, self._runtime.snapshots, prompt, outgoing.chat_id)

    def worth_keeping(self) -> list[Request]:
        """After a forgetting: the open chat's prompt and a new chat's, both built from what is left."""
        requests = {}
        for build in (self.in_open_chat, partial(self.in_chat, None)):
            with suppress(InglenookError):
                if self._router.is_local((outgoing := build()).project_id):
                    request = self.request(self.prompt(outgoing), outgoing)
                    requests[request.slot] = request
        return list(requests.values())
