"""The models as the app uses them. Each runs in llama.cpp in a process of its own, started on demand."""

import threading
import time
import zlib
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from inglenook.engine import graphics, tasks
from inglenook.engine.interface import EngineError, Generation, GraphicsFailed, Piece, Priority, Question, Request
from inglenook.engine.process import CLOSED, ChildProcess
from inglenook.errors import Cancelled
from inglenook.models.bundled import check_model_file
from inglenook.models.gguf_header import read_header
from inglenook.models.info import ModelInfo
from inglenook.models.memory_fit import load_warning
from inglenook.work import Work

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

FREE_AFTER_SECONDS = 1800.0
FREE_TUNED_AFTER_SECONDS = 10.0
# How long a graphics driver gets to list its devices. To load a model it gets several times that, and time to read it.
DRIVER_SECONDS = 45.0
_SLOWEST_DISK_BYTES = 20e6
_LOCK_POLL_SECONDS = 0.05
_GPU_FAILED = (
    "The graphics card could not run the model, so it runs on the processor, which is slower. "
    "Update the graphics driver, or switch off “Use the graphics card” in Settings (inglenook models gpu off)."
)


class _Host:
    """Keeps a child with a model loaded, and starts another when that one is gone. A long idle one is ended."""

    def __init__(self, child: ChildProcess | None = None) -> None:
        self._child = child
        self._loaded = self._closed = False
        self._starting = threading.Lock()

    @property
    def pid(self) -> int | None:
        """The child's process id, while it runs."""
        child = self._child
        return child.pid if child and child.alive else None

    def close(self) -> None:
        """Free the model and its caches for good, so that work still in hand cannot load it beside its successor."""
        self._closed = True
        self._end_child()

    def _end_child(self) -> None:
        if child := self._child:
            child.close()

    def _load(self, work: Work) -> None:
        raise NotImplementedError

    def _new_child(self) -> ChildProcess:
        return ChildProcess()

    def _idle_limit(self) -> float:
        return FREE_AFTER_SECONDS

    def _running(self) -> ChildProcess:
        if self._closed:
            raise Cancelled(CLOSED)
        if not (self._child and self._child.alive):
            self._loaded = False
            self._child = self._new_child()
        return self._child

    def _ready(self, work: Work | None) -> ChildProcess:
        work = work or Work()
        while not self._starting.acquire(timeout=_LOCK_POLL_SECONDS):
            work.report("Loading the model")
            work.check()
        try:
            child = self._running()
            child.last_used = time.monotonic()
            if self._loaded:
                return child
            work.report("Loading the model")
            try:
                self._load(work)
            except EngineError:
                self._end_child()
                raise
            self._loaded = True
            child = cast(ChildProcess, self._child)
            threading.Thread(target=self._free_when_idle, args=[child], name="engine-idle", daemon=True).start()
            return child
        finally:
            self._starting.release()

    def _free_when_idle(self, child: ChildProcess) -> None:
        while child.alive:
            child.wait(self._idle_limit() - child.idle_seconds)
            with self._starting:
                if child.idle_seconds >= self._idle_limit():
                    child.close()


