"""Snapshots, reading ahead, shifting and speculation: each saves reading, and all but a shift change no result."""

from dataclasses import replace

import numpy as np
import pytest
from gguf import GGUFReader

from inglenook.engine import tasks
from inglenook.engine.interface import Priority, Request, Snapshot, Turn
from inglenook.models.info import read_model_info
from inglenook.models.machine import fitting_layers
from tests.engine.stepping import ARCHITECTURES, Engine, ask
from tests.models import tiny

FACTS = "A kayak is called Sorrel. " * 6
SUMMARIES = "Asked about tides. " * 4
# "<|im_start|>system\n"; and a stable text's last token is left out of a snapshot.
HEAD = 8 - 1


@pytest.fixture
def snapshot(tmp_path):
    return Snapshot(tmp_path / "snapshot", bytes(32))


def chat(*texts, summaries=SUMMARIES, session="\n\nMonday.", slot="chat:1", **options):
    turns = [Turn("system", FACTS + summaries + session), *ask(slot, *texts).turns]
    stable = (len(FACTS.strip()), len((FACTS + summaries).strip()))
    return Request(turns, slot, Priority.CHAT, stable=stable, **options)


def save(engine, snapshot, read=True, **options):
    request = chat("", session="", slot="snapshot", snapshot=snapshot, **options)
    to = snapshot.path.with_suffix(".part")
    if written := engine.run(tasks.SaveSnapshot(replace(request, priority=Priority.BACKGROUND), to, read)):
        to.replace(snapshot.path)
    assert not to.exists()
    return written


def reused_exactly(engine, info, request):
    """How many tokens were cached, having checked that the odds are those of a cold read."""
    reused, odds = engine.read(request)
    assert odds == pytest.approx(Engine(info).read(replace(request, snapshot=None, shift=False))[1], rel=0.03)
    return reused


@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_a_snapshot_is_restored_whole_or_as_a_prefix_and_can_be_built_on(info_of, snapshot, architecture):
    info, whole = info_of(architecture), HEAD + len((FACTS + SUMMARIES).strip())
    assert save(Engine(info), snapshot)
    assert not save(Engine(info), snapshot)
    assert reused_exactly(Engine(info), info, chat("Hello", snapshot=snapshot)) == whole
    changed = chat("Hello", summaries="Bought a loom for weaving. " * 3, snapshot=snapshot)
    assert 0 <= reused_exactly(Engine(info), info, changed) - (HEAD + len(FACTS.strip())) <= 2
    assert save(Engine(info), snapshot, summaries="Bought a loom for weaving. " * 3)
    assert reused_exactly(Engine(info), info, changed) > whole


