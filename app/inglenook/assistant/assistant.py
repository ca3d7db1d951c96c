"""An open vault and the model that talks from it."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from inglenook.assistant.chat.attachments import File, as_document
from inglenook.assistant.chat.context import Context, Given
from inglenook.assistant.chat.outgoing import outgoing_in
from inglenook.assistant.chat.replying import Options, Reply
from inglenook.assistant.chat.sending import message_text
from inglenook.assistant.common.events import Changed, Erased, Event, Listener
from inglenook.assistant.common.input_cleaning import storable
from inglenook.assistant.common.undo import UNDO_SECONDS
from inglenook.assistant.models.preloading import leave_hint
from inglenook.assistant.models.runtime import Runtime
from inglenook.assistant.wiring import Parts
from inglenook.engine import graphics
from inglenook.errors import InglenookError
from inglenook.memory.prompt.layers.session import Display
from inglenook.memory.prompt.stable import SETTINGS_SHOWN
from inglenook.vault.keys import KeyFile
from inglenook.vault.lifecycle import erase
from inglenook.vault.settings import Settings
from inglenook.vault.shared_lock import SharedLock
from inglenook.vault.vault import Vault
from inglenook.work import Work

if TYPE_CHECKING:
    from inglenook.assistant.transfer.import_export import Transfer

_LOADED_WITH_MODEL = {"context_size", "use_gpu"}


class Assistant:
    """Made by `Profile`. Calls block, so a window makes them off its own thread; any thread may make any call."""

    def __init__(self, folder: Path | str, key: bytes, runtime: Runtime | None = None) -> None:
        folder = Path(folder)
        with ExitStack() as opened:
            self._shared_lock = opened.enter_context(closing(SharedLock(folder)))
            vault = opened.enter_context(closing(Vault.open(folder, key)))
            vault.settings.get()  # Damage to what every screen needs is found now.
            parts = self._parts = Parts(folder, key, self._shared_lock, vault, runtime or Runtime())
            opened.pop_all()
        self.folder, self._key = folder, key
        self._sender, self._warmer = parts.sender, parts.warmer
        self._replies: set[Work] = set()
        self._closed = False
        self.chats = parts.chats
        self.facts = parts.facts
        self.projects = parts.projects
        self.memory = parts.memory
        self.models = parts.models
        self.servers = parts.servers
        self.learning = parts.learning
        self.security = parts.security
        self.backups = parts.backups
        self._upkeep = parts.upkeep
        parts.events.subscribe(self._on_event)
        with suppress(InglenookError):
            if parts.scrubber.is_due():
                parts.forgotten_log.save(vault.db)
            if lapsed := vault.chats.hidden_for(UNDO_SECONDS, time.time()):
                parts.scrubber.purge_chats(lapsed)
        self.backups._finish_wipe()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def transfer(self) -> "Transfer":
        return self._parts.transfer()

    def subscribe(self, listener: Listener) -> Callable[[], None]:
        """Returns the call that ends the subscription."""
        return self._parts.events.subscribe(listener)

    def settings(self) -> Settings:
        return self._parts.vault.settings.get()

    def change_settings(self, **changes: Any) -> Settings:
        """Each keyword names a field of `Settings`. If one is not valid, none is saved."""
        changes = {name: storable(value) if isinstance(value, str) else value for name, value in changes.items()}
        settings = self._parts.vault.settings.update(**changes)
        if changes.get("use_gpu"):
            graphics.forget_failure()
        self._parts.events.changed("settings")
        self._parts.events.wake()
        if (SETTINGS_SHOWN | _LOADED_WITH_MODEL) & changes.keys():
            self._warmer.warm()
        return settings

    def set_display(self, display: Display | None) -> None:
        """Say what the session layer should tell the model about the screen."""
        self._parts.activity.display = display

    def expect_answers(self) -> None:
        """Someone is there to answer, so a very wide request to forget asks first. `start` says so too."""
        self._parts.activity.can_answer = True

    def start(self) -> None:
        """For a caller that stays open: load the model, learn, back up and follow other processes from now on."""
        self.expect_answers()
        self._warmer.enabled = True
        self._warmer.warm()
        self.learning.start()
        self._upkeep.start()

    def open_chat(self, chat_id: int | None, temporary: bool = False, project_id: int | None = None) -> None:
        """Say which chat the user is looking at; None is a new one. A chat that is not saved ends when it is left."""
        activity = self._parts.activity
        left, activity.chat_id, activity.temporary = activity.chat_id, chat_id, temporary
        activity.project_id = project_id
        if left != chat_id:
            activity.last_active, activity.last_input = 0.0, time.monotonic()
            if left and self._parts.vaults.home_of(left) is self._parts.vaults.unsaved:
                self._parts.scrubber.discard_unsaved_chat(left)
        self._warmer.warm()
        self._parts.events.wake()

    def typing(self, draft: str, typed_at: float | None = None) -> None:
        """Say what the open chat's composer holds, so that it is read ahead. `typed_at` has no effect."""
        activity = self._parts.activity
        activity.last_active = activity.last_input = time.monotonic()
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
        outgoing = outgoing_in(self._parts.vaults, chat_id, text, temporary, typed_at, project_id)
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
        outgoing = outgoing_in(self._parts.vaults, chat_id, storable(text), temporary, project_id=project_id)
        return self._parts.context_viewer.context_for(outgoing, recall)

    def given_to(self, reply_id: int) -> Given | None:
        """What the model was told for this reply. None if it was imported, or is older than a memory wipe."""
        return self._parts.context_viewer.given_to(reply_id)

    def undo(self, token: int) -> None:
        """Take back what a `Notice` told of."""
        self._parts.undo.undo(token)

    def faults(self) -> list[str]:
        """What is wrong with the vault; nothing if it is sound. Reads all of it."""
        return self._parts.vault.faults()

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
        with self._shared_lock.alone():
            self._shut_down()
            erased = Erased(erase(self.folder, self._key))
        self._shared_lock.remove_folder()
        self._parts.events.tell(erased)
        return erased

    def close(self) -> None:
        """Stop all work and close the vault. Nothing can be undone after this."""
        self._shut_down()
        self._shared_lock.close()

    def _shut_down(self) -> None:
        if self._closed:
            return
        self._closed = True
        self.stop()
        self._warmer.close()
        self._parts.refresher.close()
        self._upkeep.stop()
        self.learning.stop()
        # A stopped reply still has its last words to save.
        deadline = time.monotonic() + 5
        while self._replies and time.monotonic() < deadline:
            time.sleep(0.01)
        self._parts.undo.lapse_all()
        leave_hint(self.folder, self._parts.vault)
        self._parts.server_routing.close()
        self._parts.runtime.close()
        self._parts.vaults.close()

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