class ProcessEngine(_Host):
    """Implements `LocalEngine` and `PromptCache`. `child` is a process that was started early.

    `warn` is told if memory is short, or if the graphics card fails and the model moves to the processor for good.
    """

    def __init__(
        self,
        info: ModelInfo,
        context_size: int,
        warn: Callable[[str], None] = lambda text: None,
        child: ChildProcess | None = None,
        use_gpu: bool = True,
    ) -> None:
        super().__init__(child)
        self._warn, self._use_gpu = warn, use_gpu
        self.info = info
        self.context_size = context_size
        self._on_gpu = self._gpu_failed = False

    def load(self, work: Work | None = None) -> None:
        self._ready(work)

    def generate(
        self, request: Request, on_piece: Callable[[Piece], None] | None = None, work: Work | None = None
    ) -> Generation:
        so_far = Generation("", "stopped")

        def on_event(event: object) -> None:
            nonlocal so_far
            so_far = _extended(so_far, event)
            if on_piece and isinstance(event, Piece):
                on_piece(event)

        try:
            figures: Generation = self._run(tasks.Generate(_plain(request)), work, on_event)
        except Cancelled:
            # If the model was closed, only streamed text is kept: half a recap would pass for a whole one.
            if not (on_piece or (work and work.cancelled)):
                raise
            return so_far
        return replace(figures, text=so_far.text, reasoning=so_far.reasoning)

    def choose(self, request: Request, options: Sequence[str], work: Work | None = None) -> list[float]:
        return list(self._run(tasks.Choose(_plain(request), tuple(options)), work))

    def read_ahead(self, request: Request, work: Work | None = None, unfinished: bool = False, most: int = 0) -> bool:
        """Cancelling `work` keeps what was read and raises nothing."""
        with suppress(Cancelled):
            return bool(self._run(tasks.ReadAhead(_plain(request), unfinished, most), work))
        return False

    def save_snapshot(self, request: Request, to: Path, work: Work | None = None, read: bool = True) -> bool:
        if not (read or (self.pid and self._loaded)):
            return False
        return bool(self._run(tasks.SaveSnapshot(_plain(request), to, read), work))

    def clear_caches(self, keep: Sequence[Request] = ()) -> None:
        child = self._child
        if child and child.alive and self._loaded:
            try:
                child.call(tasks.ClearCaches(tuple(map(_plain, keep))))
            except (EngineError, Cancelled):
                child.close()  # That destroys them too.

    def _run(self, task: tasks.Task, work: Work | None, on_event: Callable[[object], None] | None = None) -> Any:
        child = self._ready(work)
        try:
            return child.call(task, work, on_event)
        except EngineError as error:
            if isinstance(error, GraphicsFailed) or (self._on_gpu and child.crashed):
                self._give_up_gpu()
                graphics.note_failure()
                child.close(error)
            raise

    def _load(self, work: Work) -> None:
        check_model_file(self.info.path, work)
        work.report("Loading the model")
        load = tasks.LoadChatModel(self.info, self.context_size, use_gpu=False)
        if self._use_gpu and graphics.is_avoided():
            self._give_up_gpu()
        try:
            backend = _ask_driver(self._running(), tasks.DescribeBackend(), work) if self._use_gpu else None
            if backend and backend.has_graphics:
                self._check_memory(backend.graphics_memory)
                patience = 4 * DRIVER_SECONDS + self.info.size / _SLOWEST_DISK_BYTES
                _ask_driver(self._running(), replace(load, use_gpu=True), work, patience)
                self._on_gpu = True
                graphics.forget_failure()
                return
            if backend:  # The driver answers, and there is no card to fail.
                graphics.forget_failure()
        except EngineError:
            self._give_up_gpu()
            self._end_child()
        self._check_memory()
        self._running().call(load, work)
        # Only now is it clear that the fault was not the model's.
        if self._gpu_failed:
            self._gpu_failed = False
            if graphics.is_avoided():
                self._warn(graphics.last_failure())
            else:
                graphics.note_failure()
                self._warn(_GPU_FAILED)

    def _check_memory(self, graphics_memory: int = 0) -> None:
        if warning := load_warning(self.info, self.context_size, graphics_memory):
            self._warn(warning)

    def _new_child(self) -> ChildProcess:
        if self._on_gpu and self._child and self._child.crashed:
            self._give_up_gpu()
        return ChildProcess(self._use_gpu)

    def _give_up_gpu(self) -> None:
        self._use_gpu, self._on_gpu, self._gpu_failed = False, False, True


