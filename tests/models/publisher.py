"""A publisher's files for a few random weights, in bfloat16. Each function returns the weights."""

import json

import numpy as np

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
SHAPES = {
    "embed_tokens": (2, WIDTH),
    "layers.0.self_attn.q_proj": (WIDTH, WIDTH),
    "norm": (WIDTH,),
    "layers.0.self_attn.v_proj": (WIDTH, WIDTH),
}


def publish_llama(folder):
    tokenizer = {"model": {"vocab": {"a": 1, "<end>": 0}, "merges": ["a a"]}, "added_tokens": []}
    settings = dict.fromkeys(("bos_token", "eos_token", "unk_token"), "<end>") | {"chat_template": CHATML}
    write_json(folder, config=CONFIG, tokenizer=tokenizer, tokenizer_config=settings)
    return write_weights(folder / "model.safetensors", list(SHAPES))


def publish_smollm3(folder):
    added = [{"id": 2, "content": "<end>", "special": True}, {"id": 1, "content": "<think>", "special": False}]
    tokenizer = {"model": {"vocab": {"a": 0}, "merges": [["a", "a"]]}, "added_tokens": added}
    settings = {"bos_token": None, "eos_token": "<end>"}
    write_json(folder, config=CONFIG | {"model_type": "smollm3"}, tokenizer=tokenizer, tokenizer_config=settings)
    (folder / "chat_template.jinja").write_text(f"{{# ─ #}}{CHATML}", encoding="utf-8")
    first, *rest = SHAPES
    shards = [folder / f"model-0000{number}-of-00002.safetensors" for number in (1, 2)]
    return write_weights(shards[0], [first]) | write_weights(shards[1], rest)


def write_json(folder, **files):
    for name, content in files.items():
        (folder / f"{name}.json").write_text(json.dumps(content), encoding="utf-8")


def write_weights(path, names):
    random = np.random.default_rng(0)
    values = {name: random.normal(size=SHAPES[name]).astype(np.float32) for name in names}
    index, data = {}, b""
    for name, tensor in values.items():
        index[f"model.{name}.weight"] = {"dtype": "BF16", "shape": tensor.shape, "data_offsets": [len(data)]}
        data += (tensor.view(np.uint32) >> 16).astype("<u2").tobytes()
    header = json.dumps(index).encode()
    path.write_bytes(len(header).to_bytes(8, "little") + header + data)
    return values