@pytest.mark.parametrize("fault", ["key", "model", "context", "cut", "empty", "start", "middle"])
def test_a_stale_or_damaged_snapshot_is_passed_over_and_rebuilt(info_of, snapshot, fault):
    info, size = info_of(), 512
    save(Engine(info), snapshot)
    data = bytearray(snapshot.path.read_bytes())
    match fault:
        case "key":
            snapshot = replace(snapshot, key=bytes(range(32)))
        case "model":
            info = replace(info, fingerprint="another")
        case "context":
            size = 1024
        case "cut" | "empty":
            del data[len(data) // 2 if fault == "cut" else 0 :]
        case _:
            data[50 if fault == "start" else len(data) // 3] ^= 1
    snapshot.path.write_bytes(data)
    engine = Engine(info, size)
    assert reused_exactly(engine, info, chat("Hello", snapshot=snapshot)) == 0
    assert save(engine, snapshot)


def test_a_snapshot_is_sealed_and_bounded(info_of, snapshot, monkeypatch):
    monkeypatch.setattr("inglenook.engine.snapshot_saver.MOST_BYTES", 80_000)
    info = info_of()
    save(Engine(info), snapshot)
    data = np.frombuffer(snapshot.path.read_bytes(), np.uint8)
    assert 60_000 < len(data) <= 80_000
    assert np.bincount(data).max() < len(data) / 256 * 1.4
    assert 100 < reused_exactly(Engine(info), info, chat("Hello", snapshot=snapshot)) < len(FACTS)


@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_without_reading_only_what_is_cached_is_saved(info_of, snapshot, architecture):
    info = info_of(architecture)
    engine = Engine(info)
    assert not save(engine, snapshot, read=False)
    engine.read(chat("Hello"))
    assert save(engine, snapshot, read=False, summaries="Bought a loom. " * 3)
    assert reused_exactly(Engine(info), info, chat("Hello", snapshot=snapshot)) <= HEAD + len(FACTS) + 1


def test_clearing_stops_a_snapshot_that_is_being_written(engine, snapshot):
    request = replace(chat("", slot="snapshot", snapshot=snapshot), priority=Priority.BACKGROUND)
    saving = engine.start(tasks.SaveSnapshot(request, to := snapshot.path.with_suffix(".part")), steps=2)
    assert to.exists()
    engine.run(tasks.ClearCaches())
    assert not engine.finish(saving)
    assert not to.exists()
    assert engine.reused(chat("Hello")) == 0


@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_a_draft_is_read_ahead_and_rewound_and_the_next_turn_reads_only_what_is_new(info_of, architecture):
    info = info_of(architecture)
    engine, before = Engine(info), HEAD + len(FACTS + SUMMARIES) + len("\n\nMonday.") + 9
    for draft in ("", "Is a", "Is a kayak a", "Is a kayak a bo"):
        assert engine.run(tasks.ReadAhead(chat(draft, slot="chat:new"), unfinished=True))
    engine.run(tasks.ReadAhead(chat("Is a kayak a bo", slot="chat:new")))
    assert reused_exactly(engine, info, chat("Is a kayak a boat?")) >= before + len("Is a kayak a")
    assert reused_exactly(engine, info, chat("Is a canoe a boat?")) >= before
    # The reply is not stored as it was written, as happens to one with reasoning.
    engine.run(tasks.Generate(chat("Is a canoe a boat?", max_tokens=5, grammar="root ::= [0-9]{9}")))
    assert reused_exactly(engine, info, chat("Is a canoe a boat?", "Yes.", "Why?")) >= before + 18
    assert reused_exactly(engine, info, chat("Is a canoe a boat?", "Yes.", "Why?", "So.", "Oh")) >= before + 60
    assert reused_exactly(engine, info, chat("Hi", session="\n\nFriday.", slot="chat:2")) >= before - 20


def test_reading_ahead_can_go_in_steps(engine):
    steps = [engine.run(tasks.ReadAhead(ask("chat:1", "a" * 150), most=64)) for _ in range(3)]
    assert steps == [False, False, True]


@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_a_draft_that_was_read_to_its_end_leaves_nothing_to_read_and_gets_the_same_reply(info_of, architecture):
    info, request = info_of(architecture), chat("Is a kayak a boat?", max_tokens=12, grammar="root ::= [0-9]{9}")
    engine, cold = Engine(info), Engine(info)
    engine.run(tasks.ReadAhead(replace(request, slot="chat:new")))
    expected = cold.text(cold.start(tasks.Generate(request)))
    for _ in range(2):
        sent = engine.start(tasks.Generate(request))
        assert engine.text(sent) == expected
        [read] = engine.sent(sent, tasks.PromptRead)
        assert (read.reused_tokens < read.prompt_tokens) == (architecture in ("mamba", "lfm2"))


@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_clearing_keeps_the_beginnings_of_the_given_prompts_and_nothing_after_them(info_of, architecture):
    info = info_of(architecture)
    engine, secret = Engine(info), chat("Hello", summaries="Has a secret.")
    other = chat("Why do bees swarm in May, and where to?", "To found a colony.", "Oh", slot="chat:2")
    for request in (secret, other):
        engine.run(tasks.ReadAhead(request))
    engine.run(tasks.ClearCaches((chat("", summaries="Has a loom."), other)))
    held = {name: len(slot.tokens) for name, slot in engine.scheduler._chat.pools.main._slots.items()}
    if architecture in ("mamba", "lfm2"):
        assert not held
        return
    shared = HEAD + 1 + len(FACTS + "Has a ")
    assert held["chat:1"] == shared
    assert reused_exactly(engine, info, secret) == shared
    assert reused_exactly(engine, info, other) >= shared + len(SUMMARIES) + 60


def test_clearing_keeps_nothing_that_was_shifted_since_that_was_read_after_other_text(engine):
    engine.read(chat(*TURNS[:5], summaries=""))
    later = chat(*TURNS[2:5], summaries="", session="\n\nSunday.", shift=True)
    assert engine.reused(later) > HEAD + len(FACTS) + 80
    engine.run(tasks.ClearCaches((later,)))
    assert len(FACTS) < engine.reused(later) <= HEAD + len(FACTS) + 20


def is_lost_to(engine, task, draft):
    """Cancels the reading of a draft in mid-batch, and starts the task. Returns the batch's fate, and its number."""
    pools, arrivals = engine.scheduler._chat.pools, []
    interrupted = pools._interrupted

    def arrive_in_mid_batch():
        if not arrivals:
            engine.scheduler.submit(reading, None)
            arrivals.append(engine.start(task))
        return interrupted()

    pools._interrupted = arrive_in_mid_batch
    reading = engine.start(tasks.ReadAhead(ask("chat:new", draft)))
    engine.scheduler.step()
    return not pools.main.slot("chat:new").tokens, *arrivals


@pytest.mark.parametrize(("sent", "is_lost"), [("a" * 100 + " and more", False), ("b" * 100, True)])
def test_send_waits_for_a_batch_that_it_needs_and_interrupts_any_other(engine, sent, is_lost):
    lost, number = is_lost_to(engine, tasks.Generate(ask("chat:1", sent, max_tokens=1)), "a" * 100)
    assert lost == is_lost
    engine.finish(number)
    assert (engine.sent(number, tasks.PromptRead)[0].reused_tokens < 100) == is_lost


@pytest.mark.parametrize(("opened", "is_lost"), [("a" * 100 + " and more", False), ("b" * 100, True)])
def test_a_chat_that_is_opened_waits_for_the_last_ones_batch_only_if_it_needs_it(engine, opened, is_lost):
    assert is_lost_to(engine, tasks.ReadAhead(ask("chat:1", opened)), "a" * 100)[0] == is_lost


def test_quitting_waits_for_no_batch(engine, tmp_path):
    saving = tasks.SaveSnapshot(ask("snapshot", "a" * 100), tmp_path / "part", read=False)
    assert is_lost_to(engine, saving, "a" * 100)[0]


def test_a_chat_read_in_the_background_never_takes_the_open_ones_room(engine):
    opened = ask("chat:1", "a" * 250)
    engine.read(opened)
    for number, length in enumerate([400, 200, 200, 200], 2):
        request = replace(ask(f"chat:{number}", str(number) * length), priority=Priority.BACKGROUND)
        assert engine.run(tasks.ReadAhead(request, unfinished=True))
    assert engine.reused(ask("chat:5", "5" * 200)) > 180
    assert engine.reused(opened) > 250


TURNS = [letter * 25 for letter in "abcdefg"]


@pytest.mark.parametrize("recap", ["", " Earlier: a and b, at some length, and much else besides, told in many words."])
@pytest.mark.parametrize("interrupted", [False, True])
@pytest.mark.parametrize("kind", ["llama", "gemma2"])
def test_a_shift_keeps_the_window_and_spoils_no_other_chat(tmp_path, monkeypatch, recap, interrupted, kind):
    """With one layer a token's cache depends only on its position, so a shift that is done right is exact."""
    monkeypatch.setattr(tiny, "LAYERS", 1)
    info = read_model_info(tiny.tiny_model(tmp_path / "m.gguf", kind))
    engine, twin = Engine(info, 1024), chat(*TURNS, slot="chat:2")
    engine.read(chat(*TURNS))
    engine.read(twin)
    moved = chat(*TURNS[2:], "h", "i", session="\n\nMonday." + recap, shift=True)
    if interrupted:
        engine.scheduler.submit(engine.start(tasks.ReadAhead(moved), steps=1), None)
    reused, odds = engine.read(moved)
    assert reused > len(FACTS + SUMMARIES) + 5 * 33
    assert odds == pytest.approx(Engine(info, 1024).read(moved)[1], rel=0.03)
    assert engine.read(twin)[1] == pytest.approx(Engine(info, 1024).read(twin)[1], rel=0.03)
    # What is not exact is not lent.
    assert engine.reused(replace(moved, slot="chat:3", shift=False)) < len(FACTS + SUMMARIES + recap) + 40


@pytest.mark.parametrize("silent_layer", [0, 1])
def test_a_shift_is_right_in_each_of_gemma_4s_two_kinds_of_layer(tmp_path, silent_layer):
    """With one layer's attention silenced, the other is as good as alone."""
    path = tiny.tiny_model(tmp_path / "m.gguf", "gemma4")
    tensors = {tensor.name: tensor.data for tensor in GGUFReader(path, "r+").tensors}
    tensors[f"blk.{silent_layer}.attn_output.weight"][:] = 0
    info = read_model_info(path)
    engine = Engine(info, 1024)
    engine.read(chat(*TURNS))
    assert reused_exactly(engine, info, chat(*TURNS[2:], shift=True)) > len(FACTS + SUMMARIES) + 4 * 33


def test_a_window_waits_while_a_long_recap_is_read_in_steps(info_of):
    engine = Engine(info_of(), 1024)
    engine.read(chat(*TURNS[:4]))
    moved = chat(*TURNS[2:5], session="\n\nEarlier: " + "much was said. " * 8, shift=True)
    assert any(engine.run(tasks.ReadAhead(moved, most=16)) for _ in range(9))
    assert engine.scheduler._chat.pools.main.slot("chat:1").shifted_from


@pytest.mark.parametrize("architecture", ["mamba", "lfm2"])
def test_a_model_that_cannot_shift_reads_its_window_again(info_of, architecture):
    engine = Engine(info_of(architecture))
    engine.read(chat(*TURNS[:5]))
    assert reused_exactly(engine, info_of(architecture), chat(*TURNS[2:], shift=True)) >= len(FACTS + SUMMARIES)


@pytest.mark.parametrize("architecture", ["gemma2", "gemma4"])
def test_a_sliding_window_can_be_rewound_to_any_token_however_the_cache_was_used(info_of, architecture):
    info = info_of(architecture)
    engine = Engine(info)
    engine.read(ask("chat:1", "x" * 100))
    engine.read(ask("chat:2", "abc" * 100))
    engine.read(ask("chat:1", "y" * 150))  # llama.cpp looks for room from here on, among the other chat's old cells.
    assert reused_exactly(engine, info, ask("chat:2", "abc" * 10 + "?")) == 36


@pytest.mark.parametrize("architecture", ["llama", "gemma2", "gemma4"])
def test_a_chat_that_gave_way_comes_back_from_the_shelf(info_of, architecture):
    info = info_of(architecture)
    engine, long = Engine(info), ask("chat:1", "abc" * 150)
    engine.read(long)
    engine.read(ask("chat:2", "xyz" * 150))
    assert reused_exactly(engine, info, long) == 468
    assert reused_exactly(engine, info, ask("chat:1", "abc" * 70 + "?")) == 216
    engine.run(tasks.ClearCaches())
    assert engine.reused(ask("chat:2", "xyz" * 150)) == 0


@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_speculative_decoding_changes_no_reply(info_of, architecture):
    grammar = 'root ::= ("a kayak is " [a-z]{3} " "){9}'
    request = ask("chat:1", "a kayak is red", max_tokens=100, grammar=grammar)
    replies, steps = [], []
    for speculate in (True, False):
        engine = Engine(info_of(architecture))
        number = engine.start(tasks.Generate(replace(request, speculate=speculate)))
        steps.append(next(step for step in range(999) if engine.scheduler.step() or engine.sent(number, tasks.Done)))
        replies.append(engine.text(number))
    assert replies[0] == replies[1]
    assert (steps[0] < steps[1]) == (architecture in ("llama", "gemma2"))


@pytest.mark.parametrize(("free_gigabytes", "layers"), [(0, -1), (8, -1), (3, 16), (0.5, 0)])
def test_as_many_layers_as_fit_go_to_the_graphics_card(free_gigabytes, layers):
    assert fitting_layers(4 * 2**30, 32, int(free_gigabytes * 2**30)) == layers


@pytest.mark.model
def test_the_real_model_gives_the_logits_of_a_cold_read(small_model, snapshot):
    engine = Engine(read_model_info(small_model))
    request = chat("What is the kayak called?", snapshot=snapshot)

    def logits():
        reused = engine.reused(request)
        scores = engine.scheduler._chat.pools.main.context.logits()
        engine.run(tasks.ClearCaches())
        return reused, scores

    _, cold = logits()
    preparations = [
        lambda: engine.run(tasks.ReadAhead(chat("What is the kayak", slot="chat:new"), unfinished=True)),
        lambda: engine.run(tasks.ReadAhead(chat("What is the tide doing today?"))),
        lambda: save(engine, snapshot) and engine.run(tasks.ClearCaches()),
    ]
    for prepare in preparations:
        prepare()
        reused, warm = logits()
        assert reused > 60
        assert warm.argmax() == cold.argmax()
        # Batches of other sizes use other kernels, which round differently.
        assert np.abs(warm - cold).mean() < 0.05 * cold.std()
