"""Time a forgetting against reading 30 tokens, and what the filter adds to assembling a prompt.

Usage: python -m tests.benchmarks.forgetting [MODEL [SMALL LARGE]]

The chats are made up, and each name stands in nine of them. A forgetting's time includes the scrub. The 1,000 terms
are words of the chats, so that about a sixth of all messages lose a sentence.
"""

import json
import random
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median
from unittest import mock

from inglenook.assistant import Assistant
from inglenook.assistant.models.runtime import Runtime
from inglenook.engine.interface import Request, Turn
from inglenook.memory.forgetting import filter as filtering
from inglenook.memory.forgetting.planning import Plan
from inglenook.memory.forgetting.terms import terms_in, without_needless
from inglenook.models.library import ModelLibrary
from inglenook.vault.forgetting import ForgettingStore
from inglenook.work import Work
from tests.benchmarks.recall import WORDS, milliseconds, prose
from tests.conftest import KEY, kept_model

NAMES = [f"Qu{first}{second}x" for first in "aeiou" for second in "lmn"]
TERMS, PROMPTS = 1000, 60


def fill(assistant, chats):
    chance, vault = random.Random(1), assistant._parts.vault
    named = dict(zip(chance.sample(range(chats), 9 * len(NAMES)), NAMES * 9, strict=True))
    assistant._parts.vaults.recall_in(vault).index_step(Work())
    with vault.db.transaction():
        rows = []
        for number in range(chats):
            chat = vault.chats.create(started=time.time() - 600 * (chats - number))
            texts = [prose(chance, length) for length in (2, 6, 2, 6)]
            texts[0] += f" I met {named[number]} today." if number in named else ""
            rows += [(chat.id, ("user", "assistant")[at % 2], chat.started, text) for at, text in enumerate(texts)]
        vault.db.run(
            """INSERT INTO messages (chat_id, uid, role, created, text, learned)
            SELECT value ->> 0, key, value ->> 1, value ->> 2, value ->> 3, 1 FROM json_each(?)""",
            [json.dumps(rows)],
        )
        vault.db.run("INSERT INTO passages SELECT NULL, id, 0, length(text), randomblob(384) FROM messages")
        vault.db.run("INSERT INTO signatures SELECT id, key, randomblob(48) FROM passages")
        vault.db.run("DELETE FROM unembedded")
    vault.db.scrub()


def forgetting(assistant):
    facts = assistant.facts.add(*(f"The user's neighbour is called {name}." for name in NAMES))
    first, *later = [milliseconds(assistant.send, f"Forget about {name.lower()}") for name in NAMES]
    assert not assistant.facts.listed() and len(facts) == len(NAMES)
    return {"first_ms": first, "forget_ms": median(later)}


def filtering_share(assistant):
    """Each question is new. It is assembled with the list and without, in turns, after one run that is not timed."""
    chance, vault = random.Random(2), assistant._parts.vault
    names = [word.title() for word in WORDS[-2 * TERMS :] if len(word) > 4]
    terms = without_needless(term for name in names for term in terms_in(f"The user's cat is called {name}."))
    assistant._parts.forgetter.carry_out(Plan(terms=terms[:TERMS]))
    assert len(ForgettingStore(vault.db).terms()) >= TERMS
    full = filtering.filter_of(vault)
    filters = {"with": full, "without": filtering.Filter([])}
    times = {name: [] for name in filters}

    def assemble(name, question):
        with mock.patch.dict(filtering._filters, {vault: (vault.counters.generation, filters[name])}):
            return milliseconds(assistant.context, question)

    for number in range(PROMPTS):
        question = f"What did I say about {' '.join(chance.choice(WORDS[30:most]) for most in (300, 3000, 30_000))}?"
        assemble("without", question)
        for name in list(filters)[:: 1 if number % 2 else -1]:
            times[name].append(assemble(name, question))
    shares = [100 * (slow / quick - 1) for slow, quick in zip(times["with"], times["without"], strict=True)]
    again = median(100 * (assemble("with", question) / assemble("without", question) - 1) for _ in range(15))
    return {
        "assemble_ms": median(times["without"]),
        "added_percent_first": round(shares[0], 1),
        "added_percent": round(median(shares), 1),
        "added_percent_repeated": round(again, 1),
    }


def runtime_for(model):
    runtime = Runtime()
    runtime.library, runtime.for_this_run = ModelLibrary(kept_model("e5-small").parent), str(kept_model(model))
    return runtime


def thirty_tokens(model):
    """From the rate of reading a long prompt, which is faster than reading thirty tokens alone."""
    with closing(Runtime().open(str(kept_model(model)), 2048).engine) as engine:
        engine.generate(Request([Turn("user", "Warm up.")], "chat", max_tokens=1))
        start = time.perf_counter()
        read = engine.generate(Request([Turn("user", prose(random.Random(3), 10))], "chat", max_tokens=1))
        return round(30_000 * (time.perf_counter() - start) / (read.prompt_tokens - read.reused_tokens), 1)


def main(model="smollm2-1.7b", small="1000", large="10000"):
    peer, found = thirty_tokens(model), []
    for chats in (int(small), int(large)):
        with tempfile.TemporaryDirectory() as folder, Assistant(Path(folder), KEY, runtime_for(model)) as assistant:
            fill(assistant, chats)
            found.append(forgetting(assistant) | filtering_share(assistant))
        print(json.dumps({"chats": chats, **found[-1]}), flush=True)
    less, more = (each["forget_ms"] for each in found)
    print(json.dumps({"thirty_tokens_ms": peer, "to_thirty_tokens": more / peer, "large_to_small": more / less}))


if __name__ == "__main__":
    main(*sys.argv[1:])
