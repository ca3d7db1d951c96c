"""The engine that has a server write the reply."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from inglenook.engine.interface import Generation, Piece, Request
from inglenook.engine.server import faults
from inglenook.engine.server.counting import estimate_turns
from inglenook.engine.server.endpoint import Endpoint
from inglenook.engine.server.listing import ServedModel, find_model
from inglenook.engine.server.stream_assembly import GatheredReply
from inglenook.engine.server.wire import Chunk, extras_of, messages_of, thinks
from inglenook.errors import Cancelled
from inglenook.work import Work

# The server may have to load its model and read the whole prompt before the first word.
FIRST_WORD_SECONDS, NEXT_WORD_SECONDS, FIGURES_SECONDS = 180.0, 45.0, 2.0
# A server that ignores `max_tokens` is cut off at this many characters for each token that it was allowed.
_LONGEST_TOKEN = 64


class ServerEngine:
    """Implements `ChatEngine`. With no `name` it takes the first model. `on_found` hears what the server says of it."""

    def __init__(
        self, endpoint: Endpoint, name: str, on_found: Callable[[ServedModel], None], thinking_room: int
    ) -> None:
        self._thinking_room = thinking_room
        self._endpoint, self._name, self._on_found = endpoint, name, on_found
        self._unwelcome: set[str] = set()
        self._found = self._closed = False

    def load(self, work: Work | None = None) -> None:
        """Check that the server is there and has the model."""
        if not self._found:
            model = find_model(self._endpoint, self._name, self._while_open(work))
            self._name, self._found = model.name, True
            self._on_found(model)

    def generate(
        self, request: Request, on_piece: Callable[[Piece], None] | None = None, work: Work | None = None
    ) -> Generation:
        reply, given, work = GatheredReply(request, on_piece), work, self._while_open(work)
        try:
            if not self._name:
                self.load(work)
            self._write(request, reply, work)
            if thinks(request) and reply.finish == "length" and reply.only_thought:
                reply.restart()
                self._write(replace(request, think=False), reply, work)
        except Cancelled:
            # If the engine was closed, only streamed text is kept: half a recap would pass for a whole one.
            if not (on_piece or (given and given.cancelled)):
                raise
            return reply.generation("stopped")
        except faults.ContextTooSmall as error:
            self._measure(error, request)
            raise
        finally:
            reply.flush()
        if not reply.finish:
            raise faults.cut_off(self._endpoint.host)
        return reply.generation(reply.finish)

    def close(self) -> None:
        self._closed = True

    def _while_open(self, work: Work | None) -> Work:
        given = work or Work()
        return given.for_as_long_as(lambda: not (given.cancelled or self._closed))

    def _write(self, request: Request, reply: GatheredReply, work: Work) -> None:
        """A strict server names the field that it does not know, and is then asked without it."""
        while True:
            extras = {name: value for name, value in extras_of(request).items() if name not in self._unwelcome}
            try:
                return self._stream(request, extras, reply, work)
            except faults.Rejected as error:
                if not (named := {name for name in extras if name in error.complaint}):
                    raise
                self._unwelcome |= named
            except faults.ServerFailed:
                if not reply.finish:
                    raise
                return None  # The answer is whole, and only the figures that follow it are lost.

    def _stream(self, request: Request, extras: dict[str, Any], reply: GatheredReply, work: Work) -> None:
        from inglenook.engine.server.connection import stream_chat

        asked = {
            "model": self._name,
            "messages": messages_of(request),
            "max_tokens": self._most_tokens(request),
            "temperature": request.temperature,
            "extra_body": extras,
        }

        most_characters = _LONGEST_TOKEN * self._most_tokens(request) + len(request.opening)

        def patience() -> float:
            if reply.finish:
                return FIGURES_SECONDS
            return NEXT_WORD_SECONDS if reply.received else FIRST_WORD_SECONDS

        work.report("Waiting for the server")
        with closing(stream_chat(self._endpoint, asked, patience, work)) as chunks:
            for chunk in chunks:
                try:
                    read = Chunk.model_validate(chunk)
                except ValidationError:
                    raise faults.garbled(self._endpoint.host) from None
                reply.add(read)
                # A piece is at least one token.
                if reply.answer_pieces > request.max_tokens or reply.received > most_characters:
                    reply.finish = "length"
                    return

    def _most_tokens(self, request: Request) -> int:
        """A server has one limit for both thinking and answer. A short one stays as it is, for the server to keep."""
        room = self._thinking_room if thinks(request) and request.max_tokens >= self._thinking_room else 0
        return request.max_tokens + room

    def _measure(self, error: faults.ContextTooSmall, request: Request) -> None:
        """Say by how much the prompt must shrink, in our own estimated tokens."""
        estimated = estimate_turns(request.turns)
        error.excess = estimated // 4
        if error.size:
            self._on_found(ServedModel(self._name, error.size))
        if error.size and error.prompt_tokens:
            over = error.prompt_tokens + self._most_tokens(request) - error.size
            error.excess = max(1, over * estimated // error.prompt_tokens)
