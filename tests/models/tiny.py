"""Tiny GGUF files with random weights, for the kinds of model that are too large to download in a test."""

import numpy as np
from gguf import GGUFWriter, TokenType
from gguf.vocab import bytes_to_unicode

CHATML = (
    "{% for m in messages %}<|im_start|>{{ m.role }}\n{{ m.content }}<|im_end|>\n{% endfor %}"
    "{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}"
)
WIDTH, HIDDEN, LAYERS, WINDOW = 64, 128, 2, 16
TOKENS = [*bytes_to_unicode().values(), "th", "<think>", "</think>", "<|im_start|>", "<|im_end|>"]
TYPES = [TokenType.NORMAL] * 257 + [TokenType.USER_DEFINED] * 2 + [TokenType.CONTROL] * 2

ATTENTION = {
    **{f"attn_{part}.weight": (WIDTH, WIDTH) for part in ("q", "k", "v", "output")},
    **dict.fromkeys(("attn_norm.weight", "ffn_norm.weight"), (WIDTH,)),
    **dict.fromkeys(("ffn_gate.weight", "ffn_up.weight"), (HIDDEN, WIDTH)),
    "ffn_down.weight": (WIDTH, HIDDEN),
}
LAYER_SHAPES = {
    "llama": ATTENTION,
    "gemma2": ATTENTION | dict.fromkeys(("post_attention_norm.weight", "post_ffw_norm.weight"), (WIDTH,)),
    "lfm2": ATTENTION | dict.fromkeys(("attn_q_norm.weight", "attn_k_norm.weight"), (WIDTH // 2,)),
    "mamba": {
        "attn_norm.weight": (WIDTH,),
        "ssm_in.weight": (2 * HIDDEN, WIDTH),
        "ssm_conv1d.weight": (HIDDEN, 4),
        "ssm_conv1d.bias": (HIDDEN,),
        "ssm_x.weight": (4 + 2 * 16, HIDDEN),
        "ssm_dt.weight": (HIDDEN, 4),
        "ssm_dt.bias": (HIDDEN,),
        "ssm_a": (HIDDEN, 16),
        "ssm_d": (HIDDEN,),
        "ssm_out.weight": (WIDTH, HIDDEN),
    },
}
CONVOLUTION = {
    **{name: shape for name, shape in ATTENTION.items() if "ffn" in name or "norm" in name},
    "shortconv.conv.weight": (WIDTH, 3),
    "shortconv.in_proj.weight": (3 * WIDTH, WIDTH),
    "shortconv.out_proj.weight": (WIDTH, WIDTH),
}
# Gemma 4's first layer slides, with one narrow head of keys, and its second has two wide ones.
GEMMA4_HEADS, PER_LAYER = ((1, 32), (2, 64)), 32


def tiny_model(path, architecture="llama", *, template=CHATML, seed=0, weights=True, extra=None, **writer_options):
    """The Gemmas have a sliding window, `mamba` is recurrent and `lfm2` hybrid. `extra` may add metadata."""
    writer = GGUFWriter(path, architecture, **writer_options)
    describe(writer, architecture)
    if template:
        writer.add_chat_template(template)
    if extra:
        extra(writer)
    if weights:
        add_weights(writer, architecture, np.random.default_rng(seed))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    return path


def describe(writer, architecture):
    writer.add_name("Tiny")
    writer.add_context_length(8192)
    writer.add_embedding_length(WIDTH)
    writer.add_block_count(LAYERS)
    writer.add_layer_norm_rms_eps(1e-5)
    writer.add_feed_forward_length(0 if architecture == "mamba" else HIDDEN)
    writer.add_head_count(0 if architecture == "mamba" else 2)
    if architecture == "lfm2":
        writer.add_head_count_kv([0, 2])
        writer.add_shortconv_l_cache(3)
    if architecture in ("gemma2", "gemma4"):
        writer.add_sliding_window(WINDOW)
    if architecture == "gemma4":
        counts, (narrow, wide) = zip(*GEMMA4_HEADS, strict=True)
        writer.add_head_count_kv(counts)
        writer.add_sliding_window_pattern([True, False])
        writer.add_embedding_length_per_layer_input(PER_LAYER)
        for part in ("key", "value"):
            writer.add_uint32(f"gemma4.attention.{part}_length", wide)
            writer.add_uint32(f"gemma4.attention.{part}_length_swa", narrow)
        writer.add_uint32("gemma4.rope.dimension_count_swa", narrow)
    if architecture == "mamba":
        writer.add_ssm_conv_kernel(4)
        writer.add_ssm_inner_size(HIDDEN)
        writer.add_ssm_state_size(16)
        writer.add_ssm_time_step_rank(4)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("gpt-2")
    writer.add_token_list(TOKENS)
    writer.add_token_types(TYPES)
    writer.add_token_merges(["t h"])
    writer.add_bos_token_id(len(TOKENS) - 2)
    writer.add_eos_token_id(len(TOKENS) - 1)


def gemma4_layer(heads, length):
    return LAYER_SHAPES["gemma2"] | {
        "attn_q.weight": (2 * length, WIDTH),
        **dict.fromkeys(("attn_k.weight", "attn_v.weight"), (heads * length, WIDTH)),
        **dict.fromkeys(("attn_q_norm.weight", "attn_k_norm.weight"), (length,)),
        "attn_output.weight": (WIDTH, 2 * length),
        "inp_gate.weight": (PER_LAYER, WIDTH),
        "proj.weight": (WIDTH, PER_LAYER),
        "post_norm.weight": (WIDTH,),
    }


def add_weights(writer, architecture, random):
    layers, last_norm = [LAYER_SHAPES.get(architecture, ATTENTION)] * LAYERS, "output_norm.weight"
    if architecture == "lfm2":
        layers[0], last_norm = CONVOLUTION, "token_embd_norm.weight"
    shapes = {"token_embd.weight": (len(TOKENS), WIDTH), last_norm: (WIDTH,)}
    if architecture == "gemma4":
        layers = [gemma4_layer(*heads) for heads in GEMMA4_HEADS]
        shapes["per_layer_token_embd.weight"] = (len(TOKENS), PER_LAYER * LAYERS)
        shapes["per_layer_model_proj.weight"] = (PER_LAYER * LAYERS, WIDTH)
        shapes |= {"per_layer_proj_norm.weight": (PER_LAYER,), "rope_freqs.weight": (GEMMA4_HEADS[1][1] // 2,)}
    shapes |= {f"blk.{index}.{name}": shape for index, layer in enumerate(layers) for name, shape in layer.items()}
    for name, shape in shapes.items():
        values = np.ones(shape) if "norm" in name or "rope" in name else random.normal(0, 0.15, shape)
        writer.add_tensor(name, (-abs(values) / 10 if name.endswith("ssm_a") else values).astype(np.float32))
