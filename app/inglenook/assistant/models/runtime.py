"""The chat model, the embedding model and the reader that are in use on this computer."""

import os
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from inglenook.assistant.models.snapshots import Snapshots
from inglenook.engine.client import ProcessEmbedder, ProcessEngine, ProcessRanker, ProcessTunedModel
from inglenook.engine.interface import ChatEngine, Embedder, LocalEngine, PromptCache, Ranker, Request, Turn
from inglenook.engine.process import ChildProcess
from inglenook.engine.server.endpoint import is_address
from inglenook.engine.template import ChatTemplate
from inglenook.engine.thinking_budget import thinking_budget
from inglenook.errors import InglenookError
from inglenook.memory.reading.reader import Reader
from inglenook.memory.reading.tuned import TunedReader
from inglenook.models.catalog import EMBEDDER, RANKER, READER, STARTER, catalog
from inglenook.models.counting import TokenCounter
from inglenook.models.errors import ModelMissing
from inglenook.models.info import ModelInfo, context_size_for, read_model_info
from inglenook.models.library import ModelLibrary
from inglenook.paths import models_folder, resource
from inglenook.vault.settings import Settings

_started_early: list[ChildProcess] = []


def start_engine_early() -> None:
    """The next model that is opened takes this process, and is loaded at once."""
    _started_early.append(ChildProcess(graphics=True))


@dataclass(frozen=True)
class ChatModel:
    """Implements `AnyChatModel` for a file on this computer. Making one loads no weights."""

    choice: str
    name: str
    info: ModelInfo
    limit: int
    engine: LocalEngine
    cache: PromptCache

    @property
    def trained_context(self) -> int:
        return self.info.trained_context

    @property
    def chat_template(self) -> str:
        return self.info.chat_template

    @property
    def thinking_room(self) -> int:
        return thinking_budget(self.limit) if self._template.can_think else 0

    def count(self, text: str) -> int:
        return self._counter.count(text)

    def count_turns(self, turns: Sequence[Turn]) -> int:
        return self._template.count(turns, self._counter)

    def render(self, turns: Sequence[Turn]) -> str:
        return self._template.render(turns)

    @cached_property
    def _counter(self) -> TokenCounter:
        return TokenCounter(self.info)

    @cached_property
    def _template(self) -> ChatTemplate:
        return ChatTemplate(self.info)


