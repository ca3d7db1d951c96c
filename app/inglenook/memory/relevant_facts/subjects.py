"""Tells what a message asks for help with, and what a fact bears on, by an adapter for the embedding model."""

from collections.abc import Callable, Collection, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from inglenook.engine.interface import Embedder
from inglenook.errors import InglenookError
from inglenook.paths import resource

if TYPE_CHECKING:
    from numpy.typing import NDArray

ADAPTER, HEAD = resource("subjects", "adapter.gguf"), resource("subjects", "head.npz")
POSSIBLE, LIKELY = 0.25, 0.5
# Labels that are no subject: a message that wants more of the same, a fact that may mean danger, and a wish about
# every reply.
MORE, HAZARD, STYLE = "more", "hazard", "style"

# The likely labels of a text, each with its probability.
Subjects = dict[str, float]

_EACH_END = 160
# A large memory is tagged over several messages, or while one is typed.
_TAGGED_AT_ONCE = 200
_MESSAGES_KEPT = 64


def as_asked(kind: str, text: str) -> str:
    """A request stands at the start or the end of a long message, and what was pasted lies between."""
    text = " ".join((text if len(text) <= 2 * _EACH_END else f"{text[:_EACH_END]} … {text[-_EACH_END:]}").split())
    return f"{'query' if kind == 'message' else 'passage'}: {text}"


class Tagger:
    """Without the embedding model, nothing has a subject."""

    def __init__(self, embedder: Callable[[], Embedder | None]) -> None:
        self._embedder = embedder
        self._facts: dict[str, Subjects] = {}
        self._messages: dict[str, Subjects] = {}

    def of_message(self, text: str, least: float = LIKELY) -> Subjects:
        """A draft is tagged while it is typed, and again when it is sent."""
        known = self._messages = self._messages if len(self._messages) < _MESSAGES_KEPT else {}
        if text not in known:
            known.update(zip([text], self._tag("message", [text], POSSIBLE), strict=False))
        return {label: chance for label, chance in known.get(text, {}).items() if chance >= least}

    def of_facts(self, texts: Sequence[str]) -> list[Subjects]:
        """Give the most important first. Only these texts are kept, so nothing forgotten stays here."""
        known = self._facts
        new = [text for text in dict.fromkeys(texts) if text not in known][:_TAGGED_AT_ONCE]
        found = known | dict(zip(new, self._tag("fact", new, LIKELY), strict=False))
        self._facts = {text: found[text] for text in texts if text in found}
        return [found.get(text, {}) for text in texts]

    def keep_only(self, facts: Collection[str]) -> None:
        self._facts, self._messages = {text: tags for text, tags in self._facts.items() if text in facts}, {}

    def _tag(self, kind: str, texts: Sequence[str], least: float) -> list[Subjects]:
        try:
            if not (texts and (embedder := self._embedder())):
                return []
            vectors = embedder.embed_tuned([as_asked(kind, text) for text in texts], ADAPTER)
        except InglenookError:
            return []  # Indexing meets the same fault, and reports it.
        import numpy as np

        head = _head()
        chances = 1 / (1 + np.exp(-(vectors @ head["weights"].T + head["bias"])))
        labelled = (zip(head["labels"].tolist(), row, strict=True) for row in chances.tolist())
        return [{label: chance for label, chance in row if chance >= least} for row in labelled]


@cache
def _head() -> "dict[str, NDArray[Any]]":
    import numpy as np

    with np.load(HEAD) as stored:
        return dict(stored)
