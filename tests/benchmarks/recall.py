"""Time a lookup against reading 10 prompt tokens, and measure the memory that it adds.

Usage: python -m tests.benchmarks.recall [MESSAGES ...]

The texts and stored vectors are synthetic. Questions go through the real embedding model.
"""

import itertools
import json
import multiprocessing
import random
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

import psutil

from inglenook.engine.client import ProcessEmbedder, ProcessEngine
from inglenook.engine.interface import Request, Turn
from inglenook.memory.recall import Query, Recall
from inglenook.memory.recall.passages import cut
from inglenook.models.counting import TokenCounter
from inglenook.models.info import read_model_info
from inglenook.vault.sources import IndexedSource
from inglenook.vault.vault import Vault
from inglenook.work import Work
from tests.conftest import KEY, kept_model

LETTERS = random.Random(0)
WORDS = ["".join(LETTERS.choices("abcdefghiklmnoprstu", k=LETTERS.randint(3, 9))) for _ in range(30_000)]
ZIPF = list(itertools.accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))
MESSAGES_A_CHAT, YEARS = 20, 3


def prose(rng, sentences):
    return " ".join(" ".join(rng.choices(WORDS, cum_weights=ZIPF, k=12)).capitalize() + "." for _ in range(sentences))


def build(folder, size, embedder):
    """Users write two sentences and the assistant twelve, which makes two passages a message on average."""

    rng, chats = random.Random(1), size // MESSAGES_A_CHAT
    with closing(Vault.open(folder, KEY)) as vault:
        Recall(vault, lambda: embedder).index_step(Work())
        passages = []
        with vault.db.transaction():
            for number in range(chats):
                when = time.time() - YEARS * 365 * 86400 * (1 - number / chats)
                chat, key = vault.chats.create(started=when).id, None
                for role, length in [("user", 2), ("assistant", 12)] * (MESSAGES_A_CHAT // 2):
                    text = prose(rng, length)
                    key = vault.db.insert(
                        "messages", chat_id=chat, parent_id=key, uid=str(key), role=role, created=when, text=text
                    )
                    passages += [
                        (key, each.start, each.stop) for each in cut(IndexedSource(key, key, chat, when, text))
                    ]
            vault.db.run_many("INSERT INTO passages VALUES (NULL, ?, ?, ?, randomblob(384))", passages)
            vault.db.run("INSERT INTO signatures SELECT id, key, randomblob(48) FROM passages")
            vault.db.run("DELETE FROM unembedded")


def milliseconds(call, *arguments):
    start = time.perf_counter()
    call(*arguments)
    return round(1000 * (time.perf_counter() - start), 1)


def measure(folder, results):
    """Runs in a new process, so that the first lookup and the memory are those of a fresh start."""
    count = TokenCounter(read_model_info(kept_model("smollm2-1.7b"))).count
    rng, process = random.Random(2), psutil.Process()
    with closing(ProcessEmbedder(kept_model("e5-small"))) as embedder, closing(Vault.open(folder, KEY)) as vault:
        count("Load the vocabulary.")
        before = process.memory_info().rss
        loading = milliseconds(embedder.embed_queries, ["Load the model."])
        recall = Recall(vault, lambda: embedder)
        subjects = [" ".join(rng.choice(WORDS[30:most]) for most in (300, 300, 3000, 30_000)) for _ in range(31)]
        endings = itertools.cycle(["", "", " in March"])
        queries = [Query(f"What did I say about {each}{next(endings)}?", time.time(), 400) for each in subjects]
        first, *later = [milliseconds(recall.lookup, query, count) for query in queries]
        results.put(
            {
                "lookup_ms": median(later),
                "slowest_ms": max(later),
                "first_ms": first,
                "embedder_start_ms": loading,
                "answered": sum(bool(recall.lookup(query, count).text) for query in queries[:10]) / 10,
                "added_mb": (process.memory_info().rss - before) >> 20,
                "embedder_mb": max(child.memory_info().rss for child in process.children()) >> 20,
                "search_ms": {word: milliseconds(recall.search, word) for word in (WORDS[99][:2], WORDS[99])},
            }
        )


def ten_tokens():
    """From the rate of reading a long prompt, which is faster than reading ten tokens alone."""
    with closing(ProcessEngine(read_model_info(kept_model("smollm2-1.7b")), 4096)) as engine:
        engine.generate(Request([Turn("user", "Warm up.")], "chat", max_tokens=1))
        start = time.perf_counter()
        read = engine.generate(Request([Turn("user", prose(random.Random(3), 10))], "chat", max_tokens=1))
        return round(10_000 * (time.perf_counter() - start) / (read.prompt_tokens - read.reused_tokens), 1)


def measure_size(size):
    context = multiprocessing.get_context("spawn")
    with tempfile.TemporaryDirectory() as folder:
        with closing(ProcessEmbedder(kept_model("e5-small"))) as embedder:
            build(Path(folder), size, embedder)
        results = context.Queue()
        child = context.Process(target=measure, args=(Path(folder), results))
        child.start()
        child.join()
        return results.get(timeout=1)


if __name__ == "__main__":
    peer = ten_tokens()
    for size in map(int, sys.argv[1:] or (20_000, 200_000)):
        found = measure_size(size)
        print(json.dumps({"messages": size, "ten_tokens_ms": peer, "ratio": found["lookup_ms"] / peer, **found}))
