"""Speculative decoding by prompt lookup: when a reply is quoting, guess that it goes on as the source does."""

# The quotation must be this long already. A wrong guess costs more than a token, and most replies echo a few words.
_MATCHED = 8
# With the token before them they make a batch of four, the width of llama.cpp's kernels for the processor.
_PROPOSED = 3


class PromptLookup:
    def __init__(self, tokens: list[int]) -> None:
        """`tokens` is the prompt, and grows as the reply does."""
        self._tokens = tokens
        self._after: dict[tuple[int, ...], int] = {}
        self._indexed = _MATCHED

    def propose(self, most: int) -> list[int]:
        tokens = self._tokens
        for at in range(self._indexed, len(tokens)):
            self._after[tuple(tokens[at - _MATCHED : at])] = at
        self._indexed = len(tokens)
        found = self._after.get(tuple(tokens[-_MATCHED:]))
        return tokens[found : found + min(most, _PROPOSED)] if found else []
