"""Walks a conversation's messages by its parent links, without recursion.

graphlib refuses a loop, which a damaged export may hold, and does not keep the export's order.
"""

from collections.abc import Iterable
from typing import Any

from inglenook.transfer.json_values import Json


class Tree:
    """`parents` and `current` are as the export gives them. One that names no message counts as none."""

    def __init__(
        self, messages: dict[str, Json], parents: dict[str, Any], times: dict[str, float | None], current: Any
    ) -> None:
        self.messages, self.times = messages, times
        self._parents: dict[str, str | None] = {
            key: parent if isinstance(parent, str) and parent in messages else None for key, parent in parents.items()
        }
        tip = current if isinstance(current, str) and current in messages else self._newest_leaf()
        self.branch = self._climb(tip, {})

    def parents_first(self, keys: Iterable[str]) -> dict[str, str | None]:
        """Each node with its parent, in the given order except that no node comes before its parent."""
        placed: dict[str, str | None] = {}
        for start in keys:
            for key in self._climb(start, placed):
                placed[key] = self._parents[key]
        return placed

    def _climb(self, key: str | None, placed: dict[str, str | None]) -> list[str]:
        """The path down to a node from the root or from below a placed node. A loop is cut where it closes."""
        path: dict[str, None] = {}
        while key is not None and key not in placed:
            path[key] = None
            if self._parents[key] in path:
                self._parents[key] = None
            key = self._parents[key]
        return list(reversed(path))

    def _newest_leaf(self) -> str | None:
        parents = set(self._parents.values())
        leaves = [key for key in self._parents if key not in parents] or list(self._parents)
        return max(reversed(leaves), key=lambda key: self.times[key] or 0, default=None)
