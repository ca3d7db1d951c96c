"""The `recall` layer and the search of chats, both on the index inside the vault."""

from inglenook.memory.recall.chat_search import SearchHit
from inglenook.memory.recall.query import Answer, Query, Recalled, Scores
from inglenook.memory.recall.recall import IndexingFailed, Recall

__all__ = ["Answer", "IndexingFailed", "Query", "Recall", "Recalled", "Scores", "SearchHit"]
