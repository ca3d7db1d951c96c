"""What we expect a model to take, and where, against what llama.cpp does."""

from dataclasses import replace
from types import SimpleNamespace

import psutil
import pytest
from gguf import GGUFWriter

from inglenook.engine import backend, native
from inglenook.models.footprint import Layers, lookup_bytes
from inglenook.models.gguf_header import read_header
from tests.models import tiny

GIB = 2**30
PROCESSOR, CARD, BUILT_IN = 0, 1, 2


@pytest.mark.parametrize(
    ("devices", "free", "own"),
    [([(BUILT_IN, 16), (CARD, 4)], 4, 4), ([(BUILT_IN, 16)], 16, 0), ([(CARD, 8), (CARD, 4)], 12, 12), ([], 0, 0)],
)
def test_built_in_graphics_count_only_where_there_is_no_card(monkeypatch, devices, free, own):
    def memory(device, free, _total):
        free._obj.value = device[1]

    ggml = SimpleNamespace(ggml_backend_dev_type=lambda device: device[0], ggml_backend_dev_memory=memory)
    monkeypatch.setattr(backend, "load_library", lambda _: ggml)
    monkeypatch.setattr(backend, "_devices", lambda: [*devices, (PROCESSOR, 32)])
    monkeypatch.setattr(backend, "sys", SimpleNamespace(platform="win32"))
    assert (backend.free_gpu_memory(), backend.free_gpu_memory(own_only=True)) == (free, own)


def test_tables_that_stay_off_the_card_leave_room_for_layers(info_of, monkeypatch):
    assert info_of("gemma4").lookup_bytes == 4 * len(tiny.TOKENS) * tiny.PER_LAYER * tiny.LAYERS
    assert lookup_bytes({"token_embd.weight": 5, "output.weight": 7}) == 5
    monkeypatch.setattr(backend, "free_gpu_memory", lambda: 3 * GIB)
    info = replace(info_of("gemma4"), size=3 * GIB, layers=35)
    assert native.gpu_layers(info, 512) == 23
    assert native.gpu_layers(replace(info, lookup_bytes=3 * GIB // 2), 512) == -1


@pytest.mark.skipif(not psutil.LINUX, reason="reads the process's mappings")
@pytest.mark.parametrize(("architecture", "mapped"), [("gemma4", True), ("llama", False)])
def test_only_a_per_layer_table_is_left_in_its_file(tmp_path, architecture, mapped):
    native.Model(path := tiny.tiny_model(tmp_path / "m.gguf", architecture), "Tiny")
    assert (str(path) in {each.path for each in psutil.Process().memory_maps()}) == mapped


@pytest.mark.parametrize("architecture", ["llama", "gemma2", "gemma4", "lfm2", "mamba"])
def test_the_cache_is_as_large_as_the_one_that_llama_cpp_fills(info_of, architecture):
    info = info_of(architecture)
    context, sizes = native.LlamaContext(native.Model(info.path, info.name), 256, 1, 8), []
    for position in range(2):
        context.decode([(position, position, 0, True)])
        sizes.append(len(context.state(0)))
    context.close()
    # A saved state also says where each cell belongs.
    assert 0 <= sizes[1] - sizes[0] - info.cache_bytes_per_token <= 32
    if architecture == "mamba":
        assert 0 <= sizes[0] - info.state_bytes <= 128


def layers_of(path, **values):
    writer = GGUFWriter(path, "some")
    for key, value in values.items():
        add = writer.add_array if isinstance(value, list) else writer.add_uint32
        add(f"some.{key.replace('__', '.')}", value)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.close()
    return Layers(read_header(path))


def test_a_header_shaped_like_gemma_4_26b_takes_220_kib_a_token(tmp_path):
    slides = [True] * 5 + [False]
    layers = layers_of(
        tmp_path / "m.gguf",
        block_count=30,
        attention__head_count_kv=[8 if each else 2 for each in slides] * 5,
        attention__sliding_window_pattern=slides * 5,
        **{f"attention__{part}_length": 512 for part in ("key", "value")},
        **{f"attention__{part}_length_swa": 256 for part in ("key", "value")},
    )
    assert (layers.cache_bytes_per_token(), layers.state_bytes()) == (220 * 1024, 0)


def test_a_hybrid_has_a_cache_in_some_layers_and_a_state_in_the_rest(tmp_path):
    shape = {"block_count": 8, "full_attention_interval": 4, "embedding_length": 64, "attention__head_count": 2}
    layers = layers_of(tmp_path / "m.gguf", **shape, ssm__inner_size=10, ssm__state_size=5, ssm__conv_kernel=1)
    assert (layers.cache_bytes_per_token(), layers.state_bytes()) == (2 * 2 * 2 * 64, 6 * 4 * 50)
