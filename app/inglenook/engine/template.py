"""Laying turns out as the model expects them, with its own chat template. Needs neither the model nor llama.cpp.

The template is run on markers and the turns' text is put in afterwards. So the template cannot alter that text, and
it stays known which parts are the template's own: only those may spell control tokens.
"""

import re
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from inglenook.engine.interface import Turn
from inglenook.models.counting import TokenCounter
from inglenook.models.info import ModelInfo

if TYPE_CHECKING:
    from inglenook.engine.template_sandbox import SandboxedTemplate

_MARKER = re.compile("\ue000(\\d+)\ue001")
_MARKUP_PER_TURN, _MARKUP_ALLOWANCE = 1000, 20_000
# Ahead of the system text it would void the cache each night, and some are stuck on one day.
_DATE_LINE = re.compile(r"^(?:today(?:'s)?|current) date: [\w ,./-]*\n", re.IGNORECASE | re.MULTILINE)

# What SmolLM3's own template makes with "/system_override", which leaves out its dated header. The copies in GGUF files
# differ: some lack that switch, and never end the system turn. Past turns look the same whether or not it now thinks.
_SMOLLM3 = (
    "{% if messages[0].role != 'system' %}<|im_start|>system\n<|im_end|>\n{% endif %}"
    "{% for m in messages %}<|im_start|>{{ m.role }}\n"
    "{% if m.role == 'assistant' %}<think>\n\n</think>\n{% endif %}{{ m.content }}<|im_end|>\n{% endfor %}"
    "<|im_start|>assistant\n<think>\n{% if not enable_thinking %}{{ '\n' }}</think>\n{% endif %}"
)


@dataclass(frozen=True)
class ThinkingTags:
    start: str
    end: str


_HARMONY_ANSWER = "<|channel|>final<|message|>"
_HARMONY = ThinkingTags("<|channel|>analysis<|message|>", f"<|end|><|start|>assistant{_HARMONY_ANSWER}")
# By the text in a template that gives each away.
_THINKING = {
    "<|channel>": ThinkingTags("<|channel>thought", "<channel|>"),
    "<|channel|>analysis": _HARMONY,
    "[THINK]": ThinkingTags("[THINK]", "[/THINK]"),
    "seed:think>": ThinkingTags("<seed:think>", "</seed:think>"),
    "<|START_THINKING|>": ThinkingTags("<|START_THINKING|>", "<|END_THINKING|>"),
}
_USUAL_THINKING = ThinkingTags("<think>", "</think>")


@dataclass(frozen=True)
class _Format:
    """A stand-in for a missing or broken template."""

    head: str
    tail: str
    roles: tuple[str, str, str] = ("system", "user", "assistant")
    stops: tuple[str, ...] = ()

    def render(self, messages: list[dict[str, str]]) -> str:
        names = dict(zip(("system", "user", "assistant"), self.roles, strict=True))
        turns = (self.head.format(names[message["role"]]) + message["content"] + self.tail for message in messages)
        return "".join(turns) + self.head.format(names["assistant"]).rstrip(" ")


# By the mark that ends a turn, which is the model's end-of-sequence token or stands in its broken template.
_FORMATS = {
    "<|im_end|>": _Format("<|im_start|>{}\n", "<|im_end|>\n"),
    "<|eot_id|>": _Format("<|start_header_id|>{}<|end_header_id|>\n\n", "<|eot_id|>"),
    "<end_of_turn>": _Format("<start_of_turn>{}\n", "<end_of_turn>\n", ("user", "user", "model")),
    "<turn|>": _Format("<|turn>{}\n", "<turn|>\n", ("system", "user", "model")),
}
_TRANSCRIPT = _Format("{}: ", "\n\n", ("System", "User", "Assistant"), stops=("\nUser:", "\nSystem:"))


@dataclass(frozen=True)
class RenderedPrompt:
    """`parts` alternate between the template's markup and a turn's text, starting with markup.

    `thinking` says that the reply starts inside an open block of reasoning. The reply ends at any of `stops`.
    """

    parts: tuple[str, ...]
    thinking: bool
    stops: tuple[str, ...]

    def runs(self, controls_in: Callable[[str], list[str]]) -> Iterator[tuple[str, str]]:
        """Pairs of plain text and the control token after it, which is empty for the last.

        A run joins a turn's text with the markup around it, so it tokenises just as it would in the whole prompt.
        """
        run = ""
        for index, part in enumerate(self.parts):
            for control in () if index % 2 else controls_in(part):
                before, _, part = part.partition(control)
                yield run + before, control
                run = ""
            run += part
        yield run, ""


