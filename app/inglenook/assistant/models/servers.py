"""Choosing a model server, and leaving it."""

from contextlib import suppress
from dataclasses import dataclass, replace

from inglenook.assistant.common.events import Events
from inglenook.assistant.common.input_cleaning import one_line
from inglenook.assistant.models.router import ModelRouter
from inglenook.assistant.models.runtime import Runtime
from inglenook.assistant.models.server_routing import LARGEST_CONTEXT, ServerRouting, context_of, exposure, name_of
from inglenook.engine.server.endpoint import Endpoint
from inglenook.engine.server.faults import SMALLEST_CONTEXT, ContextTooSmall
from inglenook.engine.server.listing import ServedModel, find_model, list_models
from inglenook.errors import InglenookError
from inglenook.vault.server_choice import ServerChoice
from inglenook.vault.vault import Vault
from inglenook.work import Work


@dataclass(frozen=True)
class Server:
    """A chosen server, without its key. `model` is the server's name for what is shown as `name`.

    `warning` is empty unless what is sent crosses a network unencrypted.
    """

    address: str
    host: str
    model: str
    name: str
    context_size: int
    given_context: int | None
    context_is_assumed: bool
    has_key: bool
    warning: str


class Servers:
    """Where a `key` is None, it is the one that is saved for that same address, if any."""

    def __init__(
        self, vault: Vault, events: Events, runtime: Runtime, router: ModelRouter, server_routing: ServerRouting
    ) -> None:
        self._vault, self._events, self._runtime = vault, events, runtime
        self._router, self._server_routing = router, server_routing
        self._store = vault.server

    def in_use(self, project_id: int | None = None) -> Server | None:
        """Where a chat in this project goes. None is this computer. Opens no connection."""
        with suppress(InglenookError):  # Nothing goes to what is no address, and the model's state tells of it.
            return _described(self._server_routing.choice_for(project_id))
        return None

    def saved(self) -> Server | None:
        """The one that was chosen last, in use or not."""
        return _described(self._store.get())

    def test(self, address: str, key: str | None = None, work: Work | None = None) -> list[ServedModel]:
        """Its models. Only the key is sent, and nothing is stored."""
        return list_models(self._endpoint(address, key), work or Work())

    def use(
        self,
        address: str,
        key: str | None = None,
        model: str = "",
        context_size: int | None = None,
        work: Work | None = None,
    ) -> Server:
        """Chat with this model, or else the server's first. The choice is kept only if the server has it."""
        if context_size is not None and not SMALLEST_CONTEXT <= context_size <= LARGEST_CONTEXT:
            raise InglenookError(f"Give a context size between {SMALLEST_CONTEXT:,} and {LARGEST_CONTEXT:,} tokens.")
        endpoint, work = self._endpoint(address, key), work or Work()
        found = find_model(endpoint, one_line(model), work, wake=True)
        if found.context_size and found.context_size < SMALLEST_CONTEXT:
            raise ContextTooSmall(endpoint.host, found.context_size)
        work.check()
        return self._choose(ServerChoice(endpoint.address, endpoint.key, found.name, found.context_size, context_size))

    def resume(self) -> Server:
        """Go back to the saved server."""
        if not (saved := self._store.get()):
            raise InglenookError("No server is saved. Choose one in Settings, under Models.")
        return self._choose(replace(saved, in_use=True))

    def use_local(self) -> None:
        """Go back to the model on this computer. Raises `ModelMissing`, and changes nothing, if there is none."""
        self._router.local_model()
        self._store.update(in_use=False)
        self._runtime.address_for_this_run = ""
        self._changed()

    def remove(self) -> None:
        """Delete the saved address and key, and end any reply that is coming from there."""
        self._store.remove()
        self._runtime.address_for_this_run = ""
        self._server_routing.close()
        self._vault.db.scrub()
        self._changed()

    def ask_first(self) -> None:
        """Someone is there to ask, so the first message to a server raises `ConsentNeeded` until they `agree`."""
        self._server_routing.asks_first = True

    def agree(self, address: str) -> None:
        self._store.agree(Endpoint.typed(address).address)

    def _endpoint(self, address: str, key: str | None) -> Endpoint:
        endpoint, saved = Endpoint.typed(address, key or ""), self._store.get()
        is_saved = key is None and saved and saved.address == endpoint.address
        return replace(endpoint, key=saved.key) if saved and is_saved else endpoint

    def _choose(self, choice: ServerChoice) -> Server:
        runtime = self._runtime
        self._store.save(choice)
        runtime.for_this_run = runtime.address_for_this_run = ""
        runtime.free_model()
        self._changed()
        return _describe(choice)

    def _changed(self) -> None:
        self._events.changed("models", "settings")
        self._events.wake()


def _described(choice: ServerChoice | None) -> Server | None:
    return _describe(choice) if choice else None


def _describe(choice: ServerChoice) -> Server:
    return Server(
        choice.address,
        Endpoint(choice.address).host,
        choice.model,
        name_of(choice),
        context_of(choice),
        choice.given_context,
        not (choice.given_context or choice.reported_context),
        bool(choice.key),
        exposure(choice.address),
    )
