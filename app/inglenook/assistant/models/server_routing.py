"""Decides which chats go to a server, and holds the model that stands for it."""

import os
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from inglenook.assistant.common.events import Event, Notice
from inglenook.assistant.models.runtime import Runtime
from inglenook.engine.interface import ChatEngine, EngineError, NoCache, PromptCache, Turn
from inglenook.engine.server.chat import ServerEngine
from inglenook.engine.server.counting import estimate, estimate_turns
from inglenook.engine.server.endpoint import Endpoint
from inglenook.engine.server.faults import SMALLEST_CONTEXT
from inglenook.engine.server.listing import ServedModel
from inglenook.engine.thinking_budget import thinking_budget
from inglenook.errors import InglenookError
from inglenook.vault.server_choice import ServerChoice
from inglenook.vault.vault import Vault

KEY_VARIABLE = "INGLENOOK_SERVER_KEY"
# What Ollama and LM Studio give a model unless they are told otherwise. Both may cut a longer prompt in silence.
ASSUMED_CONTEXT = 4096
LARGEST_CONTEXT = 262144


class ConsentNeeded(InglenookError):
    """Nothing was sent. Show its text, and if the user goes ahead, call `servers.agree(address)` and send again."""

    def __init__(self, address: str) -> None:
        super().__init__(disclosure(address))
        self.address = address


def disclosure(address: str) -> str:
    """What the user must be told before the first message goes to this server."""
    told = (
        f"Your messages will be sent to {Endpoint(address).host}, with the rest of their chat, attached files, your "
        "instructions, your memories, summaries and passages of other chats, and details such as your time zone. "
        "The server may keep all of this, even from a temporary chat, and forgetting cannot reach it there."
    )
    return f"{told}\n\n{exposure(address)}".strip()


def exposure(address: str) -> str:
    """Empty unless the address needs this warning."""
    if not Endpoint(address).is_exposed:
        return ""
    return (
        "This address uses plain HTTP beyond this computer, so others on the network can read what is sent, "
        "the key included. Use https:// unless you trust the network."
    )


@dataclass(frozen=True)
class ServerModel:
    """Implements `AnyChatModel`. Its counts are estimates, and the server lays out the prompt."""

    choice: str
    name: str
    limit: int
    trained_context: int
    thinking_room: int
    engine: ChatEngine
    cache: PromptCache = field(default_factory=NoCache)
    chat_template: str = ""

    def count(self, text: str) -> int:
        return estimate(text)

    def count_turns(self, turns: Sequence[Turn]) -> int:
        return estimate_turns(turns)

    def render(self, turns: Sequence[Turn]) -> str:
        return "\n\n".join(f"[{turn.role}]\n{turn.text}" for turn in turns)


def context_of(choice: ServerChoice) -> int:
    known = [size for size in (choice.given_context, choice.reported_context) if size]
    return max(SMALLEST_CONTEXT, min(*known, LARGEST_CONTEXT)) if known else ASSUMED_CONTEXT


def name_of(choice: ServerChoice) -> str:
    """Replies are stored under this name. llama-server calls a model by its file's whole path."""
    name = choice.model.replace("\\", "/").rpartition("/")[2].removesuffix(".gguf")
    return f"{name or 'Model'} (server)"


class ServerRouting:
    def __init__(self, vault: Vault, runtime: Runtime, tell: Callable[[Event], None]) -> None:
        self.asks_first = False
        self._vault, self._runtime, self._tell = vault, runtime, tell
        self._lock = threading.RLock()
        self._this_run: ServerChoice | None = None
        self._opened: tuple[ServerChoice, ServerModel] | None = None
        self._told: set[str] = set()
        self._looked = False

    def choice_for(self, project_id: int | None) -> ServerChoice | None:
        """The server that a chat in this project goes to. A chat that outlives its project goes to none."""
        project = self._vault.projects.find(project_id)
        if project_id is not None and (not project or project.on_device):
            return None
        if self._runtime.address_for_this_run:
            return self._choice_for_this_run()
        saved = None if self._runtime.for_this_run else self._vault.server.get()
        return saved if saved and saved.in_use else None

    def model_for(self, project_id: int | None) -> ServerModel | None:
        """It asks the server only once, and only if the run was given an address with no model."""
        if not (choice := self.choice_for(project_id)):
            return None
        with self._lock:
            if not (choice.model or self._looked):
                self._looked = True
                with suppress(EngineError):  # The reply meets it again, once the message is saved.
                    self._open(choice).engine.load()
            return self._open(choice) if (choice := self.choice_for(project_id)) else None

    def is_agreed(self, address: str) -> bool:
        return address in self._told or self._vault.server.is_agreed(address)

    def require_consent(self, project_id: int | None) -> None:
        """Raises `ConsentNeeded`. Where nobody can be asked, choosing the server was consent, and a notice tells."""
        if (choice := self.choice_for(project_id)) and not self.is_agreed(choice.address):
            if self.asks_first:
                raise ConsentNeeded(choice.address)
            self._tell(Notice("warning", " ".join(disclosure(choice.address).split())))
            self._told.add(choice.address)

    def close(self) -> None:
        if opened := self._opened:
            opened[1].engine.close()
        self._opened = None

    def _choice_for_this_run(self) -> ServerChoice:
        """The saved key goes only to the address that it was saved for."""
        if not self._this_run:
            endpoint = Endpoint.typed(self._runtime.address_for_this_run, os.environ.get(KEY_VARIABLE, ""))
            saved = self._vault.server.get()
            known = saved if saved and saved.address == endpoint.address else ServerChoice(endpoint.address)
            self._this_run = replace(known, key=endpoint.key or known.key, in_use=True)
        return self._this_run

    def _open(self, choice: ServerChoice) -> ServerModel:
        """The engine that is replaced holds nothing, and a reply that it is writing goes on."""
        if not self._opened or self._opened[0] != choice:
            limit, endpoint = context_of(choice), Endpoint(choice.address, choice.key)
            most, thinking = max(limit, choice.reported_context or 0), thinking_budget(limit)
            engine = ServerEngine(endpoint, choice.model, partial(self._found, choice), thinking)
            self._opened = choice, ServerModel(choice.address, name_of(choice), limit, most, thinking, engine)
        return self._opened[1]

    def _found(self, choice: ServerChoice, model: ServedModel) -> None:
        now = replace(choice, model=model.name, reported_context=model.context_size or choice.reported_context)
        if now == choice:
            return
        if self._this_run == choice and self._runtime.address_for_this_run:
            self._this_run = now
            return
        with self._vault.db.transaction():
            if self._vault.server.get() == choice:
                self._vault.server.save(now)
