"""The `recall` layer and the search of chats, both on the index inside the vault."""

from inglenook.memory.recall.chat_search import SearchHit
from inglenook.memory.recall.query import Query, Recalled
from inglenook.memory.recall.recall import IndexingFailed, Recall

__all__ = ["IndexingFailed", "Query", "Recall", "Recalled", "SearchHit"]
