"""Answers about the user's life when a saved fact and an old chat disagree. It prints totals only.

Usage: python -m tests.benchmarks.changed_lives [PERSON]

A person in changed_lives.toml has chats, facts and questions. The facts are saved as they stand there, so the reader
plays no part. A reply is right if it holds one of `right`, and none of `wrong` comes before that.
"""

import os
import sys
import tempfile
import time
import tomllib
from collections import defaultdict
from pathlib import Path

from inglenook.assistant import Assistant, Options
from inglenook.models.catalog import EMBEDDER, RANKER, STARTER
from inglenook.vault.records import NewFact
from tests.conftest import KEY, kept_model
from tests.transfer.exports import conversation, saved

DAY = 86400
OPTIONS = Options(max_tokens=24, temperature=0)
PEOPLE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def fill(assistant, person, folder):
    now = time.time()
    chats = [conversation(str(n), *said, start=now - days * DAY) for n, (days, *said) in enumerate(person["chats"])]
    assistant.transfer.import_from(saved(folder, chats))
    assistant.learning.run(only="index")
    for days, category, text in person["facts"]:
        assistant._parts.vault.facts.add(NewFact(text, "learned", category=category, as_of=now - days * DAY + 60))
    # With history off, no question becomes the next one's memory. These chats stand for ones too old for a summary.
    assistant.change_settings(history="off", layers_off=frozenset({"summaries"}))


def is_right(reply, right, wrong):
    def first(words):
        return min((reply.lower().index(word) for word in words if word in reply.lower()), default=len(reply))

    return first(right) < first(wrong)


def main(name="held_back"):
    kept_model(EMBEDDER)
    os.environ["INGLENOOK_MODELS"] = str(kept_model(RANKER).parent)
    os.environ.setdefault("INGLENOOK_MODEL", str(kept_model(STARTER)))
    results = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder, Assistant(Path(folder, "profile"), KEY) as assistant:
        fill(assistant, PEOPLE[name], Path(folder))
        for kind, question, right, wrong in PEOPLE[name]["questions"]:
            results[kind].append(is_right(assistant.send(question, options=OPTIONS).message.text, right, wrong))
    for kind, values in results.items():
        print(f"{kind}: {sum(values)} of {len(values)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
