"""The way in to recall. numpy is imported only once a message gets past the gate or a vector is needed."""

import threading
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from inglenook.engine.interface import Embedder, EngineError, Ranker
from inglenook.errors import InglenookError
from inglenook.memory.guards.secrets import mask_secrets
from inglenook.memory.recall.chat_search import ChatSearch, SearchHit
from inglenook.memory.recall.query import Query, Recalled
from inglenook.memory.recall.question import Aim, read_question
from inglenook.memory.recall.spellings import Spellings
from inglenook.memory.recall.timeline.questions import read_asked
from inglenook.models.errors import ModelDamaged, ModelMissing, NotAChatModel
from inglenook.vault.sources import SourceStore
from inglenook.vault.vault import Vault
from inglenook.vault.vectors import VectorStore
from inglenook.vault.vocabulary import VocabularyStore
from inglenook.work import Work

if TYPE_CHECKING:
    from inglenook.memory.recall.vectors import Probe, Vectors

_SCORES_KEPT = 500
_EMBEDDER_FAULTS = (EngineError, ModelDamaged, ModelMissing, NotAChatModel)


class IndexingFailed(InglenookError):
    """Texts could not be prepared for recall by meaning. They are still found by their words."""

    def __init__(self, cause: InglenookError) -> None:
        super().__init__(f"Indexing stopped, so for now chats are recalled by their words alone. {cause}")


class Recall:
    """Lives as long as its vault, and may be used from any thread. A missing model is given as None."""

    def __init__(
        self, vault: Vault, embedder: Callable[[], Embedder | None], ranker: Callable[[], Ranker | None] = lambda: None
    ) -> None:
        self._vault = vault
        self._embedder, self._ranker = embedder, ranker
        self._scored: dict[tuple[str, str], float] = {}
        self._lock = threading.Lock()
        self._loaded: Vectors | None = None
        self._spellings = Spellings(VocabularyStore(vault.db))

    def lookup(self, query: Query, count: Callable[[str], int]) -> Recalled:
        """What bears on the message, within its budget as `count` measures it. Stores nothing."""
        question = read_question(query.text, query.previous, query.now)
        store = SourceStore(self._vault.db)
        files = {} if query.chat_id is None else store.documents_beyond_window(query.chat_id, query.window_start_id)
        files |= dict.fromkeys(each.id for each in self._vault.projects.files(query.scope.project_id))
        asked = read_asked(query.text) if query.other_chats and not query.own_chat_only else None
        is_invited = question.aim > Aim.GENERAL or bool(query.overflow_facts) or query.window_start_id is not None
        in_chats = is_invited and not query.own_chat_only and bool(question.terms or question.aim == Aim.BACKWARD)
        if not (files or in_chats or asked):
            return Recalled()
        from inglenook.memory.recall.lookup import Lookup

        return Lookup(self._vault, query, question, self._probe, self.scores, count).run(files, in_chats, asked)

    def scores(self, question: str, texts: Sequence[str]) -> list[float] | None:
        """How well each text answers, as `Ranker.scores` has it. None while there is no ranker that works."""
        # A draft is looked up while it is typed, and again when it is sent.
        known = self._scored = self._scored if len(self._scored) < _SCORES_KEPT else {}
        pairs = [(mask_secrets(question), text) for text in texts]
        try:
            if not (ranker := self._ranker()):
                return None
            if new := [pair for pair in dict.fromkeys(pairs) if pair not in known]:
                known.update(zip(new, ranker.scores(new), strict=True))
        except _EMBEDDER_FAULTS:
            return None
        return [known[pair] for pair in pairs]

    def nearest(self, text: str, count: int) -> dict[int, dict[int, float]]:
        """The similarity of the nearest passages, by key and then by where each starts. Empty without vectors."""
        return probe.nearest(count) if (probe := self._probe(text)) else {}

    def index_step(self, work: Work) -> bool:
        """Embed one small batch, newest first. False if nothing waits or there is no model. Raises `IndexingFailed`."""
        work.check()
        try:
            embedder = self._embedder()
            return embedder is not None and self._vectors().embed_some(embedder, work)
        except _EMBEDDER_FAULTS as error:
            raise IndexingFailed(error) from error

    def pending(self) -> int:
        """How many texts wait for vectors. Keywords never wait."""
        return VectorStore(self._vault.db).count_waiting()

    def drop_caches(self) -> None:
        with self._lock:
            self._loaded, self._scored = None, {}
            self._spellings = Spellings(VocabularyStore(self._vault.db))

    def search(self, text: str, limit: int = 50, related: bool = False) -> list[SearchHit]:
        """One hit a chat. Words find whatever the user can still read, even what is never recalled."""
        return list(self.search_in_steps(text, limit, related))[-1]

    def search_in_steps(self, text: str, limit: int, related: bool) -> Iterator[list[SearchHit]]:
        return ChatSearch(self._vault, self._spellings, text, limit).steps(self._probe if related else None)

    def _vectors(self) -> "Vectors":
        from inglenook.memory.recall.vectors import Vectors

        with self._lock:
            self._loaded = self._loaded or Vectors(self._vault)
            return self._loaded

    def _probe(self, text: str) -> "Probe | None":
        try:
            embedder = self._embedder()
            return self._vectors().probe(embedder, mask_secrets(text)) if embedder else None
        except _EMBEDDER_FAULTS:
            return None
