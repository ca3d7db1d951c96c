"""Clears what the disk and the caches still hold of something that was deleted or forgotten."""

from collections.abc import Callable
from contextlib import ExitStack

from inglenook.assistant.common.events import Events
from inglenook.assistant.common.vaults import Vaults
from inglenook.vault.backups.forgotten_log import ForgottenLog
from inglenook.vault.search import KeywordIndex

# Past this many messages, rewriting the search index is quicker than taking each out of it.
_MANY_MESSAGES = 3000


class Scrubber:
    def __init__(self, vaults: Vaults, events: Events, forgotten_log: ForgottenLog) -> None:
        self._vaults, self._events, self._forgotten_log = vaults, events, forgotten_log
        self._vault = vaults.saved
        self._generation = self._vault.counters.generation
        self._cache_clearers: list[Callable[[], None]] = []

    def add_caches(self, *clearers: Callable[[], None]) -> None:
        """Whatever holds on to the user's text must be added here. They are called in this order."""
        self._cache_clearers += clearers

    def after_deletion(self) -> None:
        """Call after any deletion, outside a transaction."""
        with ExitStack() as steps:
            # Last to first, and each even if another fails.
            steps.callback(self._events.wake)
            steps.callback(self._events.changed, "chats", "messages", "facts", "summaries", "learning")
            steps.callback(self._vault.db.scrub)
            steps.callback(self._forgotten_log.save, self._vault.db)
            self._clear_caches()

    def is_due(self) -> bool:
        """Whether the vault records a deletion that `after_deletion` has not followed."""
        return self._forgotten_log.is_behind(self._vault.db)

    def catch_up(self) -> None:
        """Clear the caches if something has been forgotten, by whichever process."""
        if self._vault.counters.generation != self._generation:
            self._clear_caches()

    def purge_chats(self, chat_ids: list[int]) -> None:
        vault = self._vault
        many = sum(map(vault.messages.count, chat_ids)) > _MANY_MESSAGES
        with KeywordIndex(vault.db).mass_deletion() if many else vault.db.transaction():
            for chat_id in chat_ids:
                vault.chats.purge(chat_id)
        self._vaults.recall_in(vault).drop_caches()
        vault.db.scrub()

    def discard_unsaved_chat(self, chat_id: int) -> None:
        unsaved = self._vaults.unsaved
        unsaved.chats.purge(chat_id)
        self._vaults.recall_in(unsaved).drop_caches()

    def _clear_caches(self) -> None:
        self._generation = self._vault.counters.generation
        for clear in self._cache_clearers:
            clear()
