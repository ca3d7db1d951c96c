import json

import numpy as np
import pytest
from gguf import GGUFReader, dequantize

from inglenook.errors import Cancelled
from inglenook.models.catalog import STARTER, catalog
from inglenook.models.convert import convert
from inglenook.models.info import read_model_info
from inglenook.work import Work
from tests.models.tiny import CHATML

WIDTH = 256
CONFIG = {
    "model_type": "llama",
    "hidden_size": WIDTH,
    "intermediate_size": WIDTH,
    "num_hidden_layers": 1,
    "num_attention_heads": 2,
    "num_key_value_heads": 2,
    "max_position_embeddings": 512,
    "rope_theta": 1e4,
    "rms_norm_eps": 1e-5,
    "vocab_size": 2,
    "bos_token_id": 0,
}


@pytest.fixture
def weights(tmp_path):
    """Writes a publisher's files, in bfloat16, and returns the weights."""
    shapes = {"embed_tokens": (2, WIDTH), "layers.0.self_attn.q_proj": (WIDTH, WIDTH), "norm": (WIDTH,)}
    random = np.random.default_rng(0)
    values = {name: random.normal(size=shape).astype(np.float32) for name, shape in shapes.items()}
    index, data = {}, b""
    for name, tensor in values.items():
        index[f"model.{name}.weight"] = {"dtype": "BF16", "shape": tensor.shape, "data_offsets": [len(data)]}
        data += (tensor.view(np.uint32) >> 16).astype("<u2").tobytes()
    header = json.dumps(index).encode()
    (tmp_path / "model.safetensors").write_bytes(len(header).to_bytes(8, "little") + header + data)
    tokenizer = {"model": {"vocab": {"a": 1, "<end>": 0}, "merges": ["a a"]}, "added_tokens": []}
    settings = dict.fromkeys(("bos_token", "eos_token", "unk_token"), "<end>") | {"chat_template": CHATML}
    for name, content in {"config": CONFIG, "tokenizer": tokenizer, "tokenizer_config": settings}.items():
        (tmp_path / f"{name}.json").write_text(json.dumps(content), encoding="utf-8")
    return values


def test_weights_get_the_standard_types_and_the_rotary_layout(tmp_path, weights):
    convert(catalog()[STARTER], tmp_path, tmp_path / "out.gguf", Work())
    tensors = GGUFReader(tmp_path / "out.gguf").tensors
    assert [tensor.tensor_type.name for tensor in tensors] == ["Q6_K", "Q4_0", "F32"]
    query = dequantize(tensors[1].data, tensors[1].tensor_type)
    assert np.allclose(query[:4], weights["layers.0.self_attn.q_proj"][[0, 64, 1, 65]], atol=0.4)
    assert read_model_info(tmp_path / "out.gguf").eos_token == "<end>"


def test_a_cancelled_conversion_leaves_no_file(tmp_path, weights):
    work = Work(lambda _: work.cancel())
    with pytest.raises(Cancelled):
        convert(catalog()[STARTER], tmp_path, tmp_path / "out.gguf", work)
    assert not (tmp_path / "out.gguf").exists()
