"""How many tokens a reply may spend on thinking, and how many on its answer. Neither takes from the other."""

_MOST_THINKING = 2048


def thinking_budget(context_size: int) -> int:
    return min(_MOST_THINKING, context_size // 8)


class Allowance:
    """For a reply that starts at `prompt` tokens. Each length is that of the prompt and the reply so far.

    `thinking` includes the `closing` tokens, which end a block of reasoning that the model has not ended itself.
    """

    def __init__(self, prompt: int, answer: int, thinking: int, closing: int) -> None:
        self.most = prompt + thinking + answer
        self._answer = answer
        self._answer_start = prompt
        self._close_at = prompt + thinking - closing

    def must_stop_thinking(self, length: int) -> bool:
        return length >= self._close_at

    def thought_until(self, length: int) -> None:
        self._answer_start = length

    def left(self, length: int) -> int:
        return min(self.most, self._answer_start + self._answer) - length
