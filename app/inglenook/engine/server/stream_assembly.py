"""Putting a server's chunks together into a reply."""

import time
from collections.abc import Callable, Iterable
from typing import Literal

from inglenook.engine.interface import Generation, Piece, Request
from inglenook.engine.reply import ReplyStream
from inglenook.engine.server.wire import Chunk, TokenUsage
from inglenook.engine.template import ThinkingTags

_TAGS = ThinkingTags("<think>", "</think>")


class GatheredReply:
    """Reasoning comes in a field of its own, or in tags that open the text."""

    def __init__(self, request: Request, on_piece: Callable[[Piece], None] | None) -> None:
        self.finish: Literal["complete", "length"] | None = None
        self.received = self.answer_pieces = 0
        self._on_piece = on_piece
        self._tagged = ReplyStream(_TAGS, False, (), verbatim=bool(request.opening))
        self._echo, self._held = request.opening, ""
        self._pieces: list[Piece] = []
        self._usage = TokenUsage()
        self._first_at = self._last_at = 0.0

    @property
    def only_thought(self) -> bool:
        return bool(self._pieces) and not self.answer_pieces

    def restart(self) -> None:
        """The reasoning is kept, and the answer comes from another request."""
        self.flush()
        self.finish, self.received, self._usage = None, 0, TokenUsage()
        self._tagged = ReplyStream(_TAGS, False, (), verbatim=False)

    def add(self, chunk: Chunk) -> None:
        self._usage = chunk.usage or self._usage
        for choice in (chunk.choices or [])[:1]:
            if choice.delta:
                thought, text = choice.delta.reasoning_content or choice.delta.reasoning or "", choice.delta.content
                self.received += len(thought) + len(text or "")
                self._tell([Piece(thought.encode(errors="replace").decode(), reasoning=True)])
                self._tell(self._tagged.feed(self._after_opening(text or "").encode(errors="replace")))
            if choice.finish_reason and not self.finish:
                self.finish = "length" if choice.finish_reason == "length" else "complete"

    def flush(self) -> None:
        self._tell(self._tagged.finish())

    def generation(self, finish: Literal["complete", "length", "stopped"]) -> Generation:
        self.flush()
        usage, seconds = self._usage, self._last_at - self._first_at
        tokens = usage.completion_tokens or len(self._pieces)
        return Generation(
            "".join(piece.text for piece in self._pieces if not piece.reasoning),
            finish,
            "".join(piece.text for piece in self._pieces if piece.reasoning),
            prompt_tokens=usage.prompt_tokens or 0,
            reused_tokens=(usage.prompt_tokens_details.cached_tokens or 0) if usage.prompt_tokens_details else 0,
            reply_tokens=tokens,
            tokens_per_second=(tokens - 1) / seconds if seconds else 0.0,
        )

    def _after_opening(self, text: str) -> str:
        """Some servers repeat the opening before they go on from it. Others begin afresh, with a capital."""
        if not self._echo:
            return text
        self._held += text
        if self._echo.startswith(self._held) and self._held != self._echo:
            return ""
        echo, self._echo = self._echo, ""
        if self._held.startswith(echo):
            return self._held.removeprefix(echo)
        afresh = self._held[0].isupper() and (echo[-1].islower() or echo[-1] in "0123456789%).,:;!?")
        return f"\n\n{self._held}" if afresh else self._held

    def _tell(self, pieces: Iterable[Piece]) -> None:
        for piece in pieces:
            if not (text := piece.text.replace("\0", "")):
                continue
            self._pieces.append(Piece(text, piece.reasoning))
            self.answer_pieces += not piece.reasoning
            self._last_at = time.monotonic()
            self._first_at = self._first_at or self._last_at
            if self._on_piece:
                self._on_piece(self._pieces[-1])
