"""Asking a server which models it has, and how much each can read at once. No chat text is sent."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from inglenook.engine.interface import EngineError
from inglenook.engine.server import faults
from inglenook.engine.server.endpoint import Endpoint
from inglenook.work import Work

LIST_SECONDS = 15.0
_LOAD_SECONDS = 180.0
_MOST_MODELS, _LONGEST_NAME, _MOST_NAMED = 1000, 300, 12


@dataclass(frozen=True)
class ServedModel:
    """`context_size` is None if the server does not say."""

    name: str
    context_size: int | None = None


def list_models(endpoint: Endpoint, work: Work) -> list[ServedModel]:
    """At least one. Those that are named as embedding models come last."""
    answer = _fetch(endpoint, f"{endpoint.address}/models", work)
    if not (isinstance(answer, dict) and "data" in answer):
        raise faults.not_a_model_server(endpoint.host)
    models = [
        # llama-server's field, then vLLM's, then the one that gateways use.
        ServedModel(name, _size(_field(row, "meta", "n_ctx"), row.get("max_model_len"), row.get("context_length")))
        for row in _rows(answer, "data")[:_MOST_MODELS]
        if isinstance(name := row.get("id"), str) and 0 < len(name) <= _LONGEST_NAME and name.isprintable()
    ]
    if not models:
        raise faults.ServerFailed(f"The server at {endpoint.host} has no models. Add one there, then try again.")
    return sorted(models, key=lambda model: "embed" in model.name.casefold())


def find_model(endpoint: Endpoint, name: str, work: Work, wake: bool = False) -> ServedModel:
    """The named model, or else the first. Ollama knows the context only of a loaded one, so `wake` has it loaded."""
    model = _named(list_models(endpoint, work), name, endpoint.host)
    return model if model.context_size else replace(model, context_size=_loaded_size(endpoint, model.name, work, wake))


def _named(models: Sequence[ServedModel], name: str, host: str) -> ServedModel:
    for model in models:
        if not name or model.name in (name, f"{name}:latest"):
            return model
    names = ", ".join(model.name for model in models[:_MOST_NAMED]) + (", …" if len(models) > _MOST_NAMED else "")
    raise faults.ServerFailed(f"The server at {host} has no model “{name[:80]}”. Choose one of its own: {names}.")


def _loaded_size(endpoint: Endpoint, name: str, work: Work, wake: bool) -> int | None:
    """Ollama and LM Studio tell it only through their own APIs."""
    with suppress(EngineError):
        loaded = _fetch(endpoint, f"{endpoint.root}/api/ps", work)
        if wake and isinstance(_field(loaded, "models"), list):
            work.report("Waiting for the server to load the model")
            _fetch(endpoint, f"{endpoint.root}/api/generate", work, {"model": name, "stream": False})
            loaded = _fetch(endpoint, f"{endpoint.root}/api/ps", work)
        if size := _size(*(row.get("context_length") for row in _rows(loaded, "models") if row.get("name") == name)):
            return size
    with suppress(EngineError):
        rows = _rows(_fetch(endpoint, f"{endpoint.root}/api/v0/models", work), "data")
        return _size(*(row.get("loaded_context_length") for row in rows if row.get("id") == name))
    return None


def _fetch(endpoint: Endpoint, url: str, work: Work, body: object = None) -> object:
    from inglenook.engine.server.connection import fetch

    return fetch(endpoint, url, _LOAD_SECONDS if body else LIST_SECONDS, work, body)


def _field(value: object, *path: str) -> object:
    for name in path:
        value = value.get(name) if isinstance(value, dict) else None
    return value


def _rows(value: object, name: str) -> list[dict[str, Any]]:
    rows = _field(value, name)
    return [row for row in rows if isinstance(row, dict)] if isinstance(rows, list) else []


def _size(*reported: object) -> int | None:
    return next((each for each in reported if isinstance(each, int) and each > 0), None)
