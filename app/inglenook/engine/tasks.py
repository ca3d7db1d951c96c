"""What passes between the app and an engine process: pickles over the child's standard input and output."""

from dataclasses import dataclass
from pathlib import Path

from inglenook.engine.interface import Priority, Question, Request
from inglenook.models.info import ModelInfo

# llama.cpp's own switch for a Vulkan that is built in. With it set, an engine process loads no graphics back end.
PROCESSOR_ONLY = "GGML_DISABLE_VULKAN"


@dataclass(frozen=True)
class DescribeBackend:
    pass


@dataclass(frozen=True)
class Backend:
    """`details` are for people to read. `graphics_memory` is the free bytes that cards add to the machine's own."""

    details: dict[str, str]
    has_graphics: bool = False
    graphics_memory: int = 0


@dataclass(frozen=True)
class Vet:
    path: Path


@dataclass(frozen=True)
class LoadChatModel:
    info: ModelInfo
    context_size: int
    use_gpu: bool


@dataclass(frozen=True)
class LoadEmbedder:
    path: Path


@dataclass(frozen=True)
class LoadTunedModel:
    path: Path
    adapters: Path


@dataclass(frozen=True)
class Weigh:
    question: Question
    words: tuple[str, ...]


@dataclass(frozen=True)
class Write:
    question: Question
    max_tokens: int


@dataclass(frozen=True)
class Generate:
    request: Request


@dataclass(frozen=True)
class Choose:
    request: Request
    options: tuple[str, ...]


@dataclass(frozen=True)
class ReadAhead:
    request: Request
    unfinished: bool = False
    most: int = 0


@dataclass(frozen=True)
class SaveSnapshot:
    request: Request
    to: Path
    read: bool = True


@dataclass(frozen=True)
class ClearCaches:
    keep: tuple[Request, ...] = ()


@dataclass(frozen=True)
class Embed:
    texts: tuple[str, ...]
    priority: Priority
    adapter: Path | None = None


@dataclass(frozen=True)
class Rerank:
    """For the embedder's process, which loads the ranker at `path` when it is first asked."""

    path: Path
    pairs: tuple[tuple[str, str], ...]


PromptTask = Generate | Choose | ReadAhead | SaveSnapshot
ChatTask = PromptTask | ClearCaches
Task = DescribeBackend | Vet | LoadChatModel | LoadEmbedder | LoadTunedModel | ChatTask | Embed | Rerank | Weigh | Write


@dataclass(frozen=True)
class PromptRead:
    """Sent ahead of a reply, so that one that is stopped still has its figures."""

    prompt_tokens: int
    reused_tokens: int


@dataclass(frozen=True)
class Done:
    """A task's last message: its result, or the error to raise."""

    result: object = None
    error: Exception | None = None
