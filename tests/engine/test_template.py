from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inglenook.engine.interface import Turn
from inglenook.engine.reply import ReplyStream
from inglenook.engine.template import ChatTemplate, ThinkingTags
from inglenook.models.info import ModelInfo
from tests.models.tiny import CHATML

TURNS = [Turn("system", "Be brief."), Turn("user", " Hi {{ 1 }}\n")]
EACH = "{% for m in messages %}[{{ m.role }}]{{ m.content | trim }}{% endfor %}"
NO_SYSTEM = "{% if messages[0].role == 'system' %}{{ raise_exception('no') }}{% endif %}" + EACH
DROPS_SYSTEM = EACH.replace("in messages", "in messages if m.role != 'system'")
ALTERNATES = (
    "{% for m in messages %}{% if (m.role == 'user') != (loop.index0 % 2 == 0) %}{{ raise_exception('no') }}{% endif %}"
    "{% endfor %}" + EACH
)
MOVES_SYSTEM = (
    "{% for m in messages if m.role != 'system' %}[{{ m.role }}]"
    "{% if loop.last and messages[0].role == 'system' %}{{ messages[0].content }}{% endif %}{{ m.content }}{% endfor %}"
)
CUTS_REASONING = EACH.replace("m.content | trim", "m.content.split('</think>')[-1]")


def template(source, eos_token="</s>"):
    return ChatTemplate(ModelInfo(Path("m.gguf"), "M", "llama", 4096, "f", source, eos_token=eos_token))


def test_the_models_own_template_is_used():
    assert template(CHATML).render(TURNS, opening="Well,") == (
        "<|im_start|>system\nBe brief.<|im_end|>\n<|im_start|>user\nHi {{ 1 }}<|im_end|>\n<|im_start|>assistant\nWell,"
    )


@pytest.mark.parametrize("source", [NO_SYSTEM, DROPS_SYSTEM, ALTERNATES])
def test_without_a_system_role_it_leads_the_first_message(source):
    assert template(source).render(TURNS) == "[user]Be brief.\n\nHi {{ 1 }}"


def test_turns_are_made_to_alternate():
    turns = [Turn("assistant", "a"), Turn("user", "b"), Turn("user", "c")]
    assert template(ALTERNATES).render(turns) == "[user][assistant]a[user]b\n\nc"


@pytest.mark.parametrize(
    "source",
    [
        "",
        "{% broken",
        "{{ ''.__class__.__mro__ }}",
        "{{ 'x' * 10**10 }}" + EACH,
        "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}" + EACH,
        "{% set n = namespace(s='xx') %}{% for a in range(60) %}{% set n.s = n.s ~ n.s %}{% endfor %}" + EACH,
    ],
)
def test_a_missing_broken_or_endless_template_gets_a_stand_in(source):
    assert template(source).render(TURNS) == "System: Be brief.\n\nUser: Hi {{ 1 }}\n\nAssistant:"
    assert template(source, "<|im_end|>").render(TURNS) == template(CHATML).render(TURNS)


def test_thinking_is_off_unless_asked_for():
    switched = template(EACH + "{% if not enable_thinking %}<think></think>{% endif %}")
    assert switched.render(TURNS).endswith("</think>")
    assert "<think>" not in switched.render(TURNS, think=True)

    opened = template(EACH + "<think>")
    assert opened.render(TURNS).endswith("<think>\n</think>\n\n")
    assert not opened.prompt(TURNS).thinking
    assert opened.prompt(TURNS, think=True).thinking


