"""Summaries, open threads, session metadata and the privacy controls: the Memory pane beyond its facts."""

import time
from typing import Any

from inglenook.assistant.common.activity import Activity
from inglenook.assistant.common.events import Events
from inglenook.assistant.common.input_cleaning import one_line
from inglenook.assistant.common.scrubber import Scrubber
from inglenook.assistant.common.undo import UndoOffers
from inglenook.assistant.common.vaults import Vaults
from inglenook.assistant.models.router import ModelRouter
from inglenook.assistant.vault.backups import Backups
from inglenook.errors import InglenookError, NotFound
from inglenook.memory.forgetting.expiry import covered_by_expiry
from inglenook.memory.forgetting.forgetter import Forgetter
from inglenook.memory.prompt.layers.session import SessionField, read_session
from inglenook.memory.prompt.layers.summaries import Summary, summaries_of, traits_line
from inglenook.vault.forgetting import ForgettingStore
from inglenook.vault.records import Thread

_LONGEST_SUMMARY = 1000


class Memory:
    def __init__(
        self,
        vaults: Vaults,
        activity: Activity,
        events: Events,
        forgetter: Forgetter,
        scrubber: Scrubber,
        undo: UndoOffers,
        router: ModelRouter,
        backups: Backups,
    ) -> None:
        self._vaults, self._activity, self._events = vaults, activity, events
        self._forgetter, self._scrubber, self._undo = forgetter, scrubber, undo
        self._router, self._backups = router, backups
        self._vault = vaults.saved

    def summaries(self, limit: int = 15, offset: int = 0) -> list[Summary]:
        """Newest first, from every project. A new chat is given the first 15 that it may see."""
        return summaries_of(self._vault, self._vault.chats.memorable(limit, offset))

    def edit_summary(self, chat_id: int, text: str) -> None:
        self._write_summary(chat_id, _checked(text))

    def delete_summary(self, chat_id: int) -> None:
        """The chat stays, and gets no new summary."""
        with self._vault.db.transaction():
            self._vault.digests.set_traits(chat_id, [])
            self._vault.digests.delete_threads_of(chat_id)
            self._vault.digests.update(chat_id, pinned=False)
            self._vault.counters.raise_generation()
            self._write_summary(chat_id, "", announce=False)
        self._scrubber.after_deletion()

    def pin_summary(self, chat_id: int, pinned: bool = True) -> None:
        """A pinned summary is never pruned."""
        with self._vault.db.transaction():
            if not self._vault.digests.find(chat_id):
                for summary in summaries_of(self._vault, [self._vault.chats.get(chat_id)]):
                    self._vault.digests.save(chat_id, "", summary.text, "opening", [])
            self._vault.digests.update(chat_id, pinned=pinned)
        self._events.changed("summaries")

    def threads(self) -> list[Thread]:
        """What the user left open."""
        return self._vault.digests.open_threads()

    def edit_thread(self, thread_id: int, text: str) -> None:
        self._vault.digests.update_thread(self._thread(thread_id).id, text=_checked(text))
        self._vault.counters.raise_revision()
        self._scrubber.after_deletion()

    def delete_thread(self, thread_id: int) -> None:
        self._vault.digests.delete_thread(self._thread(thread_id).id)
        self._vault.counters.raise_generation()
        self._scrubber.after_deletion()

    def inferred(self) -> str:
        """The line of recurring topics, skill and style. The setting `traits_line` rewords it."""
        return traits_line(self._vault, self._vault.settings.get())

    def recap(self, chat_id: int) -> str:
        recap = self._vaults.home_of(chat_id).digests.recap(chat_id)
        return recap.text if recap else ""

    def session(self) -> list[SessionField]:
        """Today's session metadata. The setting `session_fields_off` holds the names of those switched off."""
        try:
            name = self._router.model_for(None).name
        except InglenookError:
            name = ""
        return read_session(self._vault, self._vault.settings.get(), self._activity.display, name, time.time())

    def would_expire(self, **changes: Any) -> int:
        """How many transcripts these changes to the history settings would delete. Show it before making them."""
        return len(covered_by_expiry(self._vault, self._vault.settings.get().changed(**changes), time.time()))

    def wipe(self) -> None:
        """Clear all that was derived from chats, and the backups that hold it. Chats stay, and feed memory no more."""
        self._undo.lapse_all()
        with self._vault.db.transaction():
            self._forgetter.wipe()
            ForgettingStore(self._vault.db).note_wiping(True)
        self._events.changed("settings")
        self._scrubber.after_deletion()
        self._backups._delete_wiped()
        self._events.changed("backups")

    def _write_summary(self, chat_id: int, text: str, announce: bool = True) -> None:
        sources = [message.id for message in self._vault.messages.memorable(self._vault.chats.get(chat_id).id)]
        self._vault.digests.save(chat_id, "", text, "user", sources)
        self._vault.counters.raise_revision()
        if announce:
            self._scrubber.after_deletion()

    def _thread(self, thread_id: int) -> Thread:
        if thread := self._vault.digests.find_thread(thread_id):
            return thread
        raise NotFound("That open thread is gone. Pick another from the list.")


def _checked(text: str) -> str:
    if 0 < len(text := one_line(text)) <= _LONGEST_SUMMARY:
        return text
    raise InglenookError(f"This needs between 1 and {_LONGEST_SUMMARY:,} characters. Change it, or delete it instead.")
