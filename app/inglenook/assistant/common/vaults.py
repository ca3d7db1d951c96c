"""The saved vault, and the one in memory for temporary and unsaved chats."""

from collections.abc import Callable

from inglenook.engine.interface import Embedder, Ranker
from inglenook.memory.recall import Recall
from inglenook.vault.vault import FIRST_UNSAVED_ID, Vault


class Vaults:
    def __init__(
        self, saved: Vault, embedder: Callable[[], Embedder | None], ranker: Callable[[], Ranker | None]
    ) -> None:
        self.saved, self.unsaved = saved, Vault.in_memory()
        self._recalls = {home: Recall(home, embedder, ranker) for home in (self.saved, self.unsaved)}

    def home_of(self, record_id: int | None) -> Vault:
        """The vault that holds the chat, message or attachment with this id."""
        return self.unsaved if record_id and record_id >= FIRST_UNSAVED_ID else self.saved

    def recall_in(self, home: Vault) -> Recall:
        return self._recalls[home]

    def drop_caches(self) -> None:
        for recall in self._recalls.values():
            recall.drop_caches()

    def close(self) -> None:
        self.unsaved.close()
        self.saved.close()
