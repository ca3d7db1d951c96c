"""For an assistant that stays open: following other processes' changes, and the daily backup."""

import threading
from contextlib import suppress

from inglenook.assistant.common.events import Events, Notice
from inglenook.assistant.common.scrubber import Scrubber
from inglenook.assistant.vault.backups import Backups
from inglenook.errors import Cancelled, InglenookError
from inglenook.vault.vault import Vault
from inglenook.work import Work

LOOK_SECONDS = 1.0
FIRST_BACKUP_SECONDS = 20.0  # Once the model has loaded.
_BACKUP_SECONDS = 3600


class Upkeep:
    def __init__(self, vault: Vault, events: Events, scrubber: Scrubber, backups: Backups) -> None:
        self._vault, self._events, self._scrubber = vault, events, scrubber
        self._backups = backups
        self._stopped = threading.Event()
        self._threads: list[threading.Thread] = []

    def start(self) -> None:
        if not self._threads:
            seen = self._vault.db.outside_changes()
            self._threads = [
                threading.Thread(target=self._follow, args=[seen], name="following", daemon=True),
                threading.Thread(target=self._back_up, name="backups", daemon=True),
            ]
            for thread in self._threads:
                thread.start()

    def stop(self) -> None:
        self._stopped.set()
        for thread in self._threads:
            thread.join()

    def _follow(self, seen: int) -> None:
        model = self._chosen_model()
        while not self._stopped.wait(LOOK_SECONDS):
            with suppress(InglenookError):
                if seen == (seen := self._vault.db.outside_changes()):
                    continue
                self._scrubber.catch_up()
                self._events.changed("chats", "messages", "facts", "summaries", "settings", "learning", "backups")
                if model != (model := self._chosen_model()):
                    self._events.changed("models")
                self._events.wake()

    def _chosen_model(self) -> object:
        vault = self._vault
        return (
            vault.settings.get().model,
            vault.server.get(),
            {each.id for each in vault.projects.listed() if each.on_device},
        )

    def _back_up(self) -> None:
        work = Work().for_as_long_as(lambda: not self._stopped.is_set())
        pause, told = FIRST_BACKUP_SECONDS, ""
        while not self._stopped.wait(pause):
            pause = _BACKUP_SECONDS
            try:
                self._backups.keep_up(work)
            except Cancelled:
                return
            except InglenookError as error:
                if told != (told := str(error)):
                    self._events.notify(Notice("warning", f"Today’s backup was not made. {error}"))
