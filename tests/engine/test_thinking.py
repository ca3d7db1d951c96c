"""Thinking and the answer each have their own budget. The tiny model's choices are scripted where they matter."""

import pytest

from inglenook.engine import tasks
from inglenook.engine.interface import Piece
from inglenook.engine.thinking_budget import thinking_budget
from tests.engine.stepping import SIZE, Engine, ask
from tests.models.tiny import CHATML, TOKENS

BUDGET = thinking_budget(SIZE)
CLOSING = len(["\n", "</think>", "\n"])


@pytest.fixture
def reply(info_of, monkeypatch):
    """The model writes the given tokens, and then "a" for ever."""

    def reply(script, template=CHATML + "<think>", text="Why?", **options):
        waiting = list(script)
        monkeypatch.setattr(
            "inglenook.engine.sampling.Sampler.pick", lambda *_: TOKENS.index(waiting.pop(0) if waiting else "a")
        )
        engine = Engine(info_of(template=template))
        written = engine.finish(number := engine.start(tasks.Generate(ask("chat:1", text, **options))))
        pieces = engine.sent(number, Piece)
        return *("".join(each.text for each in pieces if each.reasoning == side) for side in (True, False)), written

    return reply


def test_endless_thinking_is_closed_and_the_answer_gets_all_its_tokens(reply):
    thought, answer, written = reply([], think=True, max_tokens=12)
    assert (thought, answer) == ("a" * (BUDGET - CLOSING), "a" * 12)
    assert (written.finish, written.reply_tokens) == ("length", BUDGET + 12)


def test_short_thinking_neither_takes_from_the_answer_nor_adds_to_it(reply):
    assert reply(["<think>", *"hmm", "</think>"], CHATML, think=True, max_tokens=5)[:2] == ("hmm", "aaaaa")


def test_a_model_that_ends_while_thinking_still_answers(reply):
    thought, answer, written = reply([*"hm", "<|im_end|>", *"Yes", "<|im_end|>"], think=True)
    assert (thought, answer, written.finish) == ("hm", "Yes", "complete")


def test_half_a_character_of_thought_does_not_reach_the_answer(reply):
    first_byte_of_two = "Ã"
    assert reply([*"a" * (BUDGET - CLOSING - 1), first_byte_of_two], think=True, max_tokens=2)[1] == "aa"


def test_in_a_full_context_it_is_the_thinking_that_is_cut(reply):
    thought, answer, written = reply([], text="b" * (SIZE - 20 - 40), think=True, max_tokens=30)
    assert (len(thought), len(answer)) == (10 - CLOSING, 30)
    assert written.prompt_tokens + written.reply_tokens == SIZE


def test_thinking_that_was_not_asked_for_is_closed_at_once(reply):
    assert reply(["<think>", *"Yes", "<|im_end|>"], CHATML)[:2] == ("", "Yes")
