"""The models that can be downloaded, each pinned by revision and SHA-256."""

import tomllib
from functools import cache
from typing import Literal

from pydantic import BaseModel, ConfigDict

from inglenook.paths import resource

# The recommended model is for computers with enough memory. The starter runs on any, and is the offline edition's.
RECOMMENDED = "smollm3-3b"
STARTER = "smollm2-1.7b"
EMBEDDER = "e5-small"
RANKER = "ranker"
READER = "reader"


class SourceFile(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    name: str
    size: int
    sha256: str


class DownloadSource(BaseModel):
    """With a `quantisation`, the files are safetensors to convert; without, the one file is a ready GGUF."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    repository: str
    revision: str
    files: tuple[SourceFile, ...]
    size: int
    quantisation: Literal["Q4_0", "Q8_0"] | None = None

    @property
    def download_size(self) -> int:
        return sum(file.size for file in self.files)


class CatalogEntry(DownloadSource):
    """The `fallback` is for when the entry's own source refuses, or sends another file."""

    id: str
    role: Literal["chat", "embedding", "ranker", "reader", "test"]
    name: str
    about: str
    licence: str
    memory_gb: int = 0
    fallback: DownloadSource | None = None

    def from_fallback(self) -> "CatalogEntry":
        return self.model_copy(update={**dict(self.fallback or ()), "fallback": None})


@cache
def catalog() -> dict[str, CatalogEntry]:
    """The entries by id. Chat models run from weakest to strongest."""
    listed = tomllib.loads(resource("catalog.toml").read_text(encoding="utf-8"))["model"]
    return {entry.id: entry for entry in map(CatalogEntry.model_validate, listed)}
