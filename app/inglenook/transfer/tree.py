"""Walks a conversation's `mapping` by its parent links, without recursion."""

from collections.abc import Iterable
from typing import Any

from inglenook.transfer.values import Json, as_object, as_time


class Tree:
    def __init__(self, mapping: Json, current: Any) -> None:
        nodes = {key: node for key, node in mapping.items() if isinstance(node, dict)}
        self.messages = {key: as_object(node.get("message")) for key, node in nodes.items()}
        self.times = {key: as_time(message.get("create_time")) for key, message in self.messages.items()}
        self._parents: dict[str, str | None] = {
            key: parent if isinstance(parent := node.get("parent"), str) and parent in nodes else None
            for key, node in nodes.items()
        }
        tip = current if isinstance(current, str) and current in nodes else self._newest_leaf()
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
