"""The memory that a model takes besides its weights, and where its weights go, worked out from its header."""

from collections.abc import Mapping

from inglenook.models.gguf_header import Header

# Far above any real model, so that a corrupt count costs no time.
_MOST_LAYERS = 4096


class Layers:
    """Sizes follow llama.cpp's `llama_hparams`. The cache's is an upper bound for unusual designs."""

    def __init__(self, header: Header) -> None:
        self._header, self._architecture = header, header.text("general.architecture")
        self._count = min(self._number("block_count"), _MOST_LAYERS)

    def cache_bytes_per_token(self) -> int:
        """Keys and values at 16 bits. Sliding layers count in full, since the engine keeps what has slid out."""
        width = self._number("embedding_length") // max([1, *self._each("attention.head_count")])
        keys, values = (self._number(f"attention.{part}_length", width) for part in ("key", "value"))
        narrow = self._number("attention.key_length_swa", keys) + self._number("attention.value_length_swa", values)
        # Latent attention takes its values from its keys.
        wide = keys if self._number("attention.key_length_mla") else keys + values
        sliding = self._header.array(f"{self._architecture}.attention.sliding_window_pattern") or [False] * self._count
        return 2 * sum(
            heads * (narrow if slides else wide) for heads, slides in zip(self._cached_heads(), sliding, strict=False)
        )

    def state_bytes(self) -> int:
        """What each sequence of a state-space model holds at 32 bits, however long it is."""
        inner, state = self._number("ssm.inner_size"), self._number("ssm.state_size")
        history = max(self._number("ssm.conv_kernel") - 1, 0) * (inner + 2 * self._number("ssm.group_count") * state)
        # Where every layer attends, as in Falcon-H1, every layer has a state too.
        return 4 * (self._cached_heads().count(0) or self._count) * (history + inner * state)

    def _cached_heads(self) -> list[int]:
        """For each layer but those at the end that borrow an earlier one's cache. A recurrent layer has none."""
        key = "attention.head_count_kv"
        heads = self._each(key if f"{self._architecture}.{key}" in self._header.values else "attention.head_count")
        interval = self._number("full_attention_interval") or 1
        own = heads[: self._count - self._number("attention.shared_kv_layers")]
        return [0 if number % interval else count for number, count in enumerate(own, 1)]

    def _each(self, key: str) -> list[int]:
        """A header gives one number for each layer, or one for all."""
        listed = [value for value in self._header.array(f"{self._architecture}.{key}") if isinstance(value, int)]
        return listed or [self._number(key)] * self._count

    def _number(self, key: str, default: int = 0) -> int:
        return self._header.number(f"{self._architecture}.{key}", default)


def lookup_bytes(tensors: Mapping[str, int]) -> int:
    """Tables in which tokens are looked up stay off a graphics card, unless one is the output layer too."""
    embeddings = tensors.get("token_embd.weight", 0) if "output.weight" in tensors else 0
    return embeddings + tensors.get("per_layer_token_embd.weight", 0)
