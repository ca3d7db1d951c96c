"""What a chat model's file says about it, read without loading the model."""

import re
from dataclasses import dataclass
from pathlib import Path

from inglenook.models.errors import ModelDamaged, ModelMissing, NotAChatModel
from inglenook.models.footprint import Layers, lookup_bytes
from inglenook.models.gguf_header import Header, read_header
from inglenook.models.machine import total_memory

FULL_CONTEXT, SMALL_CONTEXT = 8192, 4096
# With this much or less, the whole app is to stay under 3.5 GB.
_LITTLE_MEMORY = 8 * 2**30
# How many chats of a recurrent model the engine holds at once.
RECURRENT_CHATS = 4

_SPLIT_NAME = re.compile(r"(?P<stem>.*)-\d{5}-of-(?P<count>\d{5})\.gguf")
_OTHER_TYPES = {
    "adapter": "a LoRA adapter, which only adjusts another model",
    "mmproj": "an image projector, which only accompanies a model",
}


@dataclass(frozen=True)
class ModelInfo:
    """For a split model, `path` is the first part and `size` covers all. `chat_template` is empty if there is none.

    `lookup_bytes` of the size never go to a graphics card. `state_bytes` is for each sequence of a recurrent model.
    """

    path: Path
    name: str
    architecture: str
    trained_context: int
    fingerprint: str
    chat_template: str = ""
    bos_token: str = ""
    eos_token: str = ""
    size: int = 0
    cache_bytes_per_token: int = 0
    layers: int = 0
    lookup_bytes: int = 0
    state_bytes: int = 0

    def cache_bytes(self, context_size: int) -> int:
        return self.cache_bytes_per_token * context_size + self.state_bytes * RECURRENT_CHATS


def read_model_info(path: Path) -> ModelInfo:
    """Raises `ModelMissing`, `ModelDamaged` or `NotAChatModel`. `path` may be any part of a split model."""
    parts = _all_parts(read_header(path))
    header = parts[0]
    if kind := _other_kind(parts):
        raise NotAChatModel(f"{path.name} cannot chat: it is {kind}. Choose a chat or “instruct” model instead.")
    architecture, layers = header.text("general.architecture"), Layers(header)
    return ModelInfo(
        path=header.path,
        name=" ".join(header.text("general.name").split())[:80] or header.path.stem,
        architecture=architecture,
        trained_context=header.number(f"{architecture}.context_length") or SMALL_CONTEXT,
        fingerprint=header.fingerprint[:8] + parts[-1].fingerprint[8:],
        chat_template=header.text("tokenizer.chat_template"),
        bos_token=_special_token(header, "bos"),
        eos_token=_special_token(header, "eos"),
        size=sum(part.size for part in parts),
        cache_bytes_per_token=layers.cache_bytes_per_token(),
        layers=header.number(f"{architecture}.block_count"),
        lookup_bytes=lookup_bytes({name: size for part in parts for name, size in part.tensor_bytes.items()}),
        state_bytes=layers.state_bytes(),
    )


def context_size_for(info: ModelInfo) -> int:
    """The full context where its cache is a modest share of memory; never more than the model was trained on."""
    memory, cache = total_memory(), info.cache_bytes(FULL_CONTEXT)
    share = 1 / 7 if memory > _LITTLE_MEMORY else 1 / 16
    fits = cache <= memory * share and info.size + cache <= memory * 0.6
    return min(FULL_CONTEXT if fits else SMALL_CONTEXT, info.trained_context)


def _all_parts(picked: Header) -> list[Header]:
    count = picked.number("split.count")
    if count <= 1:
        return [picked]
    name = _SPLIT_NAME.fullmatch(picked.path.name)
    if not name or int(name["count"]) != count:
        raise ModelDamaged(
            f"{picked.path.name} is one of {count} parts of a model, but it has been renamed. "
            f"Give the parts their original names, which end like -00001-of-{count:05}.gguf."
        )
    paths = [picked.path.with_name(f"{name['stem']}-{n:05}-of-{count:05}.gguf") for n in range(1, count + 1)]
    for path in paths:
        if not path.exists():
            raise ModelMissing(f"This model comes in {count} parts and {path.name} is missing. Put it beside the rest.")
    return [picked if path == picked.path else read_header(path) for path in paths]


def _other_kind(parts: list[Header]) -> str | None:
    """What the file is, if it is not a chat model."""
    header = parts[0]
    architecture = header.text("general.architecture")
    tensors = [name for part in parts for name in part.tensor_bytes]
    if kind := _OTHER_TYPES.get("mmproj" if architecture == "clip" else header.text("general.type")):
        return kind
    if not tensors:
        return "a vocabulary with no weights"
    pools = header.number(f"{architecture}.pooling_type") > 0
    if pools or "bert" in architecture or header.values.get(f"{architecture}.attention.causal") is False:
        return "an embedding model, made for search"
    if "tokenizer.ggml.tokens" not in header.values or any(name.startswith("enc.") for name in tensors):
        return "a model for something else, such as pictures, speech or translation"
    return None


def _special_token(header: Header, name: str) -> str:
    found = header.array("tokenizer.ggml.tokens", header.number(f"tokenizer.ggml.{name}_token_id", -1), 1)
    return str(found[0]) if found else ""
