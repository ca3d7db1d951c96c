"""Turning a publisher's safetensors into a quantised GGUF, a tensor at a time and with no file in between."""

import ctypes
import json
import math
import os
import re
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from gguf import GGML_QUANT_SIZES, MODEL_ARCH, GGMLQuantizationType, GGUFWriter, LlamaFileType, get_tensor_name_map
from gguf.constants import GGML_QUANT_VERSION
from numpy.typing import NDArray

from inglenook.models.architectures import describe_bert, describe_llama, describe_smollm3, describe_t5, is_ranker
from inglenook.models.catalog import CatalogEntry
from inglenook.models.ggml import load_library
from inglenook.work import Work

_ARCHITECTURES = {
    "llama": (MODEL_ARCH.LLAMA, describe_llama),
    "smollm3": (MODEL_ARCH.SMOLLM3, describe_smollm3),
    "bert": (MODEL_ARCH.BERT, describe_bert),
    "t5": (MODEL_ARCH.T5, describe_t5),
}
_UNUSED = ("embeddings.position_ids", "pooler.", "encoder.embed_tokens.", "decoder.embed_tokens.")
_KEPT_EXACT = ("position_embd.weight", "token_types.weight", "attn_rel_b.weight", "cls.weight", "cls.output.weight")
# A ranker's head, by the names that llama.cpp knows its two layers under.
_RANKER_HEAD = (("classifier.", "classifier.out_proj."), ("bert.pooler.", "classifier."), ("bert.", ""))
# SmolLM3 suffers most from four bits in these. At eight, they add 4% to the file.
_KEPT_FINER = {MODEL_ARCH.SMOLLM3: re.compile(r"\.attn_[kv]\.weight|^blk\.[012]\.ffn_down\.weight")}


@dataclass(frozen=True)
class _Tensor:
    name: str
    shape: tuple[int, ...]
    stored_as: str
    file: Path
    offset: int
    kind: GGMLQuantizationType

    @property
    def size(self) -> int:
        block, block_size = GGML_QUANT_SIZES[self.kind]
        return math.prod(self.shape) // block * block_size


def convert(entry: CatalogEntry, source: Path, target: Path, work: Work) -> None:
    """Convert the verified files in `source`. On any failure `target` is removed."""
    config, tokenizer, settings = (
        json.loads((source / f"{name}.json").read_bytes()) for name in ("config", "tokenizer", "tokenizer_config")
    )
    if (template := source / "chat_template.jinja").is_file():
        settings["chat_template"] = template.read_text(encoding="utf-8")
    architecture, describe = _ARCHITECTURES[config["model_type"]]
    writer = GGUFWriter(target, config["model_type"])
    try:
        writer.add_name(entry.name)
        writer.add_license(entry.licence)
        writer.add_file_type(LlamaFileType[f"MOSTLY_{entry.quantisation}"])
        writer.add_quantization_version(GGML_QUANT_VERSION)
        describe(writer, config, tokenizer, settings)
        kind, shards = GGMLQuantizationType[str(entry.quantisation)], sorted(source.glob("*.safetensors"))
        tensors = [tensor for shard in shards for tensor in _list_tensors(shard, architecture, config, kind)]
        _write_header(writer, [_as_written(tensor, config) for tensor in tensors])
        done, total = 0, sum(tensor.size for tensor in tensors)
        for tensor in tensors:
            work.check()
            values = _read(tensor)
            if "rope_theta" in config:
                values = _rotary_layout(values, tensor.name, config)
            if is_ranker(config) and tensor.name == "token_embd.weight":
                values = _with_second_type(values, tensors)
            writer.write_tensor_data(_quantise(values, _as_written(tensor, config)))
            done += tensor.size
            work.report(f"Preparing {entry.name}", done, total)
        writer.close()
        with target.open("rb+") as written:
            os.fsync(written.fileno())
    except BaseException:
        try:
            writer.close()
        finally:
            target.unlink(missing_ok=True)
        raise


