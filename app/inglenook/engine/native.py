"""llama.cpp's model and context, behind Python types. Everything here runs in the engine process."""

import ctypes
from collections.abc import Callable, Iterable
from enum import Enum, auto
from pathlib import Path
from typing import Any, cast

import llama_cpp
import numpy as np
from numpy.typing import NDArray

from inglenook.engine import backend
from inglenook.engine.interface import EngineError, GraphicsFailed
from inglenook.models.info import ModelInfo
from inglenook.models.machine import fitting_layers, total_memory, usable_cores

# Writing is bound by memory bandwidth, which about this many cores saturate.
_MOST_WRITING_THREADS = 8

State = bytes | bytearray


class Decoded(Enum):
    DONE = auto()
    NO_ROOM = auto()
    INTERRUPTED = auto()


def gpu_layers(info: ModelInfo, context_size: int) -> int:
    backend.start()
    needed = info.size - info.lookup_bytes + info.cache_bytes(context_size)
    return fitting_layers(needed, info.layers, backend.free_gpu_memory())


def can_load(path: Path) -> bool:
    """Whether llama.cpp finds every key and tensor that it expects, and no other. It reads no weights."""
    backend.start()
    params = llama_cpp.llama_model_default_params()
    params.n_gpu_layers, params.no_alloc, params.load_mode = 0, True, llama_cpp.LLAMA_LOAD_MODE_NONE
    if handle := llama_cpp.llama_model_load_from_file(str(path).encode(errors="surrogateescape"), params):
        llama_cpp.llama_model_free(handle)
    return bool(handle)


class Model:
    """Loaded for the life of the process. llama.cpp finds the other parts of a split model by their names."""

    def __init__(self, path: Path, name: str, gpu_layers: int = 0, size: int = 0) -> None:
        backend.start()
        params = llama_cpp.llama_model_default_params()
        params.n_gpu_layers = gpu_layers
        if not gpu_layers:
            # Gemma 4's per-layer table is then read from the file a row at a time, as tokens need it.
            params.lazy_mode = llama_cpp.LLAMA_LAZY_MODE_ON
        if not gpu_layers and size < total_memory() / 2:
            # Weights are rearranged for the processor, so a mapped file would be in memory a second time.
            params.load_mode = llama_cpp.LLAMA_LOAD_MODE_NONE
        handle = llama_cpp.llama_model_load_from_file(str(path).encode(errors="surrogateescape"), params)
        vocab = handle and llama_cpp.llama_model_get_vocab(handle)
        if not handle or not vocab:
            raise backend.failure(name, "loaded")
        self.handle, self.vocab, self.name, self.use_gpu = handle, vocab, name, gpu_layers != 0
        self.vocabulary_size = llama_cpp.llama_vocab_n_tokens(vocab)
        self.width = llama_cpp.llama_model_n_embd_out(handle)
        self.trained_context = llama_cpp.llama_model_n_ctx_train(handle)
        self.sliding_window = llama_cpp.llama_model_n_swa(handle)
        self.has_encoder = llama_cpp.llama_model_has_encoder(handle)
        self.recurrent = llama_cpp.llama_model_is_recurrent(handle) or llama_cpp.llama_model_is_hybrid(handle)

    def tokenize(self, text: str, *, controls: bool = False, wrapped: bool = False) -> list[int]:
        """`controls` lets the text spell control tokens; `wrapped` adds those that go around a whole input."""
        data = text.encode(errors="replace")
        buffer = (llama_cpp.llama_token * (len(data) + 8))()
        count = llama_cpp.llama_tokenize(self.vocab, data, len(data), buffer, len(buffer), wrapped, controls)
        if count < 0:  # Normalising the text made it longer.
            buffer = (llama_cpp.llama_token * -count)()
            count = llama_cpp.llama_tokenize(self.vocab, data, len(data), buffer, len(buffer), wrapped, controls)
        return buffer[:count]

    def load_adapter(self, path: Path) -> llama_cpp.llama_adapter_lora_p:
        name = str(path).encode(errors="surrogateescape")
        adapter: llama_cpp.llama_adapter_lora_p | None = llama_cpp.llama_adapter_lora_init(self.handle, name)
        if adapter:
            return adapter
        raise EngineError(f"A part of Inglenook ({path.name}) is missing or damaged. Install Inglenook again.")

    def piece(self, token: int) -> bytes:
        size = -llama_cpp.llama_token_to_piece(self.vocab, token, b"", 0, 0, True)
        buffer = ctypes.create_string_buffer(size)
        llama_cpp.llama_token_to_piece(self.vocab, token, buffer, size, 0, True)
        return buffer.raw


