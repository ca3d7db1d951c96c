"""A request as the chat API wants it, and the parts of its answer that are read."""

import re
from itertools import groupby
from typing import Any

from pydantic import BaseModel, ConfigDict

from inglenook.engine.interface import Request

# A server would read these as the end of a turn or the start of another, whoever wrote them.
_CONTROL = re.compile(r"<(?=[|｜][\w▁]+[|｜]?>|\w+\|>|(?:start|end)_of_turn>)|\[(?=/?(?:INST|SYSTEM_PROMPT)\])")


def messages_of(request: Request) -> list[dict[str, str]]:
    """Neighbours with one role are joined, as many templates demand. An opening is an unfinished last message."""
    turns = [(turn.role, turn.text.strip()) for turn in request.turns if turn.text.strip()]
    turns += [("assistant", request.opening)] if request.opening else []
    return [
        {"role": role, "content": _CONTROL.sub("\\g<0>\N{ZERO WIDTH SPACE}", "\n\n".join(text for _, text in same))}
        for role, same in groupby(turns, lambda turn: turn[0])
    ]


def thinks(request: Request) -> bool:
    return request.think and not (request.opening or request.grammar)


def extras_of(request: Request) -> dict[str, Any]:
    """What only some servers understand. Most ignore the rest."""
    think = thinks(request)
    extras: dict[str, Any] = {
        "stream_options": {"include_usage": True},
        "chat_template_kwargs": {"enable_thinking": think},
    }
    if not think:
        extras["reasoning_effort"] = "none"
    if request.opening:
        extras |= {"continue_final_message": True, "add_generation_prompt": False}
    if request.grammar:
        extras["grammar"] = request.grammar
    return extras


class _Part(BaseModel):
    model_config = ConfigDict(hide_input_in_errors=True)


class Delta(_Part):
    content: str | None = None
    reasoning_content: str | None = None
    reasoning: str | None = None


class Choice(_Part):
    delta: Delta | None = None
    finish_reason: str | None = None


class Reused(_Part):
    cached_tokens: int | None = None


class TokenUsage(_Part):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    prompt_tokens_details: Reused | None = None


class Chunk(_Part):
    choices: list[Choice] | None = None
    usage: TokenUsage | None = None
