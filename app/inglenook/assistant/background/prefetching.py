"""Uses time in which the user is not typing to read what they are likely to open next."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from inglenook.assistant.background.snapshot_refresher import SnapshotRefresher
from inglenook.assistant.background.upcoming_prompts import Upcoming
from inglenook.assistant.background.warming import Warmer
from inglenook.assistant.chat.assemblers import Assemblers
from inglenook.assistant.common.activity import Activity
from inglenook.assistant.common.events import Changed, Event, Events
from inglenook.assistant.models.router import ModelRouter
from inglenook.engine.interface import Priority, PromptTooLong
from inglenook.errors import InglenookError, NotFound
from inglenook.memory.prompt.assembler import MessageTooLong, Outgoing
from inglenook.vault.counters import Overtaken
from inglenook.vault.vault import Vault
from inglenook.work import Work

_RECENT_CHATS = 2


class Prefetcher:
    """Each job is done once after a change, and begun again if it was cancelled. What it had read by then is kept."""

    def __init__(
        self,
        vault: Vault,
        activity: Activity,
        events: Events,
        router: ModelRouter,
        assemblers: Assemblers,
        upcoming: Upcoming,
        refresher: SnapshotRefresher,
        warmer: Warmer,
    ) -> None:
        self._vault, self._activity, self._router, self._assemblers = vault, activity, router, assemblers
        self._upcoming, self._refresher, self._warmer = upcoming, refresher, warmer
        self._done: set[object] = set()
        self._read_as: dict[int, int] = {}
        events.subscribe(self._on_event)

    def tidy(self, work: Work) -> None:
        """For idle time: bring the snapshot up to date, and move facts that have waited into their layer."""
        self._once(self._tidy, work)

    def prefetch(self, work: Work, idle: bool) -> None:
        """Read the next new chat; and when `idle`, recent projects and the chats that the user may go back to."""
        if not self._router.is_local(None):
            return  # Where a server answers, no model is loaded on a guess.
        if idle:
            self._once(self._refresher.refresh_projects, work)
            self._once(self._read_recent_chats, work)
        self._once(self._read_new_chat, work)

    def _once(self, job: Callable[[Work], None], work: Work) -> None:
        done, key = self._done, (job, self._activity.chat_id, self._activity.project_id)
        if key not in done and not self._warmer.busy:
            with suppress(NotFound):  # A chat or project that has gone needs no reading.
                job(work)
            done.add(key)

    def _tidy(self, work: Work) -> None:
        for project_id in dict.fromkeys([self._upcoming.open_project(), None]):
            if self._refresher.refresh(project_id, work, tidy=True):
                self._done.clear()
                self._warmer.follow_change()
        with suppress(InglenookError):
            outgoing = self._upcoming.in_open_chat()
            if self._assemblers.for_project(outgoing.project_id).refreeze(outgoing):
                self._warmer.follow_change()

    def _read_recent_chats(self, work: Work) -> None:
        chats = [chat for chat in self._vault.chats.memorable(_RECENT_CHATS + 1) if not chat.transcript_gone]
        chat_ids = [chat.id for chat in chats if chat.id != self._activity.chat_id][:_RECENT_CHATS]
        self._read_as = {chat_id: self._read_as.get(chat_id, 0) for chat_id in chat_ids}
        for chat_id in chat_ids:
            # One that has had to give way is not read again, or the chats would push each other out in turn.
            self._read_as[chat_id] = self._read(self._upcoming.in_chat(chat_id), work, self._read_as[chat_id])

    def _read_new_chat(self, work: Work) -> None:
        if self._activity.chat_id:  # Or else the warmer has read it.
            self._read(self._upcoming.in_chat(None, self._upcoming.open_project()), work)

    def _read(self, outgoing: Outgoing, work: Work, unless: int = 0) -> int:
        """Returns the prompt's hash. It is not read if that is `unless`."""
        if not self._router.is_local(outgoing.project_id):
            return 0
        with suppress(MessageTooLong, PromptTooLong):
            prompt, cache = self._upcoming.prompt(outgoing), self._router.local_model().cache
            if (known := hash((prompt.generation, cache, prompt.turns))) != unless and not prompt.overflowed:
                request = replace(self._upcoming.request(prompt, outgoing), priority=Priority.BACKGROUND)
                cache.read_ahead(request, work, unfinished=True)
                if prompt.generation != self._vault.counters.generation:
                    raise Overtaken
                work.check()
            return known
        return 0

    def _on_event(self, event: Event) -> None:
        if isinstance(event, Changed) and event.topics - {"learning", "backups"}:
            self._done = set()
