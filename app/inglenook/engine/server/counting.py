"""Counting tokens without the server's vocabulary, which the chat API does not give. It errs on the high side."""

import re
from collections.abc import Sequence

from inglenook.engine.interface import Turn

# Up to five Latin letters, up to two of another alphabet, an indent, or any other one character but a space.
_TOKEN = re.compile(r"[A-Z]?[a-z]{1,5}|[A-Z]{1,2}|[\u0370-\u07ff]{1,2}| {2,8}|[^ ]")
_TURN_FRAME, _REPLY_FRAME = 6, 8


def estimate(text: str) -> int:
    return len(_TOKEN.findall(text))


def estimate_turns(turns: Sequence[Turn]) -> int:
    return sum(estimate(turn.text) + _TURN_FRAME for turn in turns) + _REPLY_FRAME
