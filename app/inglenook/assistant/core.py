"""What the parts of the assistant share."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from inglenook.assistant.common.events import Changed, Event, Listener, Notice, Topic
from inglenook.assistant.common.undo import UndoOffers
from inglenook.assistant.models.chat_model import AnyChatModel
from inglenook.assistant.models.runtime import ChatModel, Runtime
from inglenook.assistant.models.server_routing import Serving
from inglenook.engine.interface import LocalEngine
from inglenook.errors import InglenookError
from inglenook.memory.bearing.subjects import Tagger
from inglenook.memory.facts.nearest import NearestFacts
from inglenook.memory.forgetting.forgetter import Forgetter
from inglenook.memory.prompt.assembler import Assembler
from inglenook.memory.prompt.layers.session import Display, SessionField, read_session
from inglenook.memory.reading.reader import Reader
from inglenook.memory.reading.translating import TranslatingReader
from inglenook.memory.recall import Recall
from inglenook.models.errors import ModelMissing
from inglenook.vault.backups.automatic import AutomaticBackups
from inglenook.vault.backups.forgotten import ForgottenLog
from inglenook.vault.settings import Settings
from inglenook.vault.vault import FIRST_UNSAVED_ID, Vault


@dataclass
class Attention:
    """Where the user is. Background work keeps off the open chat until it has been idle for a while."""

    chat_id: int | None = None
    temporary: bool = False
    project_id: int | None = None
    last_active: float = 0.0
    can_answer: bool = False
    replying_in: list[int | None] = field(default_factory=list)


class Core:
    def __init__(self, folder: Path, key: bytes, vault: Vault, runtime: Runtime) -> None:
        self.folder = folder
        self.forgotten = ForgottenLog(folder, key)
        self.automatic_backups = AutomaticBackups(folder, key)
        self.vault = vault
        self.unsaved = Vault.in_memory()
        self.runtime = runtime
        self.serving = Serving(vault, runtime, self.tell)
        self.forgetter = Forgetter(vault, self.unsaved)
        self.nearest = NearestFacts(runtime.embedder)
        self._tagger = Tagger(runtime.embedder)
        self.undo = UndoOffers()
        self.attention = Attention()
        self.display: Display | None = None
        self.learns_in_background = False
        self.woken = threading.Event()
        self._listeners: list[Listener] = []
        self._recalls = {home: Recall(home, runtime.embedder, runtime.ranker) for home in (vault, self.unsaved)}
        self._assemblers: list[tuple[AnyChatModel, Assembler]] = []
        self._generation = vault.counters.generation

    def home_of(self, record_id: int | None) -> Vault:
        """The vault that holds the chat, message or attachment with this id."""
        return self.unsaved if record_id and record_id >= FIRST_UNSAVED_ID else self.vault

    def recall_in(self, home: Vault) -> Recall:
        return self._recalls[home]

    def model(self) -> ChatModel:
        """The one on this computer, whatever server is chosen. What answers a chat is `model_for`."""
        return self.runtime.model(self.vault.settings.get())

    def model_for(self, project_id: int | None) -> AnyChatModel:
        """The one that answers chats in this project."""
        if served := self.serving.model_for(project_id):
            return served
        if not self.runtime.choice(self.vault.settings.get()) and self.serving.choice_for(None):
            raise ModelMissing(
                "This project stays on this computer, which has no model yet. "
                "Download one in Settings, or run: inglenook models get"
            )
        return self.model()

    def engine_if_any(self) -> LocalEngine | None:
        try:
            return self.model().engine
        except InglenookError:
            return None

    def reader(self) -> Reader:
        """Raises `ModelMissing` while it is not on this computer."""
        chat_model = self.runtime.choice(self.vault.settings.get())
        return TranslatingReader(self.runtime.reader(), lambda: self.model().engine, chat_model)

    def assembler(self, model: AnyChatModel | None = None) -> Assembler:
        """By default, for the model on this computer. Two are kept, since a server may be in use beside that."""
        self.catch_up()
        wanted = model or self.model()
        if known := next((assembler for made_for, assembler in self._assemblers if made_for is wanted), None):
            return known

        def session(settings: Settings, with_usage: bool) -> list[SessionField]:
            return read_session(self.vault, settings, self.display, wanted.name, time.time(), with_usage)

        made = Assembler(self.vault, wanted, wanted.limit, session, self.recall_in, wanted.thinking_room, self._tagger)
        self._assemblers = [*self._assemblers[-1:], (wanted, made)]
        return made

    def assembler_for(self, project_id: int | None) -> Assembler:
        return self.assembler(self.model_for(project_id))

    def catch_up(self) -> None:
        """Drop what the caches hold if something has been forgotten, by whichever process."""
        if self.vault.counters.generation != self._generation:
            self._drop_caches()

    def subscribe(self, listener: Listener) -> Callable[[], None]:
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener) if listener in self._listeners else None

    def tell(self, event: Event) -> None:
        for listener in list(self._listeners):
            try:
                listener(event)
            except Exception as error:
                # It must not cut short the change that it was told of. Its text may quote a chat.
                logging.getLogger("inglenook").error("A listener raised %s.", type(error).__name__)

    def notify(self, notice: Notice) -> Notice:
        self.tell(notice)
        return notice

    def changed(self, *topics: Topic, chat_id: int | None = None) -> None:
        self.tell(Changed(frozenset(topics), chat_id))

    def wake(self) -> None:
        """There may be background work."""
        self.woken.set()

    def forgot(self) -> None:
        """Call after any deletion, outside a transaction: it clears what the disk and the caches still hold."""
        with ExitStack() as steps:
            # Last to first, and each even if another fails.
            steps.callback(self.wake)
            steps.callback(self.changed, "chats", "messages", "facts", "summaries", "learning")
            steps.callback(self.vault.db.scrub)
            steps.callback(self.forgotten.save, self.vault.db)
            self._drop_caches()

    @contextmanager
    def replying(self, chat_id: int | None) -> Iterator[None]:
        self.attention.replying_in.append(chat_id)
        try:
            yield
        finally:
            self.attention.replying_in.remove(chat_id)
            self.attention.last_active = time.monotonic()
            self.wake()

    def _drop_caches(self) -> None:
        self._generation = self.vault.counters.generation
        for _, assembler in self._assemblers:
            assembler.stable.thaw()
        for recall in self._recalls.values():
            recall.drop_caches()
        self.nearest.clear()
        self._tagger.clear()
        self.runtime.clear_caches()
