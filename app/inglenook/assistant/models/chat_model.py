"""A chat model as the assistant uses it, wherever it runs."""

from collections.abc import Sequence
from typing import Protocol

from inglenook.engine.interface import ChatEngine, PromptCache, Turn


class AnyChatModel(Protocol):
    """`choice` is a catalog id, a path or an address, and `limit` the context size."""

    @property
    def choice(self) -> str: ...

    @property
    def name(self) -> str: ...

    @property
    def limit(self) -> int: ...

    @property
    def trained_context(self) -> int: ...

    @property
    def thinking_room(self) -> int: ...

    @property
    def chat_template(self) -> str:
        """Empty if it is not known."""

    @property
    def engine(self) -> ChatEngine: ...

    @property
    def cache(self) -> PromptCache: ...

    def count(self, text: str) -> int: ...

    def count_turns(self, turns: Sequence[Turn]) -> int: ...

    def render(self, turns: Sequence[Turn]) -> str: ...
