"""What the reader costs: its time for a message against the chat model's for 60 tokens, and its memory.

Usage: python -m tests.benchmarks.learning [MESSAGES.jsonl [HOW_MANY]]
Each line of MESSAGES.jsonl has a "text", and perhaps the "previous" turn. The vault holds 100 facts.
"""

import json
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

import psutil

from inglenook.assistant import Assistant, Work
from inglenook.engine.client import FREE_TUNED_AFTER_SECONDS
from inglenook.engine.interface import Request, Turn
from inglenook.memory.learning import Learner
from inglenook.models.catalog import EMBEDDER, READER, STARTER
from inglenook.vault.records import NewFact
from tests.benchmarks.laptop import peak_bytes
from tests.conftest import KEY, kept_model
from tests.support import add_chat

MOST_BYTES, PEER_TOKENS = 600e6, 60
MESSAGES = (
    "How does a heat pump work when it is freezing outside?",
    "Write a limerick about a forgetful lighthouse keeper.",
    "Translate into French: I live in Leeds and I have two sons.",
    "Suppose I own a vineyard. When would I harvest?",
    "I don't understand why the moon has phases. Can you explain it simply?",
    "Thanks, that is exactly what I was after.",
    "I just spilled tea on my keyboard, what should I do first?",
    "I keep bees and the neighbours are nervous. How do I win them over?",
    "started at the foundry last month, my back is killing me, any stretches",
)
HABITS = ("likes", "collects", "grows", "dislikes", "paints", "sells", "photographs", "studies", "cooks", "buys")
THINGS = ("ferns", "pears", "leeks", "tulips", "plums", "mushrooms", "roses", "beans", "melons", "nettles")


def seconds(call, *arguments):
    started = time.perf_counter()
    call(*arguments)
    return time.perf_counter() - started


def time_message(parts, row):
    """Everything that learning does for it, but for the chat's digest."""
    chat_id = add_chat(parts.vault, *(["Hi", row["previous"]] if row.get("previous") else []), row["text"])[0].chat_id
    for earlier in parts.vault.messages.memorable(chat_id)[:-1]:
        parts.vault.messages.update(earlier.id, learned=True)
    taken = seconds(Learner(parts.vault, parts.router.reader(), parts.nearest).step, Work())
    parts.vault.chats.purge(chat_id)
    return taken


def time_peer(model, number):
    turns = [Turn("user", "Read this.")]
    model.cache.read_ahead(Request(turns, "reading", opening="-"))
    text = f"{THINGS[number % len(THINGS)]}{' word' * PEER_TOKENS}"
    taken = seconds(model.cache.read_ahead, Request(turns, "reading", opening=text))
    return taken * PEER_TOKENS / model.count(text)


def main(path=None, how_many=100):
    rows = [{"text": text} for text in MESSAGES]
    if path:
        every = [json.loads(line) for line in Path(path).read_text(encoding="utf-8").split("\n") if line]
        rows = every[:: max(1, len(every) // int(how_many))]
    for model in (STARTER, EMBEDDER, READER):
        os.environ["INGLENOOK_MODELS"] = str(kept_model(model).parent)
    os.environ["INGLENOOK_MODEL"] = STARTER
    with tempfile.TemporaryDirectory() as folder, Assistant(Path(folder), KEY) as assistant:
        parts = assistant._parts
        for habit in HABITS:
            for thing in THINGS:
                parts.vault.facts.add(NewFact(f"The user {habit} {thing}.", "learned", as_of=time.time() - 86400))
        peer = statistics.median(time_peer(parts.router.local_model(), number) for number in range(6))
        first = time_message(parts, {"text": "I keep hens."})
        reader, times, peak = parts.runtime.reader().model, [], 0
        for row in rows:
            times.append(time_message(parts, row))
            peak = max(peak, peak_bytes(reader.pid) if reader.pid else 0)
        pid = reader.pid
        time.sleep(FREE_TUNED_AFTER_SECONDS + 2)
        is_gone = not (pid and psutil.pid_exists(pid))
    median, mean, slow = statistics.median(times), statistics.mean(times), statistics.quantiles(times, n=10)[-1]
    print(f"The chat model reads {PEER_TOKENS} tokens in {peer:.2f} s. The first message, with loading: {first:.1f} s.")
    print(
        f"{len(times)} messages: median {median / peer:.2f}x, mean {mean / peer:.2f}x, 9th decile {slow / peer:.2f}x."
    )
    print(f"The reader's process peaked at {peak / 1e6:.0f} MB, and {'has ended' if is_gone else 'is still there'}.")
    return median > peer or peak > MOST_BYTES or not is_gone


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