class Runtime:
    def __init__(self) -> None:
        self.library = ModelLibrary(models_folder())
        chosen = os.environ.get("INGLENOOK_MODEL", "")
        self.for_this_run, self.address_for_this_run = ("", chosen) if is_address(chosen) else (chosen, "")
        self._lock = threading.Lock()
        self._model: ChatModel | None = None
        self._opened_as: tuple[str, int | None, bool] | None = None
        self._embedder: ProcessEmbedder | None = None
        self._reader: TunedReader | None = None
        self.snapshots: Snapshots | None = None
        self._worth_keeping: Callable[[], Sequence[Request]] = tuple
        self._warn: Callable[[str], None] = lambda text: None

    @property
    def has_model(self) -> bool:
        """Whether one has been asked for since the start."""
        return self._model is not None

    def serve(
        self, snapshots: Snapshots, worth_keeping: Callable[[], Sequence[Request]], warn: Callable[[str], None]
    ) -> None:
        """Say which profile this is for, which prompts outlast `clear_caches`, and how to tell its user of trouble.

        The constructor cannot take these, because the prompts are built with this runtime's own model.
        """
        self.snapshots, self._worth_keeping, self._warn = snapshots, worth_keeping, warn

    def choice(self, settings: Settings) -> str:
        """The chosen model, or else the strongest installed one that fits; empty when there is none."""
        if chosen := self.for_this_run or settings.model:
            return chosen
        installed = [offer for offer in self.library.offers() if offer.installed]
        if not installed:
            return STARTER if self.library.expected(STARTER) else ""
        return max(reversed(installed), key=lambda offer: (offer.recommended, offer.fits)).id

    def model(self, settings: Settings) -> ChatModel:
        """Raises an `InglenookError` if there is none, or its file is missing or damaged."""
        with self._lock:
            wanted = (self.choice(settings), settings.context_size, settings.use_gpu)
            if not self._model or wanted != self._opened_as:
                model = self.open(*wanted)
                if self._model:
                    self._model.engine.close()
                self._model, self._opened_as = model, wanted
            return self._model

    def open(self, choice: str, context_size: int | None, use_gpu: bool = True) -> ChatModel:
        if not choice:
            raise ModelMissing("No model is installed yet. Download one in Settings, or run: inglenook models get")
        info = read_model_info(self.library.locate(choice))
        limit = min(context_size, info.trained_context) if context_size else context_size_for(info)
        name = catalog()[choice].name if choice in catalog() else info.name
        child = _started_early.pop() if _started_early else None
        if child and not use_gpu:
            child.close()  # It has met the graphics driver.
        engine = ProcessEngine(info, limit, lambda text: self._warn(text), child, use_gpu)
        if child:
            threading.Thread(target=_load_quietly, args=[engine], name="loading", daemon=True).start()
        return ChatModel(choice, name, info, limit, engine, engine)

    def embedder(self) -> Embedder | None:
        with self._lock:
            if not self._embedder and self.library.expected(EMBEDDER):
                self._embedder = ProcessEmbedder(self.library.locate(EMBEDDER))
            return self._embedder

    def ranker(self) -> Ranker | None:
        """It runs in the embedder's process, so it needs both files."""
        host = self.embedder() if self.library.expected(RANKER) else None
        return ProcessRanker(self.library.locate(RANKER), host) if isinstance(host, ProcessEmbedder) else None

    def reader(self) -> Reader:
        """Raises `ModelMissing` while it is not on this computer. Making one loads no weights."""
        with self._lock:
            if not self.library.expected(READER):
                raise ModelMissing(
                    "Nothing is being learned, because the reader is not on this computer yet. Your messages wait for "
                    "it. Download it in Settings, under Memory, or run: inglenook models get reader"
                )
            if not self._reader:
                self._reader = TunedReader(ProcessTunedModel(self.library.locate(READER), resource("reader")))
            return self._reader

    def free_model(self) -> None:
        """The chat model is loaded again when it is next asked for."""
        with self._lock:
            if self._model:
                self._model.engine.close()
            self._model = None

    def drop_reader(self) -> None:
        """Its file is about to go, or has been replaced."""
        with self._lock:
            if self._reader:
                self._reader.model.close()
            self._reader = None

    def fetched(self) -> None:
        """A download may have taken the place of a damaged file that is in use."""
        with self._lock:
            if (model := self._model) and self._moved(model.choice, model.info.path):
                self._opened_as = None
            if self._embedder and self._moved(EMBEDDER, self._embedder.path):
                self._embedder.close()
                self._embedder = None

    def _moved(self, model_id: str, path: Path) -> bool:
        return self.library.installed(model_id) and self.library.locate(model_id) != path

    def clear_caches(self) -> None:
        """Destroy the snapshots, and all that is cached but the beginnings of the prompts worth keeping."""
        # The files go first, so that no request restores one into the cleared cache.
        if self.snapshots:
            self.snapshots.destroy()
        if model := self._model:
            keep: Sequence[Request] = ()
            try:
                keep = self._worth_keeping()
            finally:
                model.cache.clear_caches(keep)

    def close(self) -> None:
        self.drop_reader()
        with self._lock:
            for running in (self._model and self._model.engine, self._embedder):
                if running:
                    running.close()
            self._model = self._embedder = None


def _load_quietly(engine: ChatEngine) -> None:
    """The request that needs the model meets any failure again, and reports it."""
    with suppress(InglenookError):
        engine.load()