class LlamaContext:
    """A cache of `size` tokens that `sequences` numbered sequences share, and the means to run batches on it.

    llama.cpp overwrites a cell that has slid out of a window, even when there is room, unless two sequences hold it.
    So each sequence of a sliding-window model has a hidden twin with the same cells, and can be rewound to any token.
    """

    def __init__(self, model: Model, size: int, sequences: int, batch_size: int, embeddings: bool = False) -> None:
        self._twins = (sequences,) if model.sliding_window and not (model.recurrent or embeddings) else ()
        sequences += sum(self._twins)
        params = llama_cpp.llama_context_default_params()
        params.n_ctx, params.n_seq_max = size, sequences
        params.n_batch = params.n_ubatch = batch_size
        params.n_threads, params.n_threads_batch = min(usable_cores(), _MOST_WRITING_THREADS), usable_cores()
        params.kv_unified = params.swa_full = params.no_perf = True
        params.offload_kqv = params.op_offload = model.use_gpu
        params.flash_attn_type = llama_cpp.LLAMA_FLASH_ATTN_TYPE_AUTO
        if model.has_encoder:  # T5's position bias rules it out, and llama.cpp aborts instead of noticing.
            params.flash_attn_type = llama_cpp.LLAMA_FLASH_ATTN_TYPE_DISABLED
        params.embeddings = embeddings
        params.n_outputs_max = 0 if embeddings or model.has_encoder else sequences
        handle = llama_cpp.llama_init_from_model(model.handle, params)
        if not handle:
            raise backend.failure(model.name, "loaded")
        self._model, self._handle = model, handle
        self._batch = llama_cpp.llama_batch_init(batch_size, 0, 1)

    def close(self) -> None:
        llama_cpp.llama_batch_free(self._batch)
        llama_cpp.llama_free(self._handle)

    @property
    def memory(self) -> llama_cpp.llama_memory_t:
        return cast(llama_cpp.llama_memory_t, llama_cpp.llama_get_memory(self._handle))

    def decode(
        self, entries: Iterable[tuple[int, int, int, bool]], interrupted: Callable[[], bool] | None = None
    ) -> Decoded:
        """Run one batch of (token, position, sequence, wants output). `interrupted` is polled throughout.

        With a sliding window, a batch must be one run of one sequence.
        """
        batch = self._filled(entries)
        callback = llama_cpp.ggml_abort_callback
        abort = callback(lambda _: interrupted()) if interrupted else callback()
        llama_cpp.llama_set_abort_callback(self._handle, abort, ctypes.c_void_p())
        status = llama_cpp.llama_decode(self._handle, batch)
        llama_cpp.llama_set_abort_callback(self._handle, callback(), ctypes.c_void_p())
        if status < 0 and self._model.use_gpu:
            raise GraphicsFailed("The graphics card failed. Try again, and the model will run on the processor.")
        if status < 0:
            raise backend.failure(self._model.name, "run")
        for twin in self._twins if status == 0 else ():
            sequence = batch.seq_id[0][0]
            llama_cpp.llama_memory_seq_cp(self.memory, sequence, sequence + twin, batch.pos[0], -1)
        return (Decoded.DONE, Decoded.NO_ROOM, Decoded.INTERRUPTED)[status]

    def encode(self, tokens: Iterable[int]) -> None:
        """Run an encoder-decoder's encoder. What is decoded from now on attends to these tokens."""
        if llama_cpp.llama_encode(self._handle, self._filled((token, at, 0, True) for at, token in enumerate(tokens))):
            raise backend.failure(self._model.name, "run")

    def use_adapter(self, adapter: llama_cpp.llama_adapter_lora_p) -> None:
        adapters = (llama_cpp.llama_adapter_lora_p_ctypes * 1)(
            ctypes.cast(adapter, llama_cpp.llama_adapter_lora_p_ctypes)
        )
        if llama_cpp.llama_set_adapters_lora(self._handle, adapters, 1, (ctypes.c_float * 1)(1)):
            raise backend.failure(self._model.name, "run")

    def _filled(self, entries: Iterable[tuple[int, int, int, bool]]) -> llama_cpp.llama_batch:
        batch = self._batch
        for index, (token, position, sequence, output) in enumerate(entries):
            batch.token[index], batch.pos[index], batch.logits[index] = token, position, output
            batch.n_seq_id[index], batch.seq_id[index][0] = 1, sequence
            batch.n_tokens = index + 1
        return cast(llama_cpp.llama_batch, batch)

    def remove(self, sequence: int, start: int = -1, end: int = -1) -> bool:
        """Take a range of positions, by default all, out of a sequence. A recurrent model may refuse."""
        for twin in self._twins:
            llama_cpp.llama_memory_seq_rm(self.memory, sequence + twin, start, end)
        return bool(llama_cpp.llama_memory_seq_rm(self.memory, sequence, start, end))

    def share(self, source: int, target: int, start: int = -1, end: int = -1) -> None:
        """Let `target` hold the cells of a range of `source` too. Nothing is copied."""
        for offset in (0, *self._twins):
            llama_cpp.llama_memory_seq_cp(self.memory, source, target + offset, start, end)

    def state(self, sequence: int, recurrent_part: bool = False) -> State:
        which = llama_cpp.LLAMA_STATE_SEQ_FLAGS_PARTIAL_ONLY if recurrent_part else 0
        state = bytearray(llama_cpp.llama_state_seq_get_size_ext(self._handle, sequence, which))
        if not llama_cpp.llama_state_seq_get_data_ext(self._handle, _pointer(state), len(state), sequence, which):
            raise backend.failure(self._model.name, "run")
        return state

    def set_state(self, sequence: int, state: State, recurrent_part: bool = False) -> bool:
        """False if there is no room for it."""
        which = llama_cpp.LLAMA_STATE_SEQ_FLAGS_PARTIAL_ONLY if recurrent_part else 0
        return bool(llama_cpp.llama_state_seq_set_data_ext(self._handle, _pointer(state), len(state), sequence, which))

    def logits(self, back: int = 0) -> NDArray[np.float32]:
        """A copy of the scores of each token that could follow the last batch, less `back` of its tokens."""
        scores = llama_cpp.llama_get_logits_ith(self._handle, -1 - back)
        return np.ctypeslib.as_array(scores, (self._model.vocabulary_size,)).copy()

    def score(self, sequence: int) -> float:
        """A ranker's one output."""
        return float(llama_cpp.llama_get_embeddings_seq(self._handle, sequence)[0])

    def embedding(self, sequence: int) -> NDArray[np.float32]:
        pooled = llama_cpp.llama_get_embeddings_seq(self._handle, sequence)
        return np.ctypeslib.as_array(pooled, (self._model.width,)).copy()


def _pointer(state: State) -> Any:
    return np.frombuffer(state, np.uint8).ctypes.data_as(ctypes.POINTER(ctypes.c_uint8))
