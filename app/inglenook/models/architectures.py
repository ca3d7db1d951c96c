"""The GGUF metadata of what is converted on the device: SmolLM2's Llama, SmolLM3, e5's BERT and the reader's T5."""

from typing import Any

from gguf import GGUFWriter, PoolingType, TokenType

Json = dict[str, Any]


def describe_llama(writer: GGUFWriter, config: Json, tokenizer: Json, settings: Json) -> None:
    _describe_decoder(writer, config, tokenizer, settings)
    writer.add_tokenizer_pre("smollm")


def describe_smollm3(writer: GGUFWriter, config: Json, tokenizer: Json, settings: Json) -> None:
    """llama.cpp knows from the architecture's name that every fourth layer has no rotary positions."""
    _describe_decoder(writer, config, tokenizer, settings)
    # Llama 3's way, which like the publisher's takes a word that is in the vocabulary whole, whatever the merges say.
    writer.add_tokenizer_pre("llama-bpe")


def _describe_decoder(writer: GGUFWriter, config: Json, tokenizer: Json, settings: Json) -> None:
    _describe_shape(writer, config)
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_vocab_size(config["vocab_size"])

    tokens, types = _vocabulary(tokenizer)
    writer.add_tokenizer_model("gpt2")
    writer.add_token_list(tokens)
    writer.add_token_types(types)
    merges = tokenizer["model"]["merges"]
    writer.add_token_merges([merge if isinstance(merge, str) else " ".join(merge) for merge in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(tokens.index(settings["eos_token"]))
    if "unk_token" in settings:
        writer.add_unk_token_id(tokens.index(settings["unk_token"]))
    writer.add_add_bos_token(False)
    writer.add_chat_template(settings["chat_template"])


def is_ranker(config: Json) -> bool:
    return "BertForSequenceClassification" in config.get("architectures", ())


def describe_bert(writer: GGUFWriter, config: Json, tokenizer: Json, settings: Json) -> None:
    _describe_shape(writer, config)
    writer.add_layer_norm_eps(config["layer_norm_eps"])
    writer.add_causal_attention(False)
    writer.add_pooling_type(PoolingType.RANK if is_ranker(config) else PoolingType.MEAN)
    writer.add_token_type_count(config["type_vocab_size"])

    tokens, types = _vocabulary(tokenizer)
    if is_ranker(config):  # Each word has a second row, for the passage, which no text spells.
        tokens, types = tokens + [f"[B{row}]" for row in range(len(tokens))], types + [TokenType.UNUSED] * len(types)
    writer.add_tokenizer_model("bert")
    writer.add_token_list([_word_piece(token, kind) for token, kind in zip(tokens, types, strict=True)])
    writer.add_token_types(types)
    writer.add_bos_token_id(tokens.index(settings["cls_token"]))
    writer.add_sep_token_id(tokens.index(settings["sep_token"]))
    writer.add_unk_token_id(tokens.index(settings["unk_token"]))
    writer.add_pad_token_id(tokens.index(settings["pad_token"]))


def describe_t5(writer: GGUFWriter, config: Json, tokenizer: Json, settings: Json) -> None:
    """The vocabulary comes without its table of normal forms: the reader normalises its text itself."""
    writer.add_block_count(config["num_layers"])
    writer.add_decoder_block_count(config["num_decoder_layers"])
    writer.add_context_length(config["n_positions"])
    writer.add_embedding_length(config["d_model"])
    writer.add_feed_forward_length(config["d_ff"])
    writer.add_head_count(config["num_heads"])
    writer.add_key_length(config["d_kv"])
    writer.add_value_length(config["d_kv"])
    writer.add_layer_norm_rms_eps(config["layer_norm_epsilon"])
    writer.add_relative_attn_buckets_count(config["relative_attention_num_buckets"])
    writer.add_decoder_start_token_id(config["decoder_start_token_id"])

    special = {token["content"]: TokenType.CONTROL for token in tokenizer["added_tokens"]}
    special[settings["unk_token"]] = TokenType.UNKNOWN
    pieces = [(piece, score, special.get(piece, TokenType.NORMAL)) for piece, score in tokenizer["model"]["vocab"]]
    pieces += [(f"[PAD{row}]", 0.0, TokenType.UNUSED) for row in range(len(pieces), config["vocab_size"])]
    tokens, scores, types = zip(*pieces, strict=True)
    writer.add_tokenizer_model("t5")
    writer.add_token_list(tokens)
    writer.add_token_scores(scores)
    writer.add_token_types(types)
    writer.add_add_space_prefix(True)
    writer.add_remove_extra_whitespaces(True)
    writer.add_add_eos_token(True)
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_pad_token_id(config["pad_token_id"])
    writer.add_unk_token_id(tokens.index(settings["unk_token"]))


def _describe_shape(writer: GGUFWriter, config: Json) -> None:
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])


def _vocabulary(tokenizer: Json) -> tuple[list[str], list[TokenType]]:
    added = tokenizer["added_tokens"]
    ids: dict[str, int] = tokenizer["model"]["vocab"] | {token["content"]: token["id"] for token in added}
    kinds = {token["content"]: TokenType.CONTROL if token["special"] else TokenType.USER_DEFINED for token in added}
    tokens = sorted(ids, key=ids.__getitem__)
    return tokens, [kinds.get(token, TokenType.NORMAL) for token in tokens]


def _word_piece(token: str, kind: TokenType) -> str:
    """BERT marks the pieces that continue a word; llama.cpp marks those that start one."""
    if kind != TokenType.NORMAL:
        return token
    return token[2:] if token.startswith("##") else f"▁{token}"
