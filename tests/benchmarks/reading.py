"""How much the app learns from labelled messages, and how much of that is junk. It prints totals only.

Usage: python -m tests.benchmarks.reading LABELS.jsonl [TEXTS.jsonl]

A label has an `id`, a `source`, `facts` and `may`: for each fact that must or may be noted, words of which it holds
one. Its `text` and the `previous` turn are beside it, or under the same id in TEXTS.jsonl. Each message is a chat of
its own, read by a user with no other facts.
"""

import json
import os
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from inglenook.assistant import Assistant, Work
from inglenook.memory.learning import extraction
from inglenook.memory.reading.reader import Unreadable
from inglenook.models.catalog import READER, STARTER
from tests.conftest import KEY, kept_model
from tests.support import add_chat

LONGEST_FACT = 160


def read_lines(path):
    return [json.loads(line) for line in Path(path).read_text(encoding="utf-8").split("\n") if line]


def learned_from(parts, row):
    message = add_chat(parts.vault, *(["Hi", row["previous"]] if row.get("previous") else []), row["text"])[-1]
    try:
        return [
            new
            for new, _, _ in extraction.find(parts.vault, parts.router.reader(), parts.nearest, message, Work()).facts
        ]
    except Unreadable:
        return []


def holds(fact, words):
    return len(fact.text) <= LONGEST_FACT and any(word in fact.text.lower() for word in words)


def tally(row, facts):
    junk = [fact for fact in facts if not any(holds(fact, words) for words in [*row["facts"], *row.get("may", [])])]
    unasked = [fact for fact in facts if fact.status == "active" and not fact.sensitive]
    return Counter(
        messages=1,
        facts=len(row["facts"]),
        caught=sum(any(holds(fact, words) for fact in facts) for words in row["facts"]),
        noted=len(facts),
        junk=len(junk),
        unasked=len(unasked),
        unasked_junk=sum(fact in junk for fact in unasked),
    )


def main(labels, texts=None):
    texts = {row["id"]: row for row in read_lines(texts)} if texts else {}
    os.environ["INGLENOOK_MODELS"] = str(kept_model(READER).parent)
    os.environ.setdefault("INGLENOOK_MODEL", str(kept_model(STARTER)))
    totals = defaultdict(Counter)
    with tempfile.TemporaryDirectory() as folder, Assistant(Path(folder), KEY) as assistant:
        for label in read_lines(labels):
            row = texts.get(label["id"], {}) | label
            totals[row["source"]] += tally(row, learned_from(assistant._parts, row))
    for source, n in [*sorted(totals.items()), ("all", sum(totals.values(), Counter()))]:
        print(
            f"{source}: {n['messages']} messages; caught {n['caught']} of {n['facts']}; junk {n['junk']} of "
            f"{n['noted']} noted, and {n['unasked_junk']} of the {n['unasked']} saved without asking"
        )


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if sys.argv[1:] else __doc__)
