"""Where in a prompt's tokens its layers and turns lie."""

from collections.abc import Sequence
from dataclasses import replace

from inglenook.engine.slot import common_prefix
from inglenook.engine.template import RenderedPrompt
from inglenook.engine.tokens import PromptTokenizer


class PromptPositions:
    """Each is found by tokenising the prompt up to it, so ask only for what is needed."""

    def __init__(self, tokenizer: PromptTokenizer, prompt: RenderedPrompt, tokens: list[int]) -> None:
        self._tokenizer, self._prompt, self._tokens = tokenizer, prompt, tokens
        # The parts end with the last turn's text, the markup after it, and the opening.
        self._last_turn = len(prompt.parts) - 3

    def stable_ends(self, stable: Sequence[int]) -> list[int]:
        """Each is one token short, since a text's last token may merge with whatever follows it."""
        ends = {min(len(cut) - 1, common_prefix(cut, self._tokens)) for cut in (self._cut(1, at) for at in stable)}
        return sorted(end for end in ends if end > 0)

    def window_start(self) -> int:
        """Where the text of the turn after the system's begins."""
        return self._position(min(3, self._last_turn), 0)

    def last_word(self) -> int:
        """Where the last turn's final word begins, which is as far as a draft has settled."""
        text = self._prompt.parts[self._last_turn]
        # Text in a script without spaces settles a few characters back.
        return self._position(self._last_turn, max(text.rfind(" "), text.rfind("\n"), len(text) - 16, 0))

    def checkpoints(self, stable: Sequence[int]) -> dict[int, str]:
        """Where the next prompt is likely to part from this one."""
        *_, last, _, opening = self._prompt.parts
        if "\n\n" in opening:  # Worked examples, then the case in hand.
            return {self._position(self._last_turn + 2, opening.rfind("\n\n")): "examples"}
        return {
            self._position(self._last_turn, len(last)): "reply",
            self._position(self._last_turn, 0): "turn",
            **{end: f"stable {at}" for at, end in enumerate(self.stable_ends(stable))},
        }

    def _position(self, part: int, characters: int) -> int:
        return min(common_prefix(self._cut(part, characters), self._tokens), len(self._tokens) - 1)

    def _cut(self, part: int, characters: int) -> list[int]:
        parts = self._prompt.parts
        return self._tokenizer.tokenize(replace(self._prompt, parts=(*parts[:part], parts[part][:characters])))
