"""Answer F1 through the whole assistant, with recall and with the other layers alone.

Usage: python -m tests.benchmarks.recall_answers DATA RESULTS.jsonl [QUESTIONS]

DATA has one folder a history, each with `conversations.json` and `questions.jsonl` (`question`, `answer`). Answers are
appended to RESULTS as they come, and a second run goes on where the first stopped.
"""

import json
import math
import os
import random
import re
import sys
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path
from statistics import mean

from inglenook.assistant import Options, Profile
from tests.conftest import PASSPHRASE
from tests.kept_models import KEPT_MODELS

LAYERS_OFF = {"with recall": frozenset(), "without": frozenset({"recall"})}
BRIEFLY = "Answer in a few words."
OPTIONS = Options(max_tokens=20, temperature=0)


def read_lines(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line] if path.exists() else []


def words(text):
    return Counter(word for word in re.findall(r"\w+", str(text).lower()) if word not in ("a", "an", "the"))


def f1(reply, answer):
    return 2 * (words(reply) & words(answer)).total() / max(1, words(reply).total() + words(answer).total())


def answer(export, asks, results):
    with tempfile.TemporaryDirectory() as folder, closing(Profile(Path(folder)).create(PASSPHRASE)[0]) as assistant:
        assistant.transfer.import_from(export)
        assistant.learning.run(only="index")
        for condition, question in asks:
            # With history off, no question enters the summaries or the index, so the cached prefix holds.
            assistant.change_settings(history="off", instructions=BRIEFLY, layers_off=LAYERS_OFF[condition])
            reply = assistant.send(question["question"], options=OPTIONS)
            row = {
                "history": export.parent.name,
                "condition": condition,
                "question": question["question"],
                "answer": question["answer"],
                "reply": reply.message.text,
                "tokens_read": reply.prompt_tokens - reply.reused_tokens,
            }
            with results.open("a", encoding="utf-8") as file:
                file.write(json.dumps(row) + "\n")


def main(data, results, total):
    exports = sorted(data.glob("*/conversations.json"))
    done = {(row["history"], row["condition"], row["question"]) for row in read_lines(results)}
    for export in exports:
        questions = read_lines(export.with_name("questions.jsonl"))
        random.Random(0).shuffle(questions)
        asks = [
            (condition, question)
            for condition in LAYERS_OFF
            for question in questions[: math.ceil(total / len(exports))]
            if (export.parent.name, condition, question["question"]) not in done
        ]
        if asks:
            answer(export, asks, results)
    for condition in LAYERS_OFF:
        scores = [f1(row["reply"], row["answer"]) for row in read_lines(results) if row["condition"] == condition]
        print(f"{condition}: F1 {mean(scores):.3f} on {len(scores)} questions")


if __name__ == "__main__":
    os.environ.setdefault("INGLENOOK_MODEL", "smollm2-1.7b")
    os.environ.setdefault("INGLENOOK_MODELS", str(KEPT_MODELS))
    main(Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3]) if sys.argv[3:] else 100)