def _list_tensors(
    file: Path, architecture: MODEL_ARCH, config: dict[str, Any], kind: GGMLQuantizationType
) -> list[_Tensor]:
    with file.open("rb") as weights:
        index = json.loads(weights.read(int.from_bytes(weights.read(8), "little")))
        start = weights.tell()
    index.pop("__metadata__", None)
    names = get_tensor_name_map(architecture, config.get("num_hidden_layers") or config["num_layers"])
    tensors = []
    for theirs, stored in index.items():
        for prefix, known_as in _RANKER_HEAD if is_ranker(config) else ():
            theirs = known_as + theirs.removeprefix(prefix) if theirs.startswith(prefix) else theirs
        if not theirs.startswith(_UNUSED):
            name = str(names.get_name(theirs, try_suffixes=(".weight", ".bias")))
            shape, offset = tuple(stored["shape"]), start + stored["data_offsets"][0]
            tensors.append(
                _Tensor(name, shape, stored["dtype"], file, offset, _kind_for(name, shape, architecture, kind))
            )
    return tensors


def _kind_for(
    name: str, shape: tuple[int, ...], architecture: MODEL_ARCH, kind: GGMLQuantizationType
) -> GGMLQuantizationType:
    """Mostly the choices of llama.cpp's own quantiser, for a model whose embedding matrix is also its output layer."""
    if len(shape) == 1 or name.endswith(_KEPT_EXACT):
        return GGMLQuantizationType.F32
    if name == "token_embd.weight" and kind == GGMLQuantizationType.Q4_0:
        return GGMLQuantizationType.Q6_K
    if architecture in _KEPT_FINER and _KEPT_FINER[architecture].search(name):
        return GGMLQuantizationType.Q8_0
    return kind


def _write_header(writer: GGUFWriter, tensors: list[_Tensor]) -> None:
    for tensor in tensors:
        writer.add_tensor_info(tensor.name, tensor.shape, np.dtype(np.float32), tensor.size, raw_dtype=tensor.kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_ti_data_to_file()


def _read(tensor: _Tensor) -> NDArray[np.float32]:
    count = math.prod(tensor.shape)
    if tensor.stored_as == "BF16":  # The upper half of a float32, for which numpy has no type.
        bits = np.fromfile(tensor.file, "<u2", count, offset=tensor.offset).astype(np.uint32)
        bits <<= 16
        return bits.view(np.float32).reshape(tensor.shape)
    return np.fromfile(tensor.file, "<f4", count, offset=tensor.offset).reshape(tensor.shape)


def _rotary_layout(values: NDArray[np.float32], name: str, config: dict[str, Any]) -> NDArray[np.float32]:
    """Transformers rotates the two halves of a head against each other; llama.cpp rotates neighbours."""
    if not name.endswith(("attn_q.weight", "attn_k.weight")):
        return values
    heads = config["num_attention_heads" if "attn_q" in name else "num_key_value_heads"]
    return values.reshape(heads, 2, -1, values.shape[1]).swapaxes(1, 2).reshape(values.shape)


def _as_written(tensor: _Tensor, config: dict[str, Any]) -> _Tensor:
    doubled = is_ranker(config) and tensor.name == "token_embd.weight"
    return replace(tensor, shape=(2 * tensor.shape[0], tensor.shape[1])) if doubled else tensor


def _with_second_type(words: NDArray[np.float32], tensors: list[_Tensor]) -> NDArray[np.float32]:
    """llama.cpp gives every token the question's type. A second copy of each word turns that into the passage's."""
    question, passage = _read(next(tensor for tensor in tensors if tensor.name == "token_types.weight"))
    return np.concatenate([words, words + (passage - question)])


@cache
def _ggml() -> ctypes.CDLL:
    library = load_library("ggml-base")
    pointer, count = ctypes.c_void_p, ctypes.c_int64
    library.ggml_quantize_chunk.argtypes = [ctypes.c_int, pointer, pointer, count, count, count, pointer]
    return library


def _quantise(values: NDArray[np.float32], tensor: _Tensor) -> NDArray[Any]:
    if tensor.kind == GGMLQuantizationType.F32:
        return values
    rows, packed = np.ascontiguousarray(values), np.empty(tensor.size, np.uint8)
    _ggml().ggml_quantize_chunk(tensor.kind, rows.ctypes.data, packed.ctypes.data, 0, *tensor.shape, None)
    return packed
