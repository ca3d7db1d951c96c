"""The texts that recall may draw on, less what was forgotten."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from inglenook.memory.forgetting.filter import OLDEST, Place, Voice, filter_of
from inglenook.memory.recall.passages import Passage, cut_and_match
from inglenook.vault.scope import Scope
from inglenook.vault.sources import IndexedSource, Kind, SourceStore
from inglenook.vault.vault import Vault


class ReadableSources(SourceStore):
    """Serves one lookup or one batch."""

    def __init__(self, vault: Vault, scope: Scope | None = None) -> None:
        super().__init__(vault.db, scope)
        self._filter = filter_of(vault)

    def memorable(self, keys: Iterable[int]) -> list[IndexedSource]:
        return self._readable(super().memorable(keys))

    def pages(self, attachment_ids: Iterable[int]) -> list[IndexedSource]:
        return self._readable(super().pages(attachment_ids))

    def passages(self, passages: Iterable[Passage]) -> Iterator[Passage]:
        """One of a text that has lost sentences gives way to the best match in what is left."""
        for passage in passages:
            if (source := self._read(passage.source)) == passage.source:
                yield passage
            elif source:
                left = cut_and_match(source, list(passage.held), {})
                best = max(left, key=lambda each: (len(each.held), -abs(each.start - passage.start)))
                yield replace(best, score=passage.score)

    def _readable(self, sources: list[IndexedSource]) -> list[IndexedSource]:
        return list(filter(None, map(self._read, sources)))

    def _read(self, source: IndexedSource) -> IndexedSource | None:
        if source.kind == Kind.FACT or not (source.name or self._filter.terms_held(source.text, _voice(source))):
            return source
        by_chat = source.kind in (Kind.DIGEST, Kind.THREAD)
        place = Place(chat_id=source.chat_id or 0) if by_chat else Place(source.message_id or 0)
        place, voice = OLDEST if source.imported else place, _voice(source)
        text, name = (self._filter.text(each, voice, place) for each in (source.text, source.name))
        return replace(source, text=text, name=name) if text else None


def _voice(source: IndexedSource) -> Voice:
    return "document" if source.name else "user" if source.role == "user" else "assistant"