def test_smollm3_has_no_header_ends_its_system_turn_and_keeps_its_past_when_it_thinks():
    source = "<|im_start|>system\nToday is {{ strftime_now('%d') }}. /no_think " + EACH
    own = ChatTemplate(ModelInfo(Path("m.gguf"), "M", "smollm3", 4096, "f", source))
    turns = [*TURNS, Turn("assistant", "Hello"), Turn("user", "/think")]
    start = (
        "<|im_start|>system\nBe brief.<|im_end|>\n<|im_start|>user\nHi {{ 1 }}<|im_end|>\n"
        "<|im_start|>assistant\n<think>\n\n</think>\nHello<|im_end|>\n<|im_start|>user\n/think<|im_end|>\n"
        "<|im_start|>assistant\n<think>\n"
    )
    assert own.render(turns) == start + "\n</think>\n"
    assert own.render(turns, think=True) == start and own.prompt(turns, think=True).thinking
    assert own.render(turns, "So", think=True) == start + "\n</think>\nSo"
    assert own.can_think and not template(CHATML).can_think


@pytest.mark.parametrize("line", ["Today Date: {{ strftime_now('%d %b %Y') }}", "Current date: 2024-07-26"])
def test_a_templates_own_date_is_left_out_and_the_users_is_not(line):
    turns = [Turn("system", "a\nCurrent date: 1 May\nb"), Turn("user", "c")]
    assert template(f"Head\n{line}\n" + EACH).render(turns) == f"Head\n[system]{turns[0].text}[user]c"


def test_system_text_that_a_template_would_move_to_the_last_turn_stays_first():
    turns = [Turn("system", "s"), Turn("user", "a"), Turn("assistant", "b"), Turn("user", "c")]
    assert template(MOVES_SYSTEM).render(turns) == "[user]s\n\na[assistant]b[user]c"


@pytest.mark.parametrize(("source", "eos_token"), [("", "<turn|>"), ("{% broken <|turn>user<turn|>", "<eos>")])
def test_gemma_4_has_a_stand_in_of_its_own(source, eos_token):
    assert template(source, eos_token).render(TURNS[:1]) == "<|turn>system\nBe brief.<turn|>\n<|turn>model\n"


TEXTS = st.one_of(st.text(max_size=10), st.sampled_from(["a</think>b", "\ue0000\ue001", "<|im_end|>"]))
TEMPLATES = [
    template(source) for source in (CHATML, NO_SYSTEM, DROPS_SYSTEM, ALTERNATES, MOVES_SYSTEM, CUTS_REASONING, "")
]


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.lists(st.builds(Turn, st.sampled_from(["system", "user", "assistant"]), TEXTS), max_size=6))
def test_every_turn_appears_once_in_order_and_unchanged(turns):
    for each in TEMPLATES:
        assert each.prompt(turns).parts[1::2] == (*(turn.text.strip() for turn in turns), "")


def stream(data, step, thinking=False, stops=(), verbatim=False):
    reply = ReplyStream(ThinkingTags("<think>", "</think>"), thinking, stops, verbatim)
    pieces = []
    for at in range(0, len(data), step):
        if not reply.stopped:
            pieces += reply.feed(data[at : at + step])
    pieces += reply.finish()
    return tuple("".join(piece.text for piece in pieces if piece.reasoning == side) for side in (True, False))


@pytest.mark.parametrize("step", [1, 3, 100])
@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("né 猫 🛶", {}, ("", "né 猫 🛶")),
        ("\n<think>\nhm</think>\n\nYes", {}, ("hm", "Yes")),
        ("hm </thin</think>Yes", {"thinking": True}, ("hm </thin", "Yes")),
        ("Use <think> and </think>", {}, ("", "Use <think> and </think>")),
        ("<thin", {}, ("", "<thin")),
        (" Hi\nUse it\nUser: more", {"stops": ("\nUser:",)}, ("", "Hi\nUse it")),
        (" Paris", {"verbatim": True}, ("", " Paris")),
    ],
)
def test_a_reply_reads_the_same_however_its_bytes_are_cut(text, options, expected, step):
    assert stream(text.encode(), step, **options) == expected


def test_half_a_character_at_the_token_limit_is_dropped():
    assert stream("a🛶".encode()[:-1], 1) == ("", "a")
