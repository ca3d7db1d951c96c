"""A chat model's tasks, as steps that the scheduler can interleave."""

import time
from collections.abc import Callable, Generator
from contextlib import closing
from typing import Literal

import llama_cpp
import numpy as np
from numpy.typing import NDArray

from inglenook.engine import tasks
from inglenook.engine.interface import EngineError, Generation, Priority, PromptTooLong, Request
from inglenook.engine.native import Model
from inglenook.engine.reply import ReplyStream
from inglenook.engine.sampling import Sampler
from inglenook.engine.slots import CHAT_SLOT, SlotPool, common_prefix
from inglenook.engine.template import ChatTemplate, Prompt
from inglenook.engine.tokens import PromptTokenizer
from inglenook.work import Progress

_CPU_BATCH, _GPU_BATCH, _BACKGROUND_BATCH = 128, 512, 64
_CHAT_SEQUENCES, _SIDE_SEQUENCES = 8, 12
# Each sequence of a recurrent model costs a whole state, tens of megabytes, whether it is used or not.
_RECURRENT_CHAT_SEQUENCES = 2
# Longer than any token, so that a hopeless prompt is refused without the time it would take to tokenise.
_MOST_CHARACTERS_PER_TOKEN = 128


class ChatRunner:
    """Chats live in the main pool. Background tasks get a side pool, made when first needed and freed when idle."""

    def __init__(self, load: tasks.LoadChatModel, interrupted: Callable[[], bool]) -> None:
        self._model = Model(load.info.path, load.info.name, load.use_gpu)
        self._size = load.context_size
        self._interrupted = interrupted
        self._template = ChatTemplate(load.info)
        self._tokenizer = PromptTokenizer(self._model, load.info.chat_template)
        self._batch_size = _GPU_BATCH if load.use_gpu else _CPU_BATCH
        sequences = _RECURRENT_CHAT_SEQUENCES if self._model.recurrent else _CHAT_SEQUENCES
        self._main = SlotPool(self._model, self._size, sequences, self._batch_size)
        self._side: SlotPool | None = None

    def run(self, task: tasks.ChatTask) -> Generator[object, None, object]:
        match task:
            case tasks.Generate(request):
                return (yield from self._generate(request))
            case tasks.Choose(request, options):
                return (yield from self._choose(request, options))
            case tasks.ReadAhead(request):
                tokens = self._tokenize(self._prompt(request))
                yield from self._read_prompt(request, tokens, self._place(request, len(tokens)))
            case tasks.ClearCaches():
                self._main.clear()
                self._free_side()
        return None

    def drop(self, slot: str) -> None:
        for pool in filter(None, (self._main, self._side)):
            pool.drop(slot)

    def tidy(self, idle_seconds: float) -> float | None:
        """Free the side pool if it has been idle that long. Returns when to ask again, if ever."""
        if self._side and (left := self._side.last_used + idle_seconds - time.monotonic()) > 0:
            return left
        self._free_side()
        return None

    def _free_side(self) -> None:
        if self._side:
            self._side.clear()
            self._side.context.close()
            self._side = None

    def _pool(self, main: bool) -> SlotPool:
        if main:
            return self._main
        self._side = self._side or SlotPool(self._model, self._size, _SIDE_SEQUENCES, self._batch_size)
        return self._side

    def _place(self, request: Request, tokens: int) -> bool:
        """Whether a request goes in the main pool. An urgent one that is no chat does if it leaves the chat whole."""
        if tokens > self._size:
            raise PromptTooLong(tokens - self._size)
        if request.slot.startswith(CHAT_SLOT):
            return True
        return request.priority == Priority.CHAT and self._main.has_room_beside_chat(tokens)

    def _prompt(self, request: Request, more: str = "") -> Prompt:
        return self._template.prompt(request.turns, request.opening + more, request.think and not request.grammar)

    def _tokenize(self, prompt: Prompt) -> list[int]:
        characters = sum(map(len, prompt.parts))
        if characters > self._size * _MOST_CHARACTERS_PER_TOKEN:
            raise PromptTooLong(characters // 4 - self._size)
        return self._tokenizer.tokenize(prompt)

    def _read_prompt(
        self, request: Request, tokens: list[int], main: bool
    ) -> Generator[object, None, tuple[NDArray[np.float32], int]]:
        """Returns the logits after the prompt, and how many of its tokens were cached."""
        reused = self._pool(main).begin(request.slot, tokens)
        yield tasks.PromptRead(len(tokens), reused)
        yield Progress("Reading", 0, len(tokens) - reused)
        logits = yield from self._read(request, tokens, main, reused)
        yield Progress("Reading", len(tokens) - reused, len(tokens) - reused)
        return logits, reused

    def _read(
        self, request: Request, tokens: list[int], main: bool, known: int
    ) -> Generator[object, None, NDArray[np.float32]]:
        limit = self._batch_size if request.priority == Priority.CHAT else _BACKGROUND_BATCH
        while True:
            pool = self._pool(main)
            held = pool.advance(request.slot, tokens, limit, self._interrupted)
            if held == len(tokens):
                return pool.context.logits()
            known = min(known, held)
            yield Progress("Reading", held - known, len(tokens) - known)

    def _generate(self, request: Request) -> Generator[object, None, Generation]:
        prompt = self._prompt(request)
        tokens = self._tokenize(prompt)
        main, prompt_tokens = self._place(request, len(tokens) + request.max_tokens), len(tokens)
        stream = ReplyStream(
            self._template.tags, prompt.thinking, prompt.stops, bool(request.opening or request.grammar)
        )
        finish: Literal["complete", "length"] = "length"
        with closing(Sampler(self._model, request.temperature, request.grammar)) as sampler:
            logits, reused = yield from self._read_prompt(request, tokens, main)
            started, steps = time.perf_counter(), 0
            for steps in range(request.max_tokens):
                if steps:
                    yield None
                    logits = yield from self._read(request, tokens, main, len(tokens) - 1)
                token = sampler.pick(logits)
                if not (ended := llama_cpp.llama_vocab_is_eog(self._model.vocab, token)):
                    tokens.append(token)
                    yield from stream.feed(self._model.piece(token), self._tokenizer.is_control(token))
                if ended or stream.stopped:
                    finish = "complete"
                    break
        yield from stream.finish()
        speed = steps / (time.perf_counter() - started) if steps else 0.0
        # The app puts the text together from the pieces.
        return Generation("", finish, "", prompt_tokens, reused, len(tokens) - prompt_tokens, speed)

    def _choose(self, request: Request, options: tuple[str, ...]) -> Generator[object, None, list[float]]:
        """Each option is tokenised with the prompt, as it would be in a reply, and compared where they part."""
        endings = [self._tokenize(self._prompt(request, option)) for option in options]
        shared = min((min(common_prefix(endings[0], ending), len(ending) - 1) for ending in endings), default=0)
        firsts = [ending[shared] for ending in endings]
        if not shared or len(set(firsts)) < len(options):
            raise EngineError("The model was given options that it cannot tell apart. Please report this as a bug.")
        logits, _ = yield from self._read_prompt(request, endings[0][:shared], self._place(request, shared + 1))
        weights = np.exp(logits[firsts].astype(np.float64) - logits[firsts].max())
        return [float(weight) for weight in weights / weights.sum()]
