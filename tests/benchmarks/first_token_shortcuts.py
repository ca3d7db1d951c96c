"""What a KV shift does to answers, and what speculative decoding does to the speed of writing.

Usage: python -m tests.benchmarks.first_token_shortcuts [--model ID_OR_PATH] [--parts shift speculation]
"""

import argparse
import time
from contextlib import closing
from dataclasses import replace

import psutil

from inglenook.engine.client import ProcessEngine
from inglenook.engine.interface import Priority, Request, Turn
from inglenook.models.catalog import STARTER
from inglenook.models.info import read_model_info
from inglenook.models.library import ModelLibrary
from inglenook.paths import models_folder
from tests.benchmarks.first_token_texts import ABOUT, THINGS

SYSTEM = Turn("system", "You are a helpful assistant. Answer in one short sentence.")
NAMES = ["Alder", "Bramble", "Clover", "Damson", "Ember", "Fennel", "Gorse", "Hazel", "Iris", "Juniper"]
NAMED = list(
    zip([*THINGS, "van", "goat", "parrot", "shed"], [*NAMES, "Kestrel", "Lupin", "Moss", "Nettle"], strict=True)
)
DROPPED = 4
WRITING = {
    "Correcting a text": f"Correct the spelling and change nothing else:\n{ABOUT.replace('the', 'teh')}",
    "Quoting a sentence": f"{ABOUT}\n\nQuote, word for word, the sentence about timber.",
    "A story": "Write a long story about a lighthouse keeper.",
    "A list": "List ten tips for keeping bees, a sentence each.",
}


def answers(engine, named, shift):
    turns = [SYSTEM]
    for thing, name in named:
        turns += [Turn("user", f"I have named my {thing} {name}."), Turn("assistant", "That is a fine name.")]
    for thing, _ in NAMED[DROPPED:]:
        asked = [*turns, Turn("user", f"What is my {thing} called?")]
        yield engine.generate(Request(asked, "chat:1", Priority.CHAT, max_tokens=10, shift=shift))


def compare_shift(engine):
    next(answers(engine, NAMED, shift=False))
    shifted = list(answers(engine, NAMED[DROPPED:], shift=True))
    engine.clear_caches()
    cold = list(answers(engine, NAMED[DROPPED:], shift=False))
    for label, replies in (("Shifted", shifted), ("Cold", cold)):
        right = sum(name in reply.text for (_, name), reply in zip(NAMED[DROPPED:], replies, strict=True))
        read = replies[0].prompt_tokens - replies[0].reused_tokens
        print(f"{label}: {right} of {len(replies)} right; read {read} of {replies[0].prompt_tokens} tokens")
    print(f"Word for word the same: {sum(a.text == b.text for a, b in zip(shifted, cold, strict=True))}")


def timed(engine, request):
    """Seconds and the engine's processor seconds for each token after the first."""
    process, marks = psutil.Process(engine.pid), []
    reply = engine.generate(request, lambda _: marks.append((time.perf_counter(), sum(process.cpu_times()[:2]))))
    return [(last - first) / (reply.reply_tokens - 1) for first, last in zip(marks[0], marks[-1], strict=True)]


def compare_speculation(engine):
    for label, text in WRITING.items():
        request = Request([Turn("user", text)], "chat:1", Priority.CHAT, max_tokens=64)
        plain, speculated = (timed(engine, replace(request, speculate=on)) for on in (False, True))
        print(f"{label}: {plain[0] / speculated[0]:.2f}× as fast; by processor time {plain[1] / speculated[1]:.2f}×")


def main():
    parts = {"shift": compare_shift, "speculation": compare_speculation}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default=STARTER)
    parser.add_argument("--parts", nargs="+", choices=parts, default=list(parts))
    options = parser.parse_args()
    info = read_model_info(ModelLibrary(models_folder()).locate(options.model))
    with closing(ProcessEngine(info, 1024)) as engine:
        engine.load()
        for name in options.parts:
            parts[name](engine)


if __name__ == "__main__":
    main()
