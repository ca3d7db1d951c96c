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
from inglenook.engine.native import Model, gpu_layers
from inglenook.engine.pools import Pools
from inglenook.engine.prompt_positions import PromptPositions
from inglenook.engine.reply import ReplyStream
from inglenook.engine.sampling import Sampler
from inglenook.engine.slot import common_prefix
from inglenook.engine.slot_pool import Prefill, SlotPool, whole
from inglenook.engine.snapshot_file import open_snapshot
from inglenook.engine.snapshot_saver import SnapshotSaver
from inglenook.engine.speculative_decoding import PromptLookup
from inglenook.engine.template import ChatTemplate, RenderedPrompt
from inglenook.engine.thinking_budget import Allowance, thinking_budget
from inglenook.engine.tokens import PromptTokenizer
from inglenook.work import Progress

# Longer than any token, so that a hopeless prompt is refused without the time it would take to tokenise.
_MOST_CHARACTERS_PER_TOKEN = 128
_TRIAL_TOKENS = 16

Pool = Callable[[], SlotPool]


class ChatRunner:
    def __init__(self, load: tasks.LoadChatModel, interrupted: Callable[[], bool]) -> None:
        info = load.info
        layers = gpu_layers(info, load.context_size) if load.use_gpu else 0
        self._model = Model(info.path, info.name, layers, info.size)
        self._template = ChatTemplate(info)
        self._tokenizer = PromptTokenizer(self._model, info.chat_template)
        self._end_of_thinking = self._model.tokenize(f"\n{self._template.tags.end}\n", controls=True)
        self.pools = Pools(self._model, load, interrupted)
        self._identity = f"{info.fingerprint} {info.size} {load.context_size} {load.use_gpu} {llama_cpp.__version__}"
        self._saver = SnapshotSaver(self._model, self.pools, self._identity, info.cache_bytes_per_token)
        # The last draft that was read to its end, and the logits that follow it.
        self._draft: tuple[list[int], NDArray[np.float32]] | None = None
        if self._model.use_gpu:
            self._try_out()

    def is_reading_for(self, request: Request) -> bool:
        """Whether it does better to wait for the batch under way than to interrupt it. Any thread may ask."""
        try:
            return self.pools.main.is_reading_for(self._lay_out(request)[0])
        except Exception:
            return False  # The request meets the same fault when it runs.

    def run(self, task: tasks.ChatTask) -> Generator[object, None, object]:
        match task:
            case tasks.Generate(request):
                return (yield from self._generate(request))
            case tasks.Choose(request, options):
                return (yield from self._choose(request, options))
            case tasks.ReadAhead():
                return (yield from self._read_ahead(task))
            case tasks.SaveSnapshot(request):
                tokens, positions = self._lay_out(request)
                return (yield from self._saver.save(task, tokens, positions.stable_ends(request.stable)))
            case tasks.ClearCaches(keep):
                self._draft = None
                self.pools.clear([(request.slot, self._lay_out(request)[0]) for request in keep])
        return None

    def _try_out(self) -> None:
        """A driver compiles its shaders on first use, so a broken one shows only once a batch and a token have run."""
        pool = self.pools.main
        for length in (_TRIAL_TOKENS, _TRIAL_TOKENS + 1):
            pool.advance(Prefill("trial", list(range(length))), length, lambda: False)
            if np.isnan(pool.context.logits()).any():
                raise EngineError("The graphics card gave no usable output. Update its driver.")
        pool.clear()

    def _prompt(self, request: Request, more: str = "") -> RenderedPrompt:
        return self._template.prompt(request.turns, request.opening + more, request.think and not request.grammar)

    def _lay_out(self, request: Request, more: str = "") -> tuple[list[int], PromptPositions]:
        prompt, size = self._prompt(request, more), self.pools.main.size
        characters = sum(map(len, prompt.parts))
        if characters > size * _MOST_CHARACTERS_PER_TOKEN:
            raise PromptTooLong(characters // 4 - size)
        tokens = self._tokenizer.tokenize(prompt)
        return tokens, PromptPositions(self._tokenizer, prompt, tokens)

    def _begin(self, request: Request, pool: Pool, prefill: Prefill, positions: PromptPositions) -> int:
        """Returns how many of the prompt's tokens need no reading."""
        if self._model.recurrent:
            prefill.checkpoints = {**prefill.checkpoints, **positions.checkpoints(request.stable)}
        shift_at = positions.window_start() if request.shift else None
        with open_snapshot(request.snapshot, self._identity) as stored:
            return pool().begin(request.slot, prefill.tokens, stored, shift_at)

    def _read_ahead(self, task: tasks.ReadAhead) -> Generator[object, None, bool]:
        request = task.request
        tokens, positions = self._lay_out(request)
        pool, recurrent = self.pools.place(request, len(tokens)), self._model.recurrent
        # A chat that may never be opened takes neither the open one's room, nor one of a recurrent model's few states.
        if request.priority != Priority.CHAT and (recurrent or not pool().has_room_beside_chat(len(tokens), tokens)):
            return True
        end = positions.last_word() if task.unfinished else len(tokens) - recurrent
        # The draft may yet go on, and then this is where it will differ.
        checkpoints = {positions.last_word(): "word"} if recurrent and not task.unfinished else {}
        prefill = Prefill(request.slot, tokens, end, checkpoints)
        reused = self._begin(request, pool, prefill, positions)
        prefill.stop = min(end, reused + (task.most or end))
        context = (yield from self.pools.read(pool, prefill, request.priority, prefill.end - reused)).context
        if prefill.stop == len(tokens):
            self._draft = tokens, context.logits()
        return prefill.stop == end

    def _read_prompt(
        self, request: Request, pool: Pool, tokens: list[int], positions: PromptPositions
    ) -> Generator[object, None, tuple[NDArray[np.float32], int]]:
        """Returns the logits after the prompt, and how many of its tokens were cached."""
        known = self._draft[1].copy() if self._draft and self._draft[0] == tokens else None
        prefill = Prefill(request.slot, tokens if known is None else whole(tokens))
        reused = self._begin(request, pool, prefill, positions)
        prefill.tokens, new = tokens, len(tokens) - reused
        yield tasks.PromptRead(len(tokens), reused)
        if known is not None and not new:
            return known, reused
        yield Progress("Reading", 0, new)
        logits = (yield from self.pools.read(pool, prefill, request.priority, new)).context.logits()
        yield Progress("Reading", new, new)
        return logits, reused

    def _allowance(self, request: Request, prompt_tokens: int) -> Allowance:
        """Thinking gets only the room that the prompt and the answer leave."""
        size = self.pools.main.size
        spare = max(0, size - prompt_tokens - request.max_tokens)
        thinking = min(thinking_budget(size), spare) if request.think else 0
        return Allowance(prompt_tokens, request.max_tokens, thinking, len(self._end_of_thinking))

    def _generate(self, request: Request) -> Generator[object, None, Generation]:
        prompt = self._prompt(request)
        tokens, positions = self._lay_out(request)
        prompt_tokens, allowance = len(tokens), self._allowance(request, len(tokens))
        pool = self.pools.place(request, allowance.most)
        stream = ReplyStream(
            self._template.tags, prompt.thinking, prompt.stops, bool(request.opening or request.grammar)
        )
        finish: Literal["complete", "length"] = "length"
        with closing(Sampler(self._model, request.temperature, request.grammar)) as sampler:
            logits, reused = yield from self._read_prompt(request, pool, tokens, positions)
            started, steps, lookup = time.perf_counter(), 0, PromptLookup(tokens)
            # The logits that follow each proposed token, which hold for as long as the proposals come true.
            foreseen: list[tuple[int, NDArray[np.float32]]] = []
            while (left := allowance.left(len(tokens))) > 0:
                if foreseen and foreseen[0][0] == tokens[-1]:
                    logits = foreseen.pop(0)[1]
                elif steps:
                    yield None
                    proposed = lookup.propose(left) if request.speculate and not self._model.recurrent else []
                    prefill = Prefill(request.slot, tokens, speculated=proposed)
                    context = (yield from self.pools.read(pool, prefill, request.priority)).context
                    logits = context.logits(len(proposed))
                    foreseen = [(token, context.logits(len(proposed) - at)) for at, token in enumerate(proposed, 1)]
                token, was_thinking, steps = sampler.pick(logits), stream.thinking, steps + 1
                if not (ended := llama_cpp.llama_vocab_is_eog(self._model.vocab, token)):
                    tokens.append(token)
                    yield from stream.feed(self._model.piece(token), self._tokenizer.is_control(token))
                if stream.thinking and (ended or allowance.must_stop_thinking(len(tokens))):
                    tokens += self._end_of_thinking
                    foreseen, was_thinking = [], True
                    yield from stream.end_thinking()
                elif ended or stream.stopped:
                    finish = "complete"
                    break
                if was_thinking or stream.thinking:
                    allowance.thought_until(len(tokens))
        yield from stream.finish()
        # The first token came with the prompt.
        speed = (steps - 1) / (time.perf_counter() - started) if steps > 1 else 0.0
        # The app puts the text together from the pieces.
        return Generation("", finish, "", prompt_tokens, reused, len(tokens) - prompt_tokens, speed)

    def _choose(self, request: Request, options: tuple[str, ...]) -> Generator[object, None, list[float]]:
        """Each option is tokenised with the prompt, as it would be in a reply, and compared where they part."""
        laid_out = [self._lay_out(request, option) for option in options]
        endings = [tokens for tokens, _ in laid_out]
        shared = min((min(common_prefix(endings[0], ending), len(ending) - 1) for ending in endings), default=0)
        firsts = [ending[shared] for ending in endings]
        if not shared or len(set(firsts)) < len(options):
            raise EngineError("The model was given options that it cannot tell apart. Please report this as a bug.")
        pool = self.pools.place(request, shared + 1)
        logits, _ = yield from self._read_prompt(request, pool, endings[0][:shared], laid_out[0][1])
        weights = np.exp(logits[firsts].astype(np.float64) - logits[firsts].max())
        return [float(weight) for weight in weights / weights.sum()]
