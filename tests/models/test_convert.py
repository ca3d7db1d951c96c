import numpy as np
import pytest
from gguf import GGUFReader, TokenType, dequantize

from inglenook.errors import Cancelled
from inglenook.models.catalog import STARTER, catalog
from inglenook.models.convert import convert
from inglenook.models.gguf_header import read_header
from inglenook.models.info import read_model_info
from inglenook.work import Work
from tests.models.publisher import publish_llama, publish_smollm3
from tests.models.tiny import CHATML


@pytest.mark.parametrize(("publish", "values"), [(publish_llama, "Q4_0"), (publish_smollm3, "Q8_0")])
def test_weights_get_the_standard_types_and_the_rotary_layout(tmp_path, publish, values):
    weights = publish(tmp_path)
    convert(catalog()[STARTER], tmp_path, tmp_path / "out.gguf", Work())
    tensors = GGUFReader(tmp_path / "out.gguf").tensors
    assert [tensor.tensor_type.name for tensor in tensors] == ["Q6_K", "Q4_0", "F32", values]
    query = dequantize(tensors[1].data, tensors[1].tensor_type)
    assert np.allclose(query[:4], weights["layers.0.self_attn.q_proj"][[0, 64, 1, 65]], atol=0.4)
    assert read_model_info(tmp_path / "out.gguf").eos_token == "<end>"


def test_added_tokens_paired_merges_and_a_template_file_are_taken_in(tmp_path):
    publish_smollm3(tmp_path)
    convert(catalog()[STARTER], tmp_path, tmp_path / "out.gguf", Work())
    header = read_header(tmp_path / "out.gguf")
    assert list(header.array("tokenizer.ggml.tokens")) == ["a", "<think>", "<end>"]
    assert list(header.array("tokenizer.ggml.token_type")) == [
        TokenType.NORMAL,
        TokenType.USER_DEFINED,
        TokenType.CONTROL,
    ]
    assert list(header.array("tokenizer.ggml.merges")) == ["a a"]
    assert header.text("tokenizer.chat_template").endswith(CHATML)


def test_a_cancelled_conversion_leaves_no_file(tmp_path):
    publish_llama(tmp_path)
    work = Work(lambda _: work.cancel())
    with pytest.raises(Cancelled):
        convert(catalog()[STARTER], tmp_path, tmp_path / "out.gguf", work)
    assert not (tmp_path / "out.gguf").exists()
