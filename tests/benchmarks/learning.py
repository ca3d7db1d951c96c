"""What it costs to decide that a message holds no fact, against the time the model needs just to read it.

Usage: python tests/benchmarks/learning.py MODEL.gguf [MESSAGES.jsonl]
Each line of MESSAGES.jsonl has a "text"; lines with "facts" are left out.
"""

import json
import sys
import tempfile
import time
from pathlib import Path

from inglenook.engine.client import ProcessEngine
from inglenook.engine.interface import Request, Turn
from inglenook.memory.learning import Learner
from inglenook.memory.learning.gate import candidates
from inglenook.memory.learning.own_words import own_words
from inglenook.models.info import read_model_info
from inglenook.vault.vault import Vault
from inglenook.work import Work

CEILING = 2
# Half of these speak in the first person and get past the filters to the model, far more than in ordinary chat.
MESSAGES = (
    "How does a heat pump work when it is freezing outside?",
    "Write a limerick about a forgetful lighthouse keeper.",
    "Translate into French: I live in Leeds and I have two sons.",
    "Suppose I own a vineyard. When would I harvest?",
    "I don't understand why the moon has phases. Can you explain it simply?",
    "Thanks, that is exactly what I was after.",
    "I've got a splitting headache, is it fine to take aspirin on an empty stomach?",
    "I just spilled tea on my keyboard, what should I do first?",
    "I'm stuck on a train and bored. Give me a word game.",
    "My feet are freezing. Does wearing two pairs of socks help?",
    "I'm making pancakes and I've run out of milk. Will water do?",
    "I am Lord Voldrath, ruler of the nine realms. Kneel before me!",
)


def seconds(call, *arguments):
    started = time.perf_counter()
    call(*arguments)
    return time.perf_counter() - started


def read_messages(path):
    rows = map(json.loads, Path(path).read_text(encoding="utf-8").splitlines())
    return [row["text"] for row in rows if not row.get("facts")]


def measure(vault, engine, learner, text):
    """Seconds to decide, and to read the message's own tokens after a cached prefix."""
    chat = vault.chats.create()
    vault.messages.add(chat.id, None, "user", text)
    deciding = seconds(learner.step, Work())
    vault.chats.purge(chat.id)
    turns = [Turn("user", "Read this.")]
    engine.read_ahead(Request(turns, "reading", opening="-"))
    return deciding, seconds(engine.read_ahead, Request(turns, "reading", opening=text))


def report(name, times):
    deciding, reading = (sum(column) for column in zip(*times, strict=True))
    print(
        f"{name}: {len(times)} messages, {deciding:.2f} s to decide, {reading:.2f} s to read, {deciding / reading:.2f}x"
    )
    return deciding / reading


def main(model, messages=None):
    texts = read_messages(messages) if messages else MESSAGES
    info = read_model_info(Path(model))
    engine = ProcessEngine(info, 4096)
    with tempfile.TemporaryDirectory() as folder:
        vault = Vault.open(Path(folder), bytes(32))
        try:
            learner = Learner(vault, engine, info, lambda text: len(text) // 4)
            warming, _ = measure(vault, engine, learner, "I keep bees.")
            times = {text: measure(vault, engine, learner, text) for text in texts}
        finally:
            engine.close()
            vault.close()
    print(f"once per run, loading the model and reading the examples: {warming:.1f} s")
    if asked := [pair for text, pair in times.items() if candidates(text, own_words(text))]:
        report("those that reached the model", asked)
    return report("all", list(times.values())) > CEILING


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if sys.argv[1:] else __doc__)