class ProcessEmbedder(_Host):
    """Implements `Embedder` for e5, which was trained with a prefix on every text."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path = path

    @cached_property
    def name(self) -> str:
        return f"{self.path.stem}-{read_header(self.path).fingerprint}"

    def embed_tuned(self, texts: Sequence[str], adapter: Path) -> "NDArray[np.float32]":
        return cast(
            "NDArray[np.float32]", self._ready(None).call(tasks.Embed(tuple(texts), Priority.CHAT, adapter), None)
        )

    def embed_passages(self, texts: Sequence[str], work: Work | None = None) -> "NDArray[np.float32]":
        return self._embed("passage: ", texts, Priority.BACKGROUND, work)

    def embed_queries(self, texts: Sequence[str]) -> "NDArray[np.float32]":
        return self._embed("query: ", texts, Priority.CHAT, None)

    def run(self, task: tasks.Task, work: Work | None = None) -> Any:
        return self._ready(work).call(task, work)

    def _embed(self, prefix: str, texts: Sequence[str], priority: Priority, work: Work | None) -> "NDArray[np.float32]":
        task = tasks.Embed(tuple(prefix + text for text in texts), priority)
        return cast("NDArray[np.float32]", self.run(task, work))

    def _load(self, work: Work) -> None:
        check_model_file(self.path, work)
        self._running().call(tasks.LoadEmbedder(self.path), work)


class ProcessRanker:
    """Implements `Ranker`, in the process of `host`."""

    def __init__(self, path: Path, host: ProcessEmbedder) -> None:
        self.path, self.host = path, host

    def scores(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        check_model_file(self.path, Work())
        return list(self.host.run(tasks.Rerank(self.path, tuple(pairs))))


class ProcessTunedModel(_Host):
    """Implements `TunedModel`. `adapters` is a folder with a GGUF file for each."""

    def __init__(self, path: Path, adapters: Path) -> None:
        super().__init__()
        self.path, self._adapters = path, adapters

    @cached_property
    def name(self) -> str:
        checksums = (zlib.crc32(adapter.read_bytes()) for adapter in sorted(self._adapters.glob("*.gguf")))
        return "-".join([read_header(self.path).fingerprint, *map(hex, checksums)])

    def weigh(self, question: Question, words: Sequence[str], work: Work) -> list[float]:
        return list(self._ready(work).call(tasks.Weigh(question, tuple(words)), work))

    def write(self, question: Question, max_tokens: int, work: Work) -> list[tuple[str, float]]:
        return list(self._ready(work).call(tasks.Write(question, max_tokens), work))

    def _idle_limit(self) -> float:
        return FREE_TUNED_AFTER_SECONDS

    def _load(self, work: Work) -> None:
        check_model_file(self.path, work)
        self._running().call(tasks.LoadTunedModel(self.path, self._adapters), work)


def describe_backend(use_gpu: bool = True) -> dict[str, str]:
    """llama.cpp's version, the back end that it chooses, and its devices. Raises `EngineError` if it cannot run."""
    if use_gpu and not graphics.last_failure():
        with closing(ChildProcess(graphics=True)) as child, suppress(EngineError):
            return dict(_ask_driver(child, tasks.DescribeBackend(), Work()).details)
    with closing(ChildProcess()) as child:
        found: tasks.Backend = child.call(tasks.DescribeBackend())
    failure = graphics.last_failure() or "Its driver failed. Update it."
    return found.details | {"Graphics card": failure if use_gpu else "Switched off in Settings"}


def _ask_driver(child: ChildProcess, task: tasks.Task, work: Work, seconds: float = 0) -> Any:
    """A graphics driver that never answers counts as one that crashed."""
    deadline = time.monotonic() + (seconds or DRIVER_SECONDS)
    patient = work.for_as_long_as(lambda: not work.cancelled and time.monotonic() < deadline)
    try:
        return child.call(task, patient)
    except Cancelled:
        if time.monotonic() < deadline:
            if isinstance(task, tasks.LoadChatModel):
                child.close()  # It would load on, and the next question would wait behind it and seem to hang.
            raise
        graphics.note_failure(hung=True)
        raise EngineError("The graphics driver did not answer. Update it.") from None


def _plain(request: Request) -> Request:
    return replace(request, turns=tuple(request.turns))


def _extended(reply: Generation, event: object) -> Generation:
    match event:
        case tasks.PromptRead(prompt_tokens, reused_tokens):
            return replace(reply, prompt_tokens=prompt_tokens, reused_tokens=reused_tokens)
        case Piece(text, reasoning=True):
            return replace(reply, reasoning=reply.reasoning + text, reply_tokens=reply.reply_tokens + 1)
        case Piece(text):
            return replace(reply, text=reply.text + text, reply_tokens=reply.reply_tokens + 1)
    return reply