class ChatTemplate:
    """Cheap to construct, and safe to share between threads."""

    def __init__(self, info: ModelInfo) -> None:
        self._info = info
        is_smollm3 = info.architecture == "smollm3" and "/no_think" in info.chat_template
        self._source = _SMOLLM3 if is_smollm3 else info.chat_template
        self._lock = threading.Lock()
        # Some templates take quadratic time, and fitting a prompt lays out the same roles again and again.
        self._layout = lru_cache(maxsize=32)(self._lay_out)
        self.tags = next((tags for sign, tags in _THINKING.items() if sign in self._source), _USUAL_THINKING)

    @property
    def can_think(self) -> bool:
        return self.tags != _USUAL_THINKING or "think>" in self._source

    def render(self, turns: Sequence[Turn], opening: str = "", think: bool = False) -> str:
        """The prompt as text. It holds each turn's text, stripped and otherwise unchanged."""
        return "".join(self.prompt(turns, opening, think).parts)

    def count(self, turns: Sequence[Turn], counter: TokenCounter) -> int:
        """The prompt's length in tokens, with the template's control tokens as one each."""
        return sum(
            counter.count(text) + bool(control) for text, control in self.prompt(turns).runs(counter.controls_in)
        )

    def prompt(self, turns: Sequence[Turn], opening: str = "", think: bool = False) -> RenderedPrompt:
        think = think and not opening
        laid_out, stops = self._layout(tuple(turn.role for turn in turns), think, date.today())
        parts = _MARKER.split(laid_out)
        parts[1::2] = [turns[int(index)].text.strip() for index in parts[1::2]]
        opened = parts[-1].rstrip().endswith(self.tags.start)
        if opened and not think:
            parts[-1] += f"\n{self.tags.end}\n\n"
        elif self.tags == _HARMONY and not think:
            parts[-1] += _HARMONY_ANSWER
        return RenderedPrompt((*parts, opening), opened and think, stops)

    @cached_property
    def _own(self) -> "SandboxedTemplate | None":
        from inglenook.engine.template_sandbox import SandboxedTemplate

        with suppress(Exception):  # A foreign program can fail in any way; a stand-in format then takes over.
            return SandboxedTemplate(self._source)
        return None

    def _lay_out(self, roles: tuple[str, ...], think: bool, today: date) -> tuple[str, tuple[str, ...]]:
        """The prompt with markers. The turns are reshaped step by step until the template keeps them all, in order."""
        messages = [{"role": role, "content": f"\ue000{index}\ue001"} for index, role in enumerate(roles)]
        for shape in (messages, _alternating(messages, keep_system=True), _alternating(messages, keep_system=False)):
            text = self._run_own(shape, think, today)
            complete = list(dict.fromkeys(map(int, _MARKER.findall(text)))) == list(range(len(roles)))
            if complete and 0 < len(text) <= _MARKUP_ALLOWANCE + _MARKUP_PER_TURN * len(roles):
                return _DATE_LINE.sub("", text), ()
        named = (stand_in for mark, stand_in in _FORMATS.items() if mark in self._source)
        stand_in = _FORMATS.get(self._info.eos_token) or next(named, _TRANSCRIPT)
        return stand_in.render(messages), stand_in.stops

    def _run_own(self, messages: list[dict[str, str]], think: bool, today: date) -> str:
        with self._lock, suppress(Exception):
            if self._own:
                return self._own.render(
                    messages,
                    add_generation_prompt=True,
                    enable_thinking=think,
                    thinking=think,
                    tools=None,
                    strftime_now=today.strftime,
                    bos_token=self._info.bos_token,
                    eos_token=self._info.eos_token,
                )
        return ""


def _alternating(messages: list[dict[str, str]], keep_system: bool) -> list[dict[str, str]]:
    """At most one system message, then strictly user, assistant, user... ending with the user."""
    shaped: list[dict[str, str]] = []
    for message in messages:
        previous = shaped[-1]["role"] if shaped else "system"
        role = "user" if message["role"] == "system" and not (keep_system and previous == "system") else message["role"]
        if shaped and role == previous:
            shaped[-1]["content"] += f"\n\n{message['content']}"
            continue
        if role == "assistant" and previous == "system":
            shaped.append({"role": "user", "content": ""})
        shaped.append({"role": role, "content": message["content"]})
    if not shaped or shaped[-1]["role"] != "user":
        shaped.append({"role": "user", "content": ""})
    return shaped
