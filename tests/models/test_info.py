import random
from contextlib import suppress
from dataclasses import replace

import pytest
from gguf import GGML_QUANT_SIZES, PoolingType

from inglenook.errors import InglenookError
from inglenook.models import info as info_module
from inglenook.models.errors import ModelDamaged, ModelMissing, NotAChatModel
from inglenook.models.gguf_header import BITS_PER_WEIGHT
from inglenook.models.info import context_size_for, read_model_info
from tests.models.tiny import CHATML, tiny_model


@pytest.fixture
def model(tmp_path):
    return tiny_model(tmp_path / "modèle 小.gguf")


def test_reads_what_the_file_says(model):
    info = read_model_info(model)
    assert (info.name, info.architecture, info.trained_context) == ("Tiny", "llama", 8192)
    assert (info.chat_template, info.eos_token) == (CHATML, "<|im_end|>")
    assert info.cache_bytes_per_token == 2 * 2 * 64 * 2


def test_the_fingerprint_follows_the_weights_and_not_the_name(model, tmp_path):
    fingerprint = read_model_info(model).fingerprint
    assert read_model_info(model.rename(tmp_path / "moved.bin")).fingerprint == fingerprint
    assert read_model_info(tiny_model(tmp_path / "tuned.gguf", seed=1)).fingerprint != fingerprint


def test_a_missing_file_a_folder_and_a_document_each_get_their_own_error(tmp_path):
    with pytest.raises(ModelMissing, match="is missing"):
        read_model_info(tmp_path / "gone.gguf")
    with pytest.raises(NotAChatModel, match="folder"):
        read_model_info(tmp_path)
    (tmp_path / "page.gguf").write_bytes(b"<!doctype html>")
    with pytest.raises(NotAChatModel, match="not a GGUF"):
        read_model_info(tmp_path / "page.gguf")


@pytest.mark.parametrize("length", [0, 3, 20, 1000, 20_000, -1])
def test_a_cut_off_file_is_damaged(model, length):
    model.write_bytes(model.read_bytes()[:length])
    with pytest.raises(ModelDamaged):
        read_model_info(model)


def test_a_corrupt_header_never_raises_anything_but_an_error_for_the_user(model):
    whole, chance, read = model.read_bytes(), random.Random(1), 0
    for _ in range(300):
        at = chance.randrange(4, chance.choice([700, 6000]))
        model.write_bytes(whole[:at] + chance.randbytes(2) + whole[at + 2 :])
        with suppress(InglenookError):
            read += context_size_for(read_model_info(model)) > 0
    assert 0 < read < 300


@pytest.mark.parametrize(
    ("options", "kind"),
    [
        ({"architecture": "bert"}, "embedding"),
        ({"extra": lambda writer: writer.add_pooling_type(PoolingType.LAST)}, "embedding"),
        ({"architecture": "clip"}, "projector"),
        ({"extra": lambda writer: writer.add_type("adapter")}, "LoRA"),
        ({"weights": False}, "vocabulary"),
    ],
)
def test_other_kinds_of_gguf_are_named(tmp_path, options, kind):
    with pytest.raises(NotAChatModel, match=kind):
        read_model_info(tiny_model(tmp_path / "other.gguf", **options))


def test_any_part_of_a_split_model_may_be_picked_but_all_must_be_there(tmp_path):
    tiny_model(tmp_path / "split.gguf", split_max_tensors=8)
    parts = sorted(tmp_path.glob("split-*"))
    assert len(parts) == 3
    assert {read_model_info(part) for part in parts} == {read_model_info(parts[0])}
    with pytest.raises(ModelDamaged, match="renamed"):
        read_model_info(parts[1].rename(tmp_path / "mine.gguf"))
    with pytest.raises(ModelMissing, match="00002-of-00003"):
        read_model_info(parts[2])


@pytest.mark.parametrize(("gigabytes", "trained", "size"), [(8, 8192, 4096), (16, 32768, 8192), (16, 2048, 2048)])
def test_the_context_follows_memory_and_training(model, monkeypatch, gigabytes, trained, size):
    monkeypatch.setattr(info_module, "total_memory", lambda: gigabytes * 2**30)
    starter = replace(read_model_info(model), size=10**9, cache_bytes_per_token=192 * 1024, trained_context=trained)
    assert context_size_for(starter) == size


@pytest.mark.parametrize(("gibibytes", "size"), [(6.9, 4096), (8, 4096), (11.5, 8192)])
def test_the_recommended_model_leaves_room_on_a_small_laptop(model, monkeypatch, gibibytes, size):
    monkeypatch.setattr(info_module, "total_memory", lambda: gibibytes * 2**30)
    assert context_size_for(replace(read_model_info(model), size=1.9e9, cache_bytes_per_token=72 * 1024)) == size


def test_tensor_sizes_agree_with_the_gguf_library():
    for kind, bits in BITS_PER_WEIGHT.items():
        block, size = GGML_QUANT_SIZES[kind]
        assert bits == 8 * size / block
