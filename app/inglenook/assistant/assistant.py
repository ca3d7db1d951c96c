"""An open vault and the model that talks from it."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from inglenook.assistant.background.learning import Learning
from inglenook.assistant.background.upkeep import Upkeep
from inglenook.assistant.background.warming import Warmer
from inglenook.assistant.chat.attachments import File, as_document
from inglenook.assistant.chat.chats import Chats, discard_unsaved, purge
from inglenook.assistant.chat.context import Context, Given, context_for, given_to
from inglenook.assistant.chat.projects import Projects
from inglenook.assistant.chat.replying import Options, Reply
from inglenook.assistant.chat.sending import Sender, message_text, outgoing_in
from inglenook.assistant.common.events import Changed, Erased, Event, Listener
from inglenook.assistant.common.text import storable
from inglenook.assistant.common.undo import UNDO_SECONDS
from inglenook.assistant.core import Core
from inglenook.assistant.memory.controls import Memory
from inglenook.assistant.memory.facts import Facts
from inglenook.assistant.models.local_models import Models
from inglenook.assistant.models.preloading import leave_hint
from inglenook.assistant.models.runtime import Runtime
from inglenook.assistant.models.servers import Servers
from inglenook.assistant.vault.backups import Backups
from inglenook.assistant.vault.security import Security
from inglenook.engine import graphics
from inglenook.errors import InglenookError
from inglenook.memory.prompt.layers.session import Display
from inglenook.vault.keys import KeyFile
from inglenook.vault.lifetime import erase
from inglenook.vault.presence import Presence
from inglenook.vault.settings import Settings
from inglenook.vault.vault import Vault
from inglenook.work import Work

if TYPE_CHECKING:
    from inglenook.assistant.transfer.import_export import Transfer

_SHOWN_TO_MODEL = {"about_user", "instructions", "traits_line", "layers_off", "session_fields_off"}
_LOADED_WITH_MODEL = {"context_size", "use_gpu"}


class Assistant:
    """Made by `Profile`. Calls block, so a window makes them off its own thread; any thread may make any call."""

    def __init__(self, folder: Path | str, key: bytes, runtime: Runtime | None = None) -> None:
        folder = Path(folder)
        with ExitStack() as opened:
            self._presence = opened.enter_context(closing(Presence(folder)))
            vault = opened.enter_context(closing(Vault.open(folder, key)))
            vault.settings.get()  # Damage to what every screen needs is found now.
            core = self._core = Core(folder, key, vault, runtime or Runtime())
            opened.pop_all()
        self.folder, self._key = folder, key
        self._sender, self._warmer = Sender(core), Warmer(core, key)
        self._replies: set[Work] = set()
        self._closed = False
        self.chats = Chats(core)
        self.facts = Facts(core)
        self.projects = Projects(core)
        self.memory = Memory(core)
        self.models = Models(core)
        self.servers = Servers(core)
        self.learning = Learning(core, self._warmer)
        self.security = Security(core, key)
        self.backups = Backups(core, key, self._presence)
        self._upkeep = Upkeep(core, self.backups)
        core.subscribe(self._on_event)
        with suppress(InglenookError):
            if core.forgotten.is_behind(vault.db):
                core.forgotten.save(vault.db)
            if lapsed := core.vault.chats.hidden_for(UNDO_SECONDS, time.time()):
                purge(core, lapsed)
        self.backups.finish_wipe()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def transfer(self) -> "Transfer":
        from inglenook.assistant.transfer.import_export import Transfer

        return Transfer(self._core)

    def subscribe(self, listener: Listener) -> Callable[[], None]:
        """Returns the call that ends the subscription."""
        return self._core.subscribe(listener)

    def settings(self) -> Settings:
        return self._core.vault.settings.get()

    def change_settings(self, **changes: Any) -> Settings:
        changes = {name: storable(value) if isinstance(value, str) else value for name, value in changes.items()}
        settings = self._core.vault.settings.update(**changes)
        if changes.get("use_gpu"):
            graphics.forget_failure()
        self._core.changed("settings")
        self._core.wake()
        if (_SHOWN_TO_MODEL | _LOADED_WITH_MODEL) & changes.keys():
            self._warmer.warm()
        return settings

    def set_display(self, display: Display | None) -> None:
        self._core.display = display

    def expect_answers(self) -> None:
        """Someone is there to answer, so a very wide request to forget asks first. `start` says so too."""
        self._core.attention.can_answer = True

    def start(self) -> None:
        """For a caller that stays open: load the model, learn, back up and follow other processes from now on."""
        self.expect_answers()
        self._warmer.enabled = True
        self._warmer.warm()
        self.learning.start()
        self._upkeep.start()

    def open_chat(self, chat_id: int | None, temporary: bool = False, project_id: int | None = None) -> None:
        """Say which chat the user is looking at; None is a new one. A chat that is not saved ends when it is left."""
        attention = self._core.attention
        left, attention.chat_id, attention.temporary = attention.chat_id, chat_id, temporary
        attention.project_id = project_id
        if left != chat_id:
            attention.last_active = 0.0
            if left and self._core.home_of(left) is self._core.unsaved:
                discard_unsaved(self._core, left)
        self._warmer.warm()
        self._core.wake()

    def typing(self, draft: str, typed_at: float | None = None) -> None:
        """Say what the open chat's composer holds, so that it is read ahead. `typed_at` has no effect."""
        self._core.attention.last_active = time.monotonic()
        self._warmer.warm(storable(draft))

    def send(
        self,
        text: str,
        chat_id: int | None = None,
        *,
        temporary: bool = False,
        project_id: int | None = None,
        files: Sequence[File] = (),
        long_text_as_document: bool = False,
        typed_at: float | None = None,
        options: Options | None = None,
        work: Work | None = None,
    ) -> Reply:
        """Send a message, in a new chat unless one is named, and return the reply. Cancelling `work` is Stop.

        `ReplyFailed` means that the message is saved; after any other error nothing was. After `MessageTooLong`, the
        user may shorten it or send it with `long_text_as_document`.
        """
        text = message_text(text, files)
        if long_text_as_document:
            text, file = as_document(text)
            files = [*files, file]
        outgoing = outgoing_in(self._core, chat_id, text, temporary, typed_at, project_id)
        with self._replying(work) as work:
            return self._sender.send(outgoing, files, options or Options(), work)

    def edit(self, message_id: int, text: str, options: Options | None = None, work: Work | None = None) -> Reply:
        """Send a new version of the user's message, on a branch of its own."""
        with self._replying(work) as work:
            return self._sender.edit(message_id, text, options or Options(), work)

    def regenerate(self, message_id: int, options: Options | None = None, work: Work | None = None) -> Reply:
        """Another reply beside this one; or, given the user's message, a reply to it."""
        with self._replying(work) as work:
            return self._sender.again(message_id, options or Options(), work)

    def continue_reply(self, message_id: int, options: Options | None = None, work: Work | None = None) -> Reply:
        """A longer version of a reply that was cut short. Only the new text is streamed."""
        with self._replying(work) as work:
            return self._sender.again(message_id, options or Options(), work, carry_on=True)

    def stop(self) -> None:
        """Stop every reply that is being written. What is written so far is kept."""
        for work in list(self._replies):
            work.cancel()

    def context(
        self,
        text: str,
        chat_id: int | None = None,
        *,
        temporary: bool = False,
        recall: bool = True,
        project_id: int | None = None,
    ) -> Context:
        """The prompt that `send` would run; stores nothing. Without `recall` it is quick enough for a meter."""
        outgoing = outgoing_in(self._core, chat_id, storable(text), temporary, project_id=project_id)
        return context_for(self._core, outgoing, recall)

    def given_to(self, reply_id: int) -> Given | None:
        return given_to(self._core, reply_id)

    def undo(self, token: int) -> None:
        """Take back what a `Notice` told of."""
        self._core.undo.undo(token)

    def faults(self) -> list[str]:
        """What is wrong with the vault; nothing if it is sound. Reads all of it."""
        return self._core.vault.faults()

    def lock(self) -> None:
        """Close, so that only the passphrase or recovery code opens the vault again: the keychain alone does not."""
        if "passphrase" not in self.security.ways():
            raise InglenookError("Locking needs a passphrase to unlock with. Set one first.")
        try:
            KeyFile(self.folder).suspend_keychain(self._key)
        finally:
            self.close()

    def erase(self) -> Erased:
        """Delete every chat and memory with their automatic backups, and destroy the key. Downloaded models stay."""
        with self._presence.alone():
            self._shut_down()
            erased = Erased(erase(self.folder, self._key))
        self._presence.remove_folder()
        self._core.tell(erased)
        return erased

    def close(self) -> None:
        self._shut_down()
        self._presence.close()

    def _shut_down(self) -> None:
        if self._closed:
            return
        self._closed = True
        self.stop()
        self._warmer.close()
        self._upkeep.stop()
        self.learning.stop()
        # A stopped reply still has its last words to save.
        deadline = time.monotonic() + 5
        while self._replies and time.monotonic() < deadline:
            time.sleep(0.01)
        self._core.undo.lapse_all()
        leave_hint(self.folder, self._core.vault)
        self._core.serving.close()
        self._core.runtime.close()
        self._core.unsaved.close()
        self._core.vault.close()

    @contextmanager
    def _replying(self, work: Work | None) -> Iterator[Work]:
        work = work or Work()
        self._warmer.stop()
        self._replies.add(work)
        try:
            yield work
        finally:
            self._replies.discard(work)
        # The next prompt leaves out this one's recall, so the cache is mended now and not after the next Send.
        self._warmer.warm()

    def _on_event(self, event: Event) -> None:
        if isinstance(event, Changed) and not self._replies and ("models" in event.topics or self._forgot(event)):
            self._warmer.warm()

    def _forgot(self, event: Changed) -> bool:
        return event.chat_id is None and {"messages", "facts"} <= event.topics
