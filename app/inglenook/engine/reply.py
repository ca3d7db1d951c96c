"""Turning a reply's bytes into whole characters, with its reasoning set apart."""

import codecs
from collections.abc import Iterator

from inglenook.engine.interface import Piece
from inglenook.engine.template import ThinkingTags


class ReplyStream:
    """Holds text back only while it could still turn out to be a tag or a stop.

    Reasoning can only open a reply, so an answer may mention the tags freely. With `verbatim`, the reply continues
    an opening or follows a grammar, and its leading space is kept.
    """

    def __init__(self, tags: ThinkingTags, thinking: bool, stops: tuple[str, ...], verbatim: bool) -> None:
        self.stopped = False
        self._tags = tags
        self._stops = stops
        self.thinking = thinking
        self._may_think = not (thinking or verbatim)
        self._at_start = not verbatim
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._held = ""

    def feed(self, data: bytes, control: bool = False) -> Iterator[Piece]:
        """A control token's text is dropped unless it belongs to a thinking tag."""
        text = self._decoder.decode(data)
        awaited = self._tags.end if self.thinking else self._tags.start if self._may_think else ""
        if not control or text in awaited:
            self._held += text
            yield from self._release()

    def end_thinking(self) -> Iterator[Piece]:
        """The reasoning is cut off here, and what follows is the answer."""
        yield from self._emit(len(self._held))
        self._decoder.reset()
        self.thinking, self._at_start = False, True

    def finish(self) -> Iterator[Piece]:
        """What is still held. Half a character, left by the token limit, is dropped."""
        if not self.stopped:
            yield from self._emit(len(self._held))

    def _release(self) -> Iterator[Piece]:
        if self._at_start:
            self._held = self._held.lstrip()
        if self._may_think:
            if self._held.startswith(self._tags.start):
                self._held, self.thinking = self._held.removeprefix(self._tags.start).lstrip(), True
            elif self._tags.start.startswith(self._held):
                return
            self._may_think = False
        endings = (self._tags.end,) if self.thinking else self._stops
        found = [self._held.index(ending) for ending in endings if ending in self._held]
        if not found:
            yield from self._emit(self._safe_length(endings))
            return
        yield from self._emit(min(found))
        if self.thinking:
            self._held, self.thinking, self._at_start = self._held.removeprefix(self._tags.end), False, True
            yield from self._release()
        else:
            self.stopped = True

    def _safe_length(self, endings: tuple[str, ...]) -> int:
        starts = range(len(self._held))
        return next((at for at in starts if any(end.startswith(self._held[at:]) for end in endings)), len(self._held))

    def _emit(self, length: int) -> Iterator[Piece]:
        text, self._held = self._held[:length], self._held[length:]
        if text:
            self._at_start = False
            yield Piece(text, self.thinking)
